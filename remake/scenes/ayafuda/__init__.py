"""The Ayafuda table."""
