"""What tells a person how they played."""
