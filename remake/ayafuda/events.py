"""The events of an Ayafuda match. Each is one line of a record."""

from typing import Annotated, Any

import msgspec

from remake.ayafuda.cards import Card, Color
from remake.ayafuda.rulings import LAPS
from remake.events import Amount, Event, Name, Opening

SEATS = 4
Seat = Annotated[int, msgspec.Meta(ge=0, lt=SEATS)]
_EACH_SEAT = msgspec.Meta(min_length=SEATS, max_length=SEATS)


class Start(Opening, frozen=True):
    players: Annotated[tuple[Name, ...], _EACH_SEAT]
    levels: Any = None  # for each seat, "person" or a computer player's level
    branched: Any = None  # set if the match was continued from a position in another record
    laps: Annotated[int, msgspec.Meta(ge=1, le=LAPS)] = LAPS  # a one-lap match needs format 2
    daily: Any = None  # the date, if this is a daily deal


class Deal(Event, frozen=True):
    dealer: Seat
    hands: Annotated[tuple[tuple[Card, ...], ...], _EACH_SEAT]
    field: Card


class Play(Event, frozen=True, gc=False):
    seat: Seat
    card: Card
    color: Color | None = None


class Draw(Event, frozen=True, gc=False):
    seat: Seat
    cards: tuple[Card, ...]


class Keep(Event, frozen=True):
    seat: Seat


class Score(Event, frozen=True):
    winner: Seat
    deltas: Annotated[tuple[Amount, ...], _EACH_SEAT]


class End(Event, frozen=True):
    totals: Annotated[tuple[Amount, ...], _EACH_SEAT]


Turn = Play | Draw | Keep
MatchEvent = Deal | Turn | Score | End
