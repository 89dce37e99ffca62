"""These modules draw the Ayafuda table and turn the player's input into moves."""
