"""What is on the screen: layout, animation, and input turned into moves."""
