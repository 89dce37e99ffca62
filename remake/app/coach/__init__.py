"""These modules run the coach: reviews of matches, and drills made from past mistakes."""
