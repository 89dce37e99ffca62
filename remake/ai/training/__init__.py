"""What makes the evaluator's weights. No game needs it."""
