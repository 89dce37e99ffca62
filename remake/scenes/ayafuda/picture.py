"""`Picture` describes what the table shows. It is built from a view, and animations change it."""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import NamedTuple

from remake.ayafuda import DECK, Card, Color
from remake.ayafuda.events import SEATS
from remake.ayafuda.round import CLOCKWISE
from remake.ayafuda.rulings import LAPS
from remake.ayafuda.view import Sighting
from remake.nicknames import PlayerName
from remake.referee.ayafuda.view import MatchView
from remake.scenes.ayafuda.layout import slots
from remake.scenes.ayafuda.pieces import Face
from remake.scenes.ayafuda.talk import Remark, characters, mood, remarks, streak
from remake.scenes.portraits import Mood, portraits_for
from remake.toolbox.geometry import Rect

Hand = list[Card | None]  # None is a card that this seat has not seen


class Flight(NamedTuple):
    """Describes a moving card. It flips if `before` and `after` differ; None means its back."""

    start: Rect
    goal: Rect
    before: Face | None
    after: Face | None
    part: float = 0.0  # how far it has moved, from 0 to 1


class Effect(StrEnum):
    SKIP, REVERSE, GIFT, GIFT_OF_FOUR, TAKE, PASS = auto(), auto(), auto(), auto(), auto(), auto()
    LAST_CARD, STREAK, PAYING, NAMED = auto(), auto(), auto(), auto()


class Callout(NamedTuple):
    """Describes something that the table announces, such as a skipped turn."""

    effect: Effect
    seat: int  # the seat that it is about
    n: int = 0  # a number of cards, or of consecutive deals
    part: float = 1.0  # how far it has played, from 0 to 1

    @property
    def blink(self) -> bool:
        """Whether a part that blinks for this callout is lit now. It goes dark only once."""
        return not 0.25 < self.part <= 0.45


def portraits(view: MatchView) -> list[str]:
    chosen = {each.player: each.portrait for each in view.players}
    return portraits_for([(name.text, chosen.get(seat)) for seat, name in enumerate(view.names)])


@dataclass
class Picture:
    """Holds everything that the table shows in one frame. Lists of players are indexed by seat."""

    names: list[PlayerName]
    portraits: list[str]
    you: int | None
    totals: list[int]
    characters: set[int]  # the seats of the computer characters Matsu, Ume and Take
    all_hands: bool = False
    hands: list[Hand] = field(default_factory=lambda: [[] for _ in range(SEATS)])
    top: Face | None = None  # the card in the middle, on which the next is played
    played: Card | None = None  # the last card played, even while a blank card replaces it
    # The cards that show under the field card, keyed by their index in the discard pile.
    discards: dict[int, Card] = field(default_factory=dict)
    color: Color | None = None  # the colour that must be matched
    turned: Card | None = None  # the player's drawn card, face up on the pile
    pile: int = len(DECK)
    turn: int | None = None
    direction: int = CLOCKWISE
    owed: int = 0
    dealer: int | None = None
    round: int = 0
    deals_passed: int = 0
    laps: int = LAPS
    streak: int = 0  # how many rounds in a row the dealer has won
    dealt: bool = False
    winner: int | None = None
    going_out: float = 1.0  # the progress of the winner's scroll and confetti, from 0 to 1
    moods: list[Mood] = field(default_factory=lambda: [Mood.CALM] * SEATS)
    remarks: list[Remark] = field(default_factory=list)
    last_moves: list[Sighting] = field(default_factory=list)
    flights: list[Flight] = field(default_factory=list)
    callout: Callout | None = None
    gap: tuple[int, int] | None = None  # the seat and index of a moving card, left empty

    @staticmethod
    def of(view: MatchView) -> Picture:
        if view.dealer is None:
            return Picture(
                view.names, portraits(view), view.you, list(view.totals), characters(view)
            )
        hands: list[Hand] = [[None] * size for size in view.hand_sizes]
        if seen := (view.score.hands if view.score else view.hands):
            hands = [list(hand) for hand in seen]
        if view.you is not None:
            hands[view.you] = list(view.hand[:-1] if view.drawn else view.hand)
        heap = len(DECK) - (view.pile or 0) - sum(view.hand_sizes) - 1
        return Picture(
            view.names,
            portraits(view),
            view.you,
            list(view.totals),
            characters(view),
            all_hands=view.hands is not None,
            hands=hands,
            top=view.color if view.blank else view.field,
            played=view.field,
            discards=dict(enumerate(view.discards, heap - len(view.discards))),
            color=view.color,
            turned=view.drawn,
            pile=view.pile or 0,
            turn=view.turn,
            direction=view.direction or CLOCKWISE,
            owed=view.owed or 0,
            dealer=view.dealer,
            round=view.round,
            deals_passed=view.deals_passed,
            laps=view.laps,
            streak=streak(view),
            dealt=True,
            moods=[mood(view, seat) for seat in range(SEATS)],
            remarks=remarks(view),
            winner=view.score.winner if view.score else None,
            last_moves=list(view.last_moves),
        )

    @property
    def bottom(self) -> int:
        """The seat that is drawn at the bottom: the player's own, or seat 0 for a watcher."""
        return self.you or 0

    @property
    def own_hand(self) -> list[Card]:
        """The player's cards, in the order in which they lie on the table."""
        return [] if self.you is None else [card for card in self.hands[self.you] if card]

    def side(self, seat: int) -> int:
        """Return the side of the table where a seat is drawn: BOTTOM, LEFT, TOP or RIGHT."""
        return (seat - self.bottom) % SEATS

    def face_up(self, seat: int) -> bool:
        return seat == self.you or self.all_hands or self.winner is not None

    def slots(self, seat: int, count: int) -> tuple[Rect, ...]:
        return slots(self.side(seat), count, self.face_up(seat))
