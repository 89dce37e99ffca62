"""This package runs the Erzhang room that is played alone."""
