"""The `expert` and `casual` players, which both rate their moves with the neural network."""

import math
from collections.abc import Iterator, Sequence
from itertools import chain
from operator import add
from random import Random

import numpy as np

from remake.ai.expert import leanings
from remake.ai.expert.encoding import MOVE_NUMBER
from remake.ai.expert.endgame import MatchScore
from remake.ai.expert.evaluator import SKILLED, Evaluator
from remake.ai.expert.look_ahead import LookAhead
from remake.ayafuda import Move, View
from remake.ayafuda.events import SEATS

# An expert with no limit stops here, since two equal moves would keep it searching for ever.
ENOUGH_PLAYOUTS = 10_000
CASUAL_ERROR = 12.0  # the most points, either way, by which a casual player misjudges a move


class ExpertPlayer:
    """The strongest player. It yields the network's move at once, then looks for a better one."""

    def __init__(
        self, seed: object = None, playouts: float = math.inf, evaluator: Evaluator | None = None
    ) -> None:
        self.playouts = ENOUGH_PLAYOUTS if playouts == math.inf else playouts
        self.played_out = 0  # for its latest decision
        self.evaluator = evaluator or Evaluator.load()
        self._random = Random(str(seed))
        self._leaning: list[float] = []  # points to add, by the move's number; empty if none

    def lean(self, leaning: leanings.Leaning) -> None:
        """Add a leaning to those that this player already has."""
        self._leaning = ((self._leaning or leanings.NONE) + leaning).tolist()

    def think(self, view: View, score: MatchScore | None = None) -> Iterator[Move]:
        """Yield the best move so far. With `score`, play for first place late in the match."""
        self.played_out = 0
        if len(view.moves) == 1:
            yield view.moves[0]
        elif not self.playouts:
            yield self.pick(view, self.evaluator.rate(self.notices(view))[:, SKILLED].tolist())
        else:
            random = np.random.default_rng(self._random.getrandbits(64))
            search = LookAhead(view, self.evaluator, random, self._bonuses(view))
            for _ in chain([None], search.run(self.playouts, score), [None]):
                self.played_out = search.playouts
                yield search.best

    def notices(self, view: View) -> View:
        """Return as much of the view as this player pays attention to."""
        return view

    def pick(self, view: View, worths: Sequence[float]) -> Move:
        """Return the move rated highest once the leanings are added. The first wins ties."""
        totals = list(map(add, worths, self._bonuses(view)))
        return view.moves[totals.index(max(totals))]

    def _bonuses(self, view: View) -> list[float]:
        if not self._leaning:
            return [0.0] * len(view.moves)
        return [self._leaning[MOVE_NUMBER[move]] for move in view.moves]


class CasualPlayer(ExpertPlayer):
    """A weaker player, who plays whenever it can, forgets earlier turns and misjudges moves."""

    def __init__(self, seed: object = None) -> None:
        super().__init__(seed, 0)
        self.lean(leanings.IMPATIENT)

    def notices(self, view: View) -> View:
        return view._replace(history=view.history[-SEATS:])

    def _bonuses(self, view: View) -> list[float]:
        return [
            bonus + self._random.uniform(-CASUAL_ERROR, CASUAL_ERROR)
            for bonus in super()._bonuses(view)
        ]
