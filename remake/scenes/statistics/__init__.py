"""These modules draw the Statistics and Best Scores windows."""
