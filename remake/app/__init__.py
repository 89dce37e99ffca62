"""The program around the scenes: which one is up, the menus, and the window."""
