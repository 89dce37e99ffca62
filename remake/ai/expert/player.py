"""The strong player: the evaluator's move at once, then the search's for as long as it may."""

import math
from collections.abc import Iterator
from random import Random

import numpy as np

from remake.ai.expert.evaluator import Evaluator
from remake.ai.expert.search import Search
from remake.ayafuda import Move, View
from remake.ayafuda.checks import choices

# Where an expert with no limit stops. Two equal moves would keep it searching for ever.
ENOUGH_PLAYOUTS = 24_000


class ExpertPlayer:
    def __init__(
        self, seed: object = None, playouts: float = math.inf, evaluator: Evaluator | None = None
    ) -> None:
        self._seeds = Random(str(seed))
        self._playouts = ENOUGH_PLAYOUTS if playouts == math.inf else playouts
        self._evaluator = evaluator or Evaluator.load()

    def think(self, view: View) -> Iterator[Move]:
        if len(choices(view)) == 1:
            yield view.moves[0]
            return
        random = np.random.default_rng(self._seeds.getrandbits(64))
        search = Search(view, self._evaluator, random)
        yield search.best
        for _ in search.run(self._playouts):
            yield search.best
        yield search.best
