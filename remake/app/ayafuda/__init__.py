"""These modules start and run games of Ayafuda: matches, alone or shared, and the tutorial."""
