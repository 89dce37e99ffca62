"""Trains the expert's neural network. Playing a game needs nothing from this package."""
