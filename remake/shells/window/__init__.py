"""The desktop shell runs the app in a pyxel window."""
