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
_MOVE_OF = [
    {COLORS[COLOR_OF[move]]: move for move in np.flatnonzero(card == CARD_OF).tolist()}
    for card in range(KINDS)
]


class Watcher:
    """Gives the tells in a view. If it follows on the last one, only the new moves are read."""

    def __init__(self) -> None:
        self._begin([0] * SEATS, UNKNOWN)

    def tells(self, view: View) -> bytes:
        """The parts of `Tells` for each opponent in playing order: see `unpack`."""
        first = view.discards[0] if view.discards else view.field
        if not (first == self._first and self._catches_up(view)):
            sizes, plays = list(view.hand_sizes), 0
            for seen in view.history:  # back to before the first of them
                sizes[seen.seat] += (seen.card is not None) - seen.taken
                plays += seen.card is not None
            known = plays == len(view.discards) and first.is_number  # not after a refill
            self._begin(sizes, int(first) if known else UNKNOWN)
            self._read(view.history)
        parts = []
        for seat in opponents(view):
            by_draws, by_plays = self._might[seat]
            parts += [by_draws.to_bytes(KINDS, "little"), by_plays.to_bytes(KINDS, "little")]
            parts.append(bytes([*self._surprises[seat], self._named[seat]]))
        return b"".join(parts)

    def _begin(self, sizes: list[int], field: int) -> None:
        self._sizes, self._first, self._field = sizes, field, field
        self._might = [[size * _ONES, size * _ONES] for size in sizes]
        self._surprises, self._named = [[0, 0] for _ in sizes], [NO_COLOR] * SEATS
        self._history: tuple[Sighting, ...] = ()
        self._plays = 0
        self._drawer: int | None = None

    def _catches_up(self, view: View) -> bool:
        if view.history[: len(self._history)] != self._history:
            return False
        self._read(view.history)
        return self._plays == len(view.discards) and tuple(self._sizes) == view.hand_sizes

    def _read(self, history: tuple[Sighting, ...]) -> None:
        for seen in history[len(self._history) :]:
            if seen.card is None:
                self._draw(seen.seat, seen.taken, seen.owed)
            else:
                self._play(seen.seat, seen.card, _MOVE_OF[seen.card][seen.color])
        self._history = history

    def _draw(self, seat: int, taken: int, owed: int) -> None:
        possible = _DRAW_MASKS[self._field][self._sizes[seat] == 1]
        new = taken * (_ONES if owed else _ONES & possible)
        self._might[seat] = [(counts & possible) + new for counts in self._might[seat]]
        self._sizes[seat] += taken
        self._field, self._drawer = _PAID[self._field], seat

    def _play(self, seat: int, card: int, move: int) -> None:
        might, drawn = self._might[seat], seat == self._drawer
        self._sizes[seat] -= 1
        for reading, counts in enumerate(might):
            if (known := counts >> 8 * card & 255) or drawn:
                might[reading] = counts - (counts + _CARRY_FROM[known] >> 7 & _ONES)
            else:
                might[reading] = self._sizes[seat] * _ONES
                self._surprises[seat][reading] += 1
        if not drawn:
            might[PLAYS] &= _PLAY_MASKS[self._field][card]
        self._named[seat] = _NAMED[move]
        self._field, self._drawer, self._plays = move, None, self._plays + 1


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
