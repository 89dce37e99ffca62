"""The two shells, a window and a browser page, connect the app to input, screen and sound."""
