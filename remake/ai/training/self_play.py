"""Play-outs in which the evaluator takes part, and the lessons that training draws from them."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable
from typing import NamedTuple, Self

import numpy as np

from remake.ai.expert.batch_engine import HORIZON, KINDS, BatchEngine
from remake.ai.expert.encoding import (
    BIT,
    CARD_OF,
    COLOR_OF,
    COPIES,
    FITS,
    GIVES,
    NUMBERS,
    PASS,
    Array,
)
from remake.ai.expert.evaluator import SKILLED, Evaluator
from remake.ai.expert.features import Sight, features
from remake.ai.expert.tells import SORTS, after_play, after_taking, tells
from remake.ayafuda import DECK, View
from remake.ayafuda.events import SEATS
from remake.ayafuda.rulings import HAND_SIZE

LEARNER = 0
_CACHE_FRIENDLY = 512  # decisions to rate at a time
_MOVE_BIT = BIT[CARD_OF]

Policy = Callable[["SelfPlay", Array], Array]


class SelfPlay(BatchEngine):
    """A batch engine that also keeps track of what the seats have seen."""

    def __init__(self, hands: Array, pile: Array, field: Array, dealer: Array) -> None:
        super().__init__(hands, pile, field, dealer)
        self.might = np.full((len(hands), SEATS, SORTS), HAND_SIZE, np.int16)
        self.unplayed = COPIES - np.eye(KINDS, dtype=np.int8)[CARD_OF[field]]

    @classmethod
    def at(cls, view: View, hands: Array, pile: Array) -> Self:
        self = super().at(view, hands, pile)
        sight = Sight.of(view)
        self.might[:], self.unplayed[:] = tells(view), sight.unseen + sight.hand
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
        order = rounds[:, None], (turn[:, None] + direction[:, None] * np.arange(SEATS)) % SEATS
        hand = self.hands[rounds, turn]
        return Sight(
            hand,
            self.unplayed[rounds] - hand,
            self.sizes[order],
            self.might[order],
            (self.dealer[rounds] - turn) * direction % SEATS,
            self.field[rounds],
            self.owed[rounds],
            self.drawn[rounds],
        )

    def options(self, rounds: Array) -> tuple[Array, Array]:
        """Every legal move, as a place in `rounds` and a move's number."""
        legal = np.ones((len(rounds), PASS + 1), bool)
        legal[:, :PASS] = self.playable(rounds)[:, None] & _MOVE_BIT
        rows, moves = np.divmod(legal.ravel().nonzero()[0], PASS + 1)
        return rows, moves

    def _play(self, rounds: Array, moves: Array) -> None:
        who, might = self._who(rounds), self.might.reshape(-1, SORTS)
        might[who] = after_play(might[who], CARD_OF[moves])
        self.unplayed[rounds, CARD_OF[moves]] -= 1
        super()._play(rounds, moves)

    def _take(self, rounds: Array) -> None:
        who, might, field = self._who(rounds), self.might.reshape(-1, SORTS), self.field[rounds]
        answerable = (GIVES[field] > 0) & (FITS[field] > 0)
        might[who] = after_taking(might[who], COLOR_OF[field], self.owed[rounds] > 0, answerable)
        super()._take(rounds)


def skilled(evaluator: Evaluator) -> Policy:
    def choose(table: SelfPlay, rounds: Array) -> Array:
        chosen = np.full(len(rounds), PASS)
        deciding = table.playable(rounds).nonzero()[0]
        for start in range(0, len(deciding), _CACHE_FRIENDLY):
            part = deciding[start : start + _CACHE_FRIENDLY]
            rows, moves = table.options(rounds[part])
            worths = evaluator.worths(features(table.sight(rounds[part]), rows, moves))
            by_move = np.full((len(part), PASS + 1), -np.inf, np.float32)
            by_move[rows, moves] = worths[:, SKILLED]
            chosen[part] = by_move.argmax(1)
        return chosen

    return choose


def careless(random: np.random.Generator) -> Policy:
    """Like the `random` player, but a four-colour card counts once for each colour."""

    def choose(table: SelfPlay, rounds: Array) -> Array:
        rows, moves = table.options(rounds)
        plays = np.bincount(rows, minlength=len(rounds)) - 1
        first = np.cumsum(plays + 1) - plays - 1
        picked: Array = moves[first + (random.random(len(rounds)) * plays).astype(np.intp)]
        return picked

    return choose


def seating(table: SelfPlay, seat: int, own: Policy, others: Policy) -> Callable[[Array], Array]:
    """Choose by one policy for a seat and by another for the rest."""

    def choose(rounds: Array) -> Array:
        moves = np.empty_like(rounds)
        mine = table.turn[rounds] == seat
        moves[mine], moves[~mine] = own(table, rounds[mine]), others(table, rounds[~mine])
        return moves

    return choose


def finish(table: SelfPlay, seat: int, own: Policy, others: Policy) -> Array:
    """Play every round out, and give the seat's points."""
    deque(table.play_out(seating(table, seat, own, others)), maxlen=0)
    return table.points(seat)


class Lessons(NamedTuple):
    """One row for each candidate move. The rows of a decision stand together."""

    inputs: Array
    results: Array  # points, in the order of the evaluator's outputs
    starts: Array  # each decision's first row


def lessons(evaluator: Evaluator, opponents: str, count: int, seed: list[int]) -> Lessons:
    """Play `count` rounds. At each of the learner's decisions, play out every candidate.

    The candidates share the true hands and the order of the pile, which cancels most of the luck.
    """
    random = np.random.default_rng(seed)
    own = skilled(evaluator)
    others = {"greedy": SelfPlay.greedy, "random": careless(random), "expert": own}[opponents]
    table = SelfPlay.deal(count, random)
    usual = seating(table, LEARNER, own, others)
    moments: list[SelfPlay] = []

    def choose(rounds: Array) -> Array:
        deciding = (table.turn[rounds] == LEARNER) & (table.playable(rounds) > 0)
        moments.append(table.select(rounds[deciding]))
        # Now and then a careless move, to meet the positions that people get into.
        return np.where(
            deciding & (random.random(len(rounds)) < 0.05),
            careless(random)(table, rounds),
            usual(rounds),
        )

    deque(table.play_out(choose), maxlen=0)
    for name in vars(table):
        setattr(table, name, np.concatenate([getattr(moment, name) for moment in moments]))
    decisions = random.permutation(len(table))
    rows, moves = table.options(decisions)
    inputs = features(table.sight(decisions), rows, moves)

    branches, every = table.select(decisions[rows]), np.arange(len(rows))
    branches.step(every, moves)
    plain = branches.select(every)
    deque(plain.play_out(plain.greedy, HORIZON), maxlen=0)
    results = [finish(branches, LEARNER, own, others), plain.points(LEARNER)]
    starts = np.flatnonzero(np.diff(rows, prepend=-1))
    return Lessons(
        np.ascontiguousarray(inputs), np.column_stack(results).astype(np.float32), starts
    )
