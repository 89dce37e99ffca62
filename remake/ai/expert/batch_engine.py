"""Plays thousands of rounds at once in NumPy, for the search and for training.

It takes the cards' counts, worths and effects and the stakes from the rules, and the tests compare
it with `Round`, move for move. It differs in one way: when the pile is used up, the same cards are
drawn again in the same order, and the discards are never shuffled in.
"""

from __future__ import annotations

import copy
from collections.abc import Callable, Iterator, Sequence
from typing import Self

import numpy as np

from remake.ai.expert.encoding import (
    BIT,
    CARD_OF,
    FIRST_FOUR_COLOR,
    FITS,
    GIVES,
    IN_COLOR,
    KINDS,
    MOVE_OF_BIT,
    NUMBERS,
    PAID,
    PASS,
    STAKES,
    STEPS,
    TURNS,
    WORTH,
    Array,
    field_number,
)
from remake.ayafuda import View
from remake.ayafuda.events import SEATS

LONGEST = 400  # the most steps in a round; the rare round that is still going scores nothing
# The most steps in a quick play-out. A round that lasts longer says little about one move.
HORIZON = 48
NOBODY = -1
_ONE = np.uint64(1)
_LATER_ON_TIES = IN_COLOR[:, ::-1].copy()


class BatchEngine:
    """Plays many rounds at once. Each array has one row per round; `rounds` holds row numbers."""

    def __init__(self, hands: Array, pile: Array, field: Array, dealer: Array) -> None:
        """Start rounds that have just been dealt. `hands` counts cards by round, seat and kind."""
        count = len(hands)
        self.hands = hands
        self.held = np.einsum("rsk,k->rs", hands > 0, BIT)
        self.sizes = hands.sum(2, dtype=np.intp)
        self.pile = pile
        self.taken = np.zeros(count, np.intp)
        self.field = field
        self.allowed = FITS[field]
        self.dealer = dealer
        self.turn = dealer.copy()
        self.direction = np.ones(count, np.intp)
        self.owed = np.zeros(count, np.intp)
        self.drawn = np.zeros(count, bool)
        self.winner = np.full(count, NOBODY)

    @classmethod
    def at(cls, view: View, hands: Array, pile: Array) -> Self:
        """Return rounds in the position of this view, each with its own hands and pile."""
        count = len(hands)
        self = cls(hands, pile, np.full(count, field_number(view)), np.full(count, view.dealer))
        self.turn[:], self.direction[:], self.owed[:] = view.seat, view.direction, view.owed
        if view.drawn:
            self.drawn[:], self.allowed[:] = True, BIT[view.drawn]
        return self

    @classmethod
    def join(cls, engines: Sequence[Self]) -> Self:
        """Return one engine with the rounds of all these engines, in order."""
        joined = copy.copy(engines[0])
        for name in vars(joined):
            setattr(joined, name, np.concatenate([getattr(engine, name) for engine in engines]))
        return joined

    def __len__(self) -> int:
        return len(self.winner)

    def select(self, rounds: Array) -> Self:
        """Return an engine with copies of these rounds. A round may be listed more than once."""
        selected = copy.copy(self)
        vars(selected).update({name: rows.take(rounds, 0) for name, rows in vars(self).items()})
        return selected

    def after_each(self, moves: Array) -> Self:
        """Return a copy of all the rounds for each of these moves, with that move made."""
        engine = self.select(np.tile(np.arange(len(self)), len(moves)))
        engine.step(np.arange(len(engine)), moves.repeat(len(self)))
        return engine

    def playable(self, rounds: Array) -> Array:
        """Return the cards that each round's player to move can play, as a set of bits."""
        who = self._who(rounds)
        cards = self.held.ravel()[who] & self.allowed[rounds]
        return np.asarray(np.where(self.sizes.ravel()[who] == 1, cards & NUMBERS, cards))

    def greedy(self, rounds: Array) -> Array:
        """Return the move that the `greedy` player would make in each of these rounds."""
        cards = self.playable(rounds)
        moves: Array = MOVE_OF_BIT[np.bitwise_count(~cards & (cards - _ONE))]
        naming = ((moves >= FIRST_FOUR_COLOR) & (moves != PASS)).nonzero()[0]
        if len(naming):
            hands = self.hands.reshape(-1, KINDS)[self._who(rounds[naming])]
            moves[naming] += 3 - (hands @ _LATER_ON_TIES).argmax(1)
        return moves

    def step(self, rounds: Array, moves: Array) -> None:
        """Make one move in each of these rounds. Drawing a penalty takes one call per card."""
        passing = moves == PASS
        passers = rounds[passing]
        if len(passers) < len(rounds):
            self._play(rounds[~passing], moves[~passing])
        if not len(passers):
            return
        keeping = self.drawn[passers]
        if keeping.any():
            self._end_turn(passers[keeping], 1)
        self._take(passers[~keeping])

    def play_out(self, choose: Callable[[Array], Array], steps: int = LONGEST) -> Iterator[None]:
        """Continue every round with the moves that `choose` returns, yielding after each step."""
        rounds = np.arange(len(self))
        for _ in range(steps):
            rounds = rounds[self.winner[rounds] == NOBODY]
            if not len(rounds):
                return
            self.step(rounds, choose(rounds))
            yield

    def points(self, seat: int) -> Array:
        """Return the points that this seat won or paid in each round, or 0 if nobody went out."""
        worths = (self.hands.reshape(-1, KINDS) @ WORTH).reshape(-1, SEATS)
        paid = worths * STAKES[self.dealer, self.winner] * (self.winner != NOBODY)[:, None]
        return np.asarray(np.where(self.winner == seat, paid.sum(1), -paid[:, seat]))

    def _who(self, rounds: Array) -> Array:
        """Return the index of each round's player to move, with rounds and seats flattened."""
        return np.asarray(rounds * SEATS + self.turn[rounds])

    def _play(self, rounds: Array, moves: Array) -> None:
        who, cards = self._who(rounds), CARD_OF[moves]
        hands, slots = self.hands.ravel(), who * KINDS + cards
        hands[slots] = left = hands[slots] - 1
        self.held.ravel()[who] ^= BIT[cards] * (left == 0)
        self.sizes.ravel()[who] = sizes = self.sizes.ravel()[who] - 1
        out = rounds[sizes == 0]
        self.winner[out] = self.turn[out]
        self.field[rounds] = moves
        self.owed[rounds] += GIVES[moves]
        self.direction[rounds] *= TURNS[moves]
        self._end_turn(rounds, STEPS[moves])

    def _take(self, rounds: Array) -> None:
        who, taken, owed = self._who(rounds), self.taken[rounds], self.owed[rounds]
        cards = self.pile[rounds, taken % self.pile.shape[1]]
        card_bits = BIT[cards]
        self.taken[rounds] = taken + 1
        self.hands.ravel()[who * KINDS + cards] += 1
        self.held.ravel()[who] |= card_bits
        self.sizes.ravel()[who] += 1
        fitting = card_bits & self.allowed[rounds] * (owed == 0)
        self.allowed[rounds] = fitting
        self.drawn[rounds] = fits = fitting > 0
        self.owed[rounds] = owed - (owed > 0)
        self.field[rounds] = PAID[self.field[rounds]]
        self._end_turn(rounds[~fits & (owed <= 1)], 1)

    def _end_turn(self, rounds: Array, steps: Array | int) -> None:
        self.turn[rounds] = (self.turn[rounds] + self.direction[rounds] * steps) & (SEATS - 1)
        self.allowed[rounds] = FITS[self.field[rounds]]
        self.drawn[rounds] = False
