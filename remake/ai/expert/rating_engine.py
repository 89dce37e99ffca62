"""Lets the neural network rate the moves of many rounds that are being played at once."""

from typing import Self

import numpy as np

from remake.ai.expert.batch_engine import BatchEngine
from remake.ai.expert.encoding import BIT, CARD_OF, COPIES, KINDS, PASS, Array
from remake.ai.expert.evaluator import SKILLED, Evaluator
from remake.ai.expert.features import ViewArrays, features
from remake.ai.expert.tells import NO_COLOR, READINGS, UNKNOWN, Tells, opponents
from remake.ayafuda import View
from remake.ayafuda.events import SEATS
from remake.ayafuda.rulings import HAND_SIZE

_RATED_AT_ONCE = 384  # few enough decisions for their inputs to fit the processor's cache
_MOVE_BIT = BIT[CARD_OF]


class RatingEngine(BatchEngine):
    """A batch engine that also tracks the played cards and the tells, which the network needs."""

    def __init__(self, hands: Array, pile: Array, field: Array, dealer: Array) -> None:
        super().__init__(hands, pile, field, dealer)
        seats = len(hands), SEATS
        self.might = np.full((*seats, len(READINGS), KINDS), HAND_SIZE, np.uint8)
        self.surprises = np.zeros((*seats, len(READINGS)), np.uint8)
        self.named = np.full(seats, NO_COLOR, np.uint8)
        self.unplayed = COPIES - np.eye(KINDS, dtype=np.int8)[CARD_OF[field]]

    @classmethod
    def at(cls, view: View, hands: Array, pile: Array) -> Self:
        self = super().at(view, hands, pile)
        seen, seats = ViewArrays.of([view]), opponents(view)
        self.might[:, view.seat] = len(view.hand)
        self.might[:, seats], self.surprises[:, seats] = seen.might, seen.surprises
        self.named[:, seats], self.unplayed[:] = seen.named, seen.unseen + seen.hand
        return self

    def view_arrays(self, rounds: Array) -> ViewArrays:
        """Return what the player to move can see in each of these rounds."""
        turn, direction = self.turn[rounds], self.direction[rounds]
        seats = (turn[:, None] + direction[:, None] * np.arange(SEATS)) % SEATS
        who = rounds[:, None] * SEATS + seats
        hand = self.hands[rounds, turn]
        return ViewArrays(
            hand,
            self.unplayed[rounds] - hand,
            self.sizes.take(who),
            (self.dealer[rounds] - turn) * direction % SEATS,
            self.field[rounds],
            self.owed[rounds],
            self.drawn[rounds],
            *(part.take(who[:, 1:], 0) for part in self._tells),
        )

    def options(self, rounds: Array) -> tuple[Array, Array]:
        """Return every legal move as two arrays: its round's index in `rounds`, and its number."""
        legal = np.ones((len(rounds), PASS + 1), bool)
        legal[:, :PASS] = self.playable(rounds)[:, None] & _MOVE_BIT
        rows, moves = np.divmod(legal.ravel().nonzero()[0], PASS + 1)
        return rows, moves

    def rate(self, rounds: Array, evaluator: Evaluator) -> Array:
        """Return each move's worth, indexed by round and move number. Illegal moves get -inf."""
        by_move = np.full((len(rounds), PASS + 1), -np.inf, np.float32)
        for start in range(0, len(rounds), _RATED_AT_ONCE):
            part = rounds[start : start + _RATED_AT_ONCE]
            rows, moves = self.options(part)
            worths = evaluator.worths(features(self.view_arrays(part), rows, moves))
            by_move[start + rows, moves] = worths[:, SKILLED]
        return by_move

    @property
    def _tells(self) -> Tells:
        """What the moves have shown about every seat's hand, as views of this engine's arrays."""
        parts = self.might, self.surprises, self.named
        return Tells(*(part.reshape(-1, *part.shape[2:]) for part in parts))

    def _play(self, rounds: Array, moves: Array) -> None:
        who, field = self._who(rounds), np.where(self.drawn[rounds], UNKNOWN, self.field[rounds])
        self._tells.play(who, field, moves, self.sizes.take(who))
        self.unplayed[rounds, CARD_OF[moves]] -= 1
        super()._play(rounds, moves)

    def _take(self, rounds: Array) -> None:
        who = self._who(rounds)
        self._tells.take(who, self.field[rounds], self.owed[rounds], self.sizes.take(who))
        super()._take(rounds)
