"""What the table shows. At rest it follows from the match alone; an animation works toward it."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import NamedTuple

from remake.ayafuda import DECK, Card, Match
from remake.ayafuda.events import SEATS
from remake.ayafuda.round import CLOCKWISE
from remake.ayafuda.view import Sighting
from remake.scenes.ayafuda.layout import PERSON
from remake.scenes.ayafuda.pieces import Face
from remake.toolbox.geometry import Rect

LAST_MOVES = 7


class Flight(NamedTuple):
    """A card in the air. None is its back; two different sides mean that it turns over."""

    start: Rect
    goal: Rect
    before: Face | None
    after: Face | None
    part: float = 0.0


class Callout(NamedTuple):
    seat: int | None  # None is the middle of the table
    glyph: str
    key: str  # in the strings
    n: int = 0


@dataclass
class Picture:
    hands: list[list[Card]] = field(default_factory=lambda: [[] for _ in range(SEATS)])
    totals: list[int] = field(default_factory=lambda: [0] * SEATS)
    top: Face | None = None  # the field card
    turned: Card | None = None  # the person's drawn card, face up on the pile
    pile: int = len(DECK)
    turn: int | None = None
    direction: int = CLOCKWISE
    owed: int = 0
    dealer: int | None = None
    deals_passed: int = 0
    winner: int | None = None
    last_moves: list[Sighting] = field(default_factory=list)
    flights: list[Flight] = field(default_factory=list)
    callout: Callout | None = None
    gap: tuple[int, int] | None = None  # a seat and the place of a card that is in the air

    @staticmethod
    def of(match: Match) -> Picture:
        round = match.round
        if round is None:
            return Picture()
        hands = [hand[:] for hand in round.hands]
        passed_since = match.between_rounds and round.winner != round.dealer
        return Picture(
            hands=hands,
            totals=match.totals[:],
            top=round.color if round.blank else round.field,
            turned=hands[PERSON].pop() if round.drawn and round.turn == PERSON else None,
            pile=len(round.pile),
            turn=round.turn if round.winner is None else None,
            direction=round.direction,
            owed=round.owed,
            dealer=round.dealer,
            deals_passed=match.deals_passed - passed_since,
            winner=round.winner,
            last_moves=round.history[-LAST_MOVES:],
        )
