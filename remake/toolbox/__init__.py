"""The little Mac: palette, text, controls, menus and windows. It knows no game."""
