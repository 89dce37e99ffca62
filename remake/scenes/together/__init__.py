"""These modules draw the dialogs for hosting or joining a shared table, and its lobby."""
