"""The expert player: a neural network (the evaluator) rates moves, and a search corrects it."""
