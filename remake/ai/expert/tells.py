"""Works out the tells: which cards a player's moves show that they do not hold.

Moves are read in two ways. The reading `DRAWS` assumes that somebody who draws holds nothing that
fits. The reading `PLAYS` also assumes that they play the fitting card that is worth most, and keep
four-colour cards for last.

For each seat, reading and kind of card, we count how many cards in the hand might be of that kind.
Only the cards drawn since the seat last showed that it had none can be. If the seat plays a card
that a reading had ruled out, we count a surprise, and that reading starts again.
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
UNKNOWN = PASS  # stands for the field's number when a move shows nothing about the hand

# These tables give the kinds of card that a seat may still hold after a move. `_AFTER_DRAW` is
# indexed by the field and by whether the seat held one card, since a last card must be a number.
# `_AFTER_PLAY` is indexed by the field and the card.
_FITTING = np.append(FITS, np.uint64(0))[:, None]
_AFTER_DRAW = np.hstack([_FITTING, _FITTING & NUMBERS])[:, :, None] & BIT == 0
_AFTER_PLAY = (_FITTING & (BIT - np.uint64(1)))[:, :, None] & BIT == 0
_NAMES = np.where(np.arange(PASS) < FIRST_FOUR_COLOR, NO_COLOR, COLOR_OF)


class Tells(NamedTuple):
    """What the moves of many seats have shown about their hands."""

    might: Array  # by seat, reading and kind: how many of the seat's cards might be of that kind
    surprises: Array  # by seat and reading: how often the reading has been proved wrong
    named: Array  # by seat: the colour named with its last card, or `NO_COLOR`

    def play(self, who: Array, field: Array, moves: Array, sizes: Array) -> None:
        """Update what is known of the hands of the seats `who`, which each play a card.

        `sizes` are their hand sizes before the play. `field` is `UNKNOWN` for a card just drawn.
        """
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
        """Update what is known of the hands of the seats `who`, which each draw one card.

        A seat that starts to draw the penalty of a one-colour 贈 shows that it had no 贈 to add.
        """
        paying = owed > 0
        field = np.where(paying & (GIVES[field] == 0), UNKNOWN, field)
        possible = _AFTER_DRAW[field, (sizes == 1).astype(np.intp)]
        might = self.might.take(who, 0)
        might *= possible[:, None]
        might += (possible | paying[:, None])[:, None]
        self.might[who] = might


# A `TellTracker` keeps the tells of a single round. It packs a seat's counts into one integer,
# with a byte for each kind, which is many times quicker than a small array.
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


class TellTracker:
    """Tracks what one round's moves show about the hands, reading each move only once."""

    def __init__(self) -> None:
        self._begin([0] * SEATS, UNKNOWN)

    def tells(self, view: View) -> bytes:
        """Return what the opponents' moves show about their hands, as bytes for `unpack`."""
        if not self._read_if_continuation(view):
            sizes, plays = list(view.hand_sizes), 0
            for seen in view.history:  # work back to the hand sizes at the start of the history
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
        # A hand-made view may have fewer cards than its history drew, so a size may be negative.
        self._might = [(max(size, 0) * _ONES, max(size, 0) * _ONES) for size in sizes]
        self._surprises, self._named = [[0, 0] for _ in sizes], [NO_COLOR] * SEATS
        self._history: tuple[Sighting, ...] = ()
        self._plays = 0
        self._drawer: int | None = None

    def _read_if_continuation(self, view: View) -> bool:
        """If the view continues the round last read, read its new moves and return True."""
        if not self._history or view.history[: len(self._history)] != self._history:
            return False
        self._read(view.history)
        same_start = self._first == _first_field(view, self._plays)
        return same_start and tuple(self._sizes) == view.hand_sizes

    def _read(self, history: tuple[Sighting, ...]) -> None:
        """Update what is known of each hand from the new moves. It is one function for speed."""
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
    """Return the number of the field card before the history's first move, or `UNKNOWN`."""
    first = view.discards[0] if view.discards else view.field
    return int(first) if plays == len(view.discards) and first.is_number else UNKNOWN


def tells(view: View) -> bytes:
    return TellTracker().tells(view)


def unpack(told: bytes) -> Tells:
    """Turn the bytes that `tells` returned for some views into arrays, by view and opponent."""
    counts = len(READINGS) * KINDS
    rows = np.frombuffer(told, np.uint8).reshape(-1, SEATS - 1, counts + len(READINGS) + 1)
    might = rows[:, :, :counts].reshape(len(rows), SEATS - 1, len(READINGS), KINDS)
    return Tells(might, rows[:, :, counts:-1], rows[:, :, -1])


def opponents(view: View) -> list[int]:
    """Return the other three seats, in the order in which they play after the viewer."""
    return _OPPONENTS[view.seat, view.direction]
