"""These modules save the screen as a picture, or a round as a film."""
