"""The coach, which rates a person's moves, grades a match and explains the mistakes."""
