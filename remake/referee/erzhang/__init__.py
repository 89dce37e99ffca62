"""The referee of an Erzhang room, and what passes between it and a player."""
