"""The strong player: an evaluator, a search that corrects it, and what both stand on."""
