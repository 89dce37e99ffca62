"""The app connects the scenes to the games, the files and the servers, and makes the menus."""
