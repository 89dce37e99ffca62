"""Trains the evaluator's weights. Playing a game needs nothing from this package."""
