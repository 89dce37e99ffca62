"""These modules draw the window of Today's Deal."""
