"""Finds the move to show as a hint. Reviews use the same search, so the two seldom disagree."""

from collections.abc import Iterator
from random import Random

import numpy as np

from remake.ai.expert.evaluator import Evaluator
from remake.ai.expert.search import Search
from remake.ayafuda import Move, View

MOST_PLAYOUTS = 24_000


def hints(view: View, seed: object) -> Iterator[Move]:
    """Yield the best move so far after each slice of work, ignoring the match's standings."""
    random = np.random.default_rng(Random(str(seed)).getrandbits(64))
    search = Search(view, Evaluator.load(), random)
    yield search.best
    for _ in search.run(MOST_PLAYOUTS):
        yield search.best
    yield search.best
