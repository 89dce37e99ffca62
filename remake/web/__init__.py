"""Builds the browser version: static files that hold this program and a Python to run it."""
