"""The moves that a player can choose. `Shuffler` turns a move into an event, drawing any cards."""

from typing import Literal

import msgspec

from remake.ayafuda.cards import CARDS, Card, Color
from remake.ayafuda.events import Draw, Play, Turn


class Move(msgspec.Struct, frozen=True):
    action: Literal["play", "draw", "keep"]
    card: Card | None = None
    color: Color | None = None  # the colour that the player names with a four-colour card

    @staticmethod
    def play(card: Card, color: Color | None = None) -> "Move":
        return Move("play", card, color)

    @staticmethod
    def of(event: Turn) -> "Move":
        """Return the move that a player chose, given the event that it led to."""
        if isinstance(event, Play):
            return Move.play(event.card, event.color)
        return DRAW if isinstance(event, Draw) else KEEP

    def __str__(self) -> str:
        return " ".join(str(part) for part in (self.action, self.card, self.color) if part)


DRAW = Move("draw")
KEEP = Move("keep")

# The moves that play each card: one move, or for a four-colour card one for each colour.
PLAYS = tuple(
    (Move.play(card),) if card.color else tuple(Move.play(card, color) for color in Color)
    for card in CARDS
)
