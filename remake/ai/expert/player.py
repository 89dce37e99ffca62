"""The strong player: the evaluator's move at once, then the search's for as long as it may."""

import math
from collections.abc import Iterator, Sequence
from operator import add
from random import Random

import numpy as np

from remake.ai.expert import leanings
from remake.ai.expert.encoding import MOVE_NUMBER
from remake.ai.expert.evaluator import SKILLED, Evaluator
from remake.ai.expert.search import Search
from remake.ayafuda import Move, View
from remake.ayafuda.checks import choices
from remake.ayafuda.events import SEATS

# Where an expert with no limit stops. Two equal moves would keep it searching for ever.
ENOUGH_PLAYOUTS = 24_000
WAVERING = 12.0  # points, either way, by which a casual player misjudges a move


class ExpertPlayer:
    def __init__(
        self, seed: object = None, playouts: float = math.inf, evaluator: Evaluator | None = None
    ) -> None:
        self.playouts = ENOUGH_PLAYOUTS if playouts == math.inf else playouts
        self.evaluator = evaluator or Evaluator.load()
        self._random = Random(str(seed))
        self._leaning: list[float] = []  # by the move's number, if there is any

    def lean(self, leaning: leanings.Leaning) -> None:
        self._leaning = ((self._leaning or leanings.NONE) + leaning).tolist()

    def think(self, view: View) -> Iterator[Move]:
        if len(choices(view)) == 1:
            yield view.moves[0]
        elif not self.playouts:
            yield self.pick(view, self.evaluator.rate(self.notices(view))[:, SKILLED].tolist())
        else:
            random = np.random.default_rng(self._random.getrandbits(64))
            search = Search(view, self.evaluator, random, self._likings(view))
            yield search.best
            for _ in search.run(self.playouts):
                yield search.best
            yield search.best

    def notices(self, view: View) -> View:
        """What the evaluator is shown."""
        return view

    def pick(self, view: View, worths: Sequence[float]) -> Move:
        """The move with no search, given the evaluator's worths. Ties go to the first."""
        liked = list(map(add, worths, self._likings(view)))
        return view.moves[liked.index(max(liked))]

    def _likings(self, view: View) -> list[float]:
        if not self._leaning:
            return [0.0] * len(view.moves)
        return [self._leaning[MOVE_NUMBER[move]] for move in view.moves]


class CasualPlayer(ExpertPlayer):
    """Errs as people do: plays whenever it can, forgets earlier turns, misjudges close calls."""

    def __init__(self, seed: object = None) -> None:
        super().__init__(seed, 0)
        self.lean(leanings.IMPATIENT)

    def notices(self, view: View) -> View:
        return view._replace(history=view.history[-SEATS:])

    def _likings(self, view: View) -> list[float]:
        return [like + self._random.uniform(-WAVERING, WAVERING) for like in super()._likings(view)]
