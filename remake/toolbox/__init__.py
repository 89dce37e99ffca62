"""Draws and runs the Macintosh-style interface: text, controls, menus and windows.

Nothing in this package knows about either game.
"""
