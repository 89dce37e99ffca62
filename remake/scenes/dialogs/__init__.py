"""These dialogs belong to neither game."""
