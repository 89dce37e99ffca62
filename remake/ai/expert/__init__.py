"""The expert player: a neural network that rates moves, and a search that corrects it."""
