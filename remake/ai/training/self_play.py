"""Rounds in which the evaluator takes part, against every style of play."""

from __future__ import annotations

from collections import deque
from enum import IntEnum
from typing import Self

import numpy as np

from remake.ai.expert.batch_engine import BatchEngine
from remake.ai.expert.encoding import BIT, CARD_OF, COPIES, KINDS, NUMBERS, PASS, Array
from remake.ai.expert.evaluator import SKILLED, Evaluator
from remake.ai.expert.features import Sight, features
from remake.ai.expert.leanings import IMPATIENT, NONE, attacking, hoarding, shedding
from remake.ai.expert.tells import NO_COLOR, READINGS, UNKNOWN, Tells, opponents
from remake.ayafuda import DECK, View
from remake.ayafuda.events import SEATS
from remake.ayafuda.rulings import HAND_SIZE

_CACHE_FRIENDLY = 384  # decisions to rate at a time
_MOVE_BIT = BIT[CARD_OF]


class Style(IntEnum):
    """Those before `GREEDY` are the evaluator with a leaning."""

    EXPERT, ATTACKING, HOARDING, SHEDDING, IMPATIENT, GREEDY, CARELESS = range(7)


# Apart from the table's habits, so that those can be tuned without changing what training gives.
_LEANINGS = np.array([NONE, attacking(20), hoarding(40), shedding(0.4375), IMPATIENT], np.float32)


class SelfPlay(BatchEngine):
    """A batch engine that also keeps track of what the seats have seen, and how each plays."""

    def __init__(self, hands: Array, pile: Array, field: Array, dealer: Array) -> None:
        super().__init__(hands, pile, field, dealer)
        seats = len(hands), SEATS
        self.styles = np.full(seats, Style.GREEDY)
        self.might = np.full((*seats, len(READINGS), KINDS), HAND_SIZE, np.uint8)
        self.surprises = np.zeros((*seats, len(READINGS)), np.uint8)
        self.named = np.full(seats, NO_COLOR, np.uint8)
        self.unplayed = COPIES - np.eye(KINDS, dtype=np.int8)[CARD_OF[field]]

    @classmethod
    def at(cls, view: View, hands: Array, pile: Array) -> Self:
        self = super().at(view, hands, pile)
        sight, seats = Sight.of([view]), opponents(view)
        self.might[:, view.seat] = len(view.hand)
        self.might[:, seats], self.surprises[:, seats] = sight.might, sight.surprises
        self.named[:, seats], self.unplayed[:] = sight.named, sight.unseen + sight.hand
        return self

    @classmethod
    def deal(cls, count: int, random: np.random.Generator) -> Self:
        decks = random.permuted(np.tile(np.array(DECK, np.int8), (count, 1)), axis=1)
        dealt, rest = np.hsplit(decks, [SEATS * HAND_SIZE])
        hands = np.eye(KINDS, dtype=np.int8)[dealt.reshape(count, SEATS, -1)].sum(2, dtype=np.int8)
        first = np.arange(count), (BIT[rest] & NUMBERS > 0).argmax(1)
        field = rest[first].astype(np.intp)
        rest[first] = rest[:, -1]
        return cls(hands, random.permuted(rest[:, :-1], axis=1), field, np.arange(count) % SEATS)

    def sight(self, rounds: Array) -> Sight:
        """The views of the players to move."""
        turn, direction = self.turn[rounds], self.direction[rounds]
        seats = (turn[:, None] + direction[:, None] * np.arange(SEATS)) % SEATS
        who = rounds[:, None] * SEATS + seats
        hand = self.hands[rounds, turn]
        return Sight(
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
        """Every legal move, as a place in `rounds` and a move's number."""
        legal = np.ones((len(rounds), PASS + 1), bool)
        legal[:, :PASS] = self.playable(rounds)[:, None] & _MOVE_BIT
        rows, moves = np.divmod(legal.ravel().nonzero()[0], PASS + 1)
        return rows, moves

    def rate(self, rounds: Array, evaluator: Evaluator) -> Array:
        """The worths by round and move's number. An illegal move has minus infinity."""
        by_move = np.full((len(rounds), PASS + 1), -np.inf, np.float32)
        for start in range(0, len(rounds), _CACHE_FRIENDLY):
            part = rounds[start : start + _CACHE_FRIENDLY]
            rows, moves = self.options(part)
            worths = evaluator.worths(features(self.sight(part), rows, moves))
            by_move[start + rows, moves] = worths[:, SKILLED]
        return by_move

    def careless(self, rounds: Array, random: np.random.Generator) -> Array:
        """Like the `random` player, but a four-colour card counts once for each colour."""
        rows, moves = self.options(rounds)
        plays = np.bincount(rows, minlength=len(rounds)) - 1
        first = np.cumsum(plays + 1) - plays - 1
        picked: Array = moves[first + (random.random(len(rounds)) * plays).astype(np.intp)]
        return picked

    def in_style(self, rounds: Array, evaluator: Evaluator, random: np.random.Generator) -> Array:
        """The move of each player to move, by that seat's style."""
        moves, styles = self.greedy(rounds), self.styles.take(self._who(rounds))
        careless = (moves != PASS) & (styles == Style.CARELESS)
        skilled = (moves != PASS) & (styles < Style.GREEDY)
        moves[careless] = self.careless(rounds[careless], random)
        worths = self.rate(rounds[skilled], evaluator) + _LEANINGS[styles[skilled]]
        moves[skilled] = worths.argmax(1)
        return moves

    def finish(self, evaluator: Evaluator, random: np.random.Generator) -> None:
        deque(self.play_out(lambda rounds: self.in_style(rounds, evaluator, random)), maxlen=0)

    @property
    def _tells(self) -> Tells:
        """With one row for each seat of each round."""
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
