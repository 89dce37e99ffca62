"""What a player's moves give away.

There are two readings. By `DRAWS`, somebody who draws holds nothing that fits. By `PLAYS`, they
also play their dearest card that fits, and a four-colour card last. For each seat, reading and
kind of card we count how many of the seat's cards *might* be of that kind: those taken since it
last showed that it had none. A card that was ruled out is a surprise, and starts the reading anew.
"""

from typing import NamedTuple

import numpy as np

from remake.ai.expert.encoding import (
    BIT,
    CARD_OF,
    COLOR_OF,
    FIRST_FOUR_COLOR,
    FITS,
    GIVES,
    KINDS,
    MOVE_OF,
    NUMBERS,
    PAID,
    PASS,
    Array,
)
from remake.ayafuda import View
from remake.ayafuda.cards import COLORS
from remake.ayafuda.events import SEATS
from remake.ayafuda.view import Sighting

DRAWS, PLAYS = READINGS = range(2)
NO_COLOR = len(COLORS)
UNKNOWN = PASS  # in place of a field's number: the move gives nothing away

# The kinds that a seat may still hold: after a draw, by field and by whether it held one card,
# which only as a number could have been played; and after a play, by field and card.
_FITTING = np.append(FITS, np.uint64(0))[:, None]
_AFTER_DRAW = np.hstack([_FITTING, _FITTING & NUMBERS])[:, :, None] & BIT == 0
_AFTER_PLAY = (_FITTING & (BIT - np.uint64(1)))[:, :, None] & BIT == 0
_NAMES = np.where(np.arange(PASS) < FIRST_FOUR_COLOR, NO_COLOR, COLOR_OF)


class Tells(NamedTuple):
    might: Array  # by seat, reading and kind
    surprises: Array  # by seat and reading
    named: Array  # by seat: the colour named with its last card, or `NO_COLOR`

    def play(self, who: Array, field: Array, moves: Array, sizes: Array) -> None:
        """`field` is `UNKNOWN` for a drawn card, and `sizes` are from before the play."""
        cards, might = CARD_OF[moves], self.might.take(who, 0)
        known = might[np.arange(len(who)), :, cards]
        surprised = (known == 0) & (field != UNKNOWN)[:, None]
        might -= might >= np.maximum(known, 1)[:, :, None]
        seats, readings = surprised.nonzero()
        might[seats, readings] = sizes[seats, None] - 1
        might[:, PLAYS] *= _AFTER_PLAY.reshape(-1, KINDS).take(field * KINDS + cards, 0)
        self.might[who] = might
        self.surprises[who[seats], readings] += 1
        self.named[who] = _NAMES[moves]

    def take(self, who: Array, field: Array, owed: Array, sizes: Array) -> None:
        """One card. Whoever begins to pay for a one-colour 贈 shows that they had none to add."""
        paying = owed > 0
        possible = _AFTER_DRAW[
            np.where(paying & (GIVES[field] == 0), UNKNOWN, field), 1 * (sizes == 1)
        ]
        might = self.might.take(who, 0)
        might *= possible[:, None]
        might += (possible | paying[:, None])[:, None]
        self.might[who] = might


# A `Watcher` does the same for one table. It keeps a seat's counts in one integer, a byte to a
# kind, which is many times quicker than a small array.
def _packed(table: Array) -> list[list[int]]:
    return [[int.from_bytes(kinds, "little") for kinds in row] for row in table * np.uint8(255)]


_DRAW_MASKS, _PLAY_MASKS = _packed(_AFTER_DRAW), _packed(_AFTER_PLAY)
_ONES = int.from_bytes(bytes([1] * KINDS))
_CARRY_FROM = [(128 - max(count, 1)) * _ONES for count in range(128)]
_PAID, _NAMED = [*PAID.tolist(), UNKNOWN], _NAMES.tolist()
_OPPONENTS = {
    (seat, direction): [(seat + direction * step) % SEATS for step in range(1, SEATS)]
    for seat in range(SEATS)
    for direction in (1, -1)
}


