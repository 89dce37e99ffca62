"""This package draws and animates what is on the screen, and turns input into moves."""
