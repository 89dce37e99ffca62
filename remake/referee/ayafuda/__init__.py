"""The referee of an Ayafuda match, and what passes between it and a seat."""
