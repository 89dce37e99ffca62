"""The Erzhang room."""
