"""These modules draw the coach's windows: the review, the drills and their puzzles."""
