"""What one seat knows. Computer players and the coach get this, never the round itself."""

from typing import NamedTuple

import msgspec

from remake.ayafuda.cards import Card, Color
from remake.ayafuda.moves import Move


class Sighting(msgspec.Struct, frozen=True, gc=False):
    """A play or a draw, as everybody at the table saw it."""

    seat: int
    card: Card | None  # the card played, or None for a draw
    color: Color  # in force afterwards
    taken: int = 0
    owed: int = 0  # the penalty that a draw paid


class View(NamedTuple):
    seat: int
    hand: tuple[Card, ...]
    moves: tuple[Move, ...]  # empty out of turn
    drawn: Card | None  # just drawn by this seat, and waiting to be played or kept
    hand_sizes: tuple[int, ...]
    field: Card
    color: Color
    blank: bool
    owed: int
    direction: int
    dealer: int
    discards: tuple[Card, ...]  # under the field card, since the pile was last refilled
    history: tuple[Sighting, ...]  # of this round; in a very long one, only the latest
