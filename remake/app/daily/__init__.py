"""This package runs Today's Deal, a short match whose cards are the same for everybody."""