class Watcher:
    """Gives the tells in a view. If it follows on the last one, only the new moves are read."""

    def __init__(self) -> None:
        self._begin([0] * SEATS, UNKNOWN)

    def tells(self, view: View) -> bytes:
        """The parts of `Tells` for each opponent in playing order: see `unpack`."""
        if not self._catches_up(view):
            sizes, plays = list(view.hand_sizes), 0
            for seen in view.history:  # back to before the first of them
                sizes[seen.seat] += (seen.card is not None) - seen.taken
                plays += seen.card is not None
            self._begin(sizes, _first_field(view, plays))
            self._read(view.history)
        parts: list[bytes] = []
        for seat in opponents(view):
            by_draws, by_plays = self._might[seat]
            parts += by_draws.to_bytes(KINDS, "little"), by_plays.to_bytes(KINDS, "little")
            parts.append(bytes((*self._surprises[seat], self._named[seat])))
        return b"".join(parts)

    def _begin(self, sizes: list[int], field: int) -> None:
        self._sizes, self._first, self._field = sizes, field, field
        # A view that a program made up may have fewer cards than its history brought.
        self._might = [(max(size, 0) * _ONES, max(size, 0) * _ONES) for size in sizes]
        self._surprises, self._named = [[0, 0] for _ in sizes], [NO_COLOR] * SEATS
        self._history: tuple[Sighting, ...] = ()
        self._plays = 0
        self._drawer: int | None = None

    def _catches_up(self, view: View) -> bool:
        if not self._history or view.history[: len(self._history)] != self._history:
            return False
        self._read(view.history)
        same_start = self._first == _first_field(view, self._plays)
        return same_start and tuple(self._sizes) == view.hand_sizes

    def _read(self, history: tuple[Sighting, ...]) -> None:
        """In one piece, for speed: once a view's history is full, all of it is read every time."""
        sizes, might, field, drawer = self._sizes, self._might, self._field, self._drawer
        for seen in history[len(self._history) :]:
            seat, card = seen.seat, seen.card
            by_draws, by_plays = might[seat]
            if card is None:
                possible = _DRAW_MASKS[field][sizes[seat] == 1]
                new = seen.taken * (_ONES if seen.owed else _ONES & possible)
                might[seat] = (by_draws & possible) + new, (by_plays & possible) + new
                sizes[seat] += seen.taken
                field, drawer = _PAID[field], seat
                continue
            sizes[seat] -= 1
            drawn, shift = seat == drawer, 8 * card
            if (known := by_draws >> shift & 255) or drawn:
                by_draws -= by_draws + _CARRY_FROM[known] >> 7 & _ONES
            else:
                by_draws = self._surprised(seat, DRAWS)
            if (known := by_plays >> shift & 255) or drawn:
                by_plays -= by_plays + _CARRY_FROM[known] >> 7 & _ONES
            else:
                by_plays = self._surprised(seat, PLAYS)
            might[seat] = by_draws, by_plays if drawn else by_plays & _PLAY_MASKS[field][card]
            field, drawer = MOVE_OF[card][card.color or seen.color], None
            self._named[seat] = _NAMED[field]
            self._plays += 1
        self._history, self._field, self._drawer = history, field, drawer

    def _surprised(self, seat: int, reading: int) -> int:
        self._surprises[seat][reading] += 1
        return max(self._sizes[seat], 0) * _ONES


def _first_field(view: View, plays: int) -> int:
    """The field before the history's first move. A refill of the pile takes that card away."""
    first = view.discards[0] if view.discards else view.field
    return int(first) if plays == len(view.discards) and first.is_number else UNKNOWN


def tells(view: View) -> bytes:
    return Watcher().tells(view)


def unpack(told: bytes) -> Tells:
    """What `tells` gave for any number of views, by view and opponent."""
    counts = len(READINGS) * KINDS
    rows = np.frombuffer(told, np.uint8).reshape(-1, SEATS - 1, counts + len(READINGS) + 1)
    might = rows[:, :, :counts].reshape(len(rows), SEATS - 1, len(READINGS), KINDS)
    return Tells(might, rows[:, :, counts:-1], rows[:, :, -1])


def opponents(view: View) -> list[int]:
    """In playing order."""
    return _OPPONENTS[view.seat, view.direction]
