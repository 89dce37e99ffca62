"""Builds the browser version: this program and a Python to run it, as static files."""
