"""The part of a round that one seat can see. Computer players and the coach get only this."""

from typing import NamedTuple

import msgspec

from remake.ayafuda.cards import Card, Color
from remake.ayafuda.moves import Move


class Sighting(msgspec.Struct, frozen=True, gc=False):
    """A play or a draw as everybody at the table saw it, without the cards that were drawn."""

    seat: int
    card: Card | None  # the card played, or None for a draw
    color: Color  # the colour in force afterwards
    taken: int = 0  # how many cards were drawn
    owed: int = 0  # how many cards a gift obliged the player to draw


class View(NamedTuple):
    seat: int
    hand: tuple[Card, ...]
    moves: tuple[Move, ...]  # the legal moves; empty if it is another seat's turn
    drawn: Card | None  # just drawn by this seat, and waiting to be played or kept
    hand_sizes: tuple[int, ...]
    field: Card
    color: Color
    blank: bool
    owed: int
    direction: int
    dealer: int
    discards: tuple[Card, ...]  # under the field card, since the pile was last refilled
    history: tuple[Sighting, ...]  # this round's moves; in a very long round, only the latest
