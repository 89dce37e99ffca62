"""These modules run the Ayafuda games that are played alone: a match and the guided round."""
