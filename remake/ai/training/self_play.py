"""Plays many training rounds at once, between the neural network and players of other styles."""

from __future__ import annotations

from enum import IntEnum
from typing import Self

import numpy as np

from remake.ai.expert.encoding import BIT, KINDS, NUMBERS, PASS, Array
from remake.ai.expert.evaluator import Evaluator
from remake.ai.expert.leanings import IMPATIENT, NONE, attacking, hoarding, shedding
from remake.ai.expert.rating_engine import RatingEngine
from remake.ayafuda import DECK
from remake.ayafuda.events import SEATS
from remake.ayafuda.rulings import HAND_SIZE


class Style(IntEnum):
    """How a seat plays in training. Styles before `GREEDY` use the network, with a leaning."""

    EXPERT, ATTACKING, HOARDING, SHEDDING, IMPATIENT, GREEDY, RANDOM = range(7)


# These are separate from `HABITS` in `players.py`, so that tuning those does not change training.
_LEANINGS = np.array([NONE, attacking(20), hoarding(40), shedding(0.4375), IMPATIENT], np.float32)


class SelfPlay(RatingEngine):
    """Plays many training rounds at once, with a `Style` of play for each seat."""

    def __init__(self, hands: Array, pile: Array, field: Array, dealer: Array) -> None:
        super().__init__(hands, pile, field, dealer)
        self.styles = np.full((len(hands), SEATS), Style.GREEDY)

    @classmethod
    def deal(cls, count: int, random: np.random.Generator) -> Self:
        decks = random.permuted(np.tile(np.array(DECK, np.int8), (count, 1)), axis=1)
        dealt, rest = np.hsplit(decks, [SEATS * HAND_SIZE])
        hands = np.eye(KINDS, dtype=np.int8)[dealt.reshape(count, SEATS, -1)].sum(2, dtype=np.int8)
        first = np.arange(count), (BIT[rest] & NUMBERS > 0).argmax(1)
        field = rest[first].astype(np.intp)
        rest[first] = rest[:, -1]
        return cls(hands, random.permuted(rest[:, :-1], axis=1), field, np.arange(count) % SEATS)

    def random_moves(self, rounds: Array, random: np.random.Generator) -> Array:
        """Return a random legal play for each of these rounds, or a pass where there is none."""
        rows, moves = self.options(rounds)
        plays = np.bincount(rows, minlength=len(rounds)) - 1
        first = np.cumsum(plays + 1) - plays - 1
        picked: Array = moves[first + (random.random(len(rounds)) * plays).astype(np.intp)]
        return picked

    def in_style(self, rounds: Array, evaluator: Evaluator, random: np.random.Generator) -> Array:
        """Return the move that each round's player to move makes in that seat's style."""
        moves, styles = self.greedy(rounds), self.styles.take(self._who(rounds))
        at_random = (moves != PASS) & (styles == Style.RANDOM)
        skilled = (moves != PASS) & (styles < Style.GREEDY)
        moves[at_random] = self.random_moves(rounds[at_random], random)
        worths = self.rate(rounds[skilled], evaluator) + _LEANINGS[styles[skilled]]
        moves[skilled] = worths.argmax(1)
        return moves
