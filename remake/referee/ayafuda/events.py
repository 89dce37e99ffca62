"""The events that an Ayafuda seat is sent: record lines without hidden cards, and notices."""

from remake.ai.coach.reasons import Reason
from remake.ayafuda import Card, End, Keep, Play, Start
from remake.events import Message
from remake.referee.ayafuda.commands import Offer
from remake.referee.messages import Introduced, IsReady, NewPhase, SharedEvent
from remake.storage.formats import Seated

Hands = tuple[tuple[Card, ...], ...]


class SeenDeal(Message, frozen=True, tag="deal"):
    """A deal as one seat sees it, with only that seat's hand."""

    dealer: int
    hand: tuple[Card, ...]
    field: Card
    hands: Hands | None = None  # only in a replay with all hands open


class SeenDraw(Message, frozen=True, tag="draw"):
    """A draw as one seat sees it: its own has the `cards`, and another's only their `count`."""

    seat: int
    cards: tuple[Card, ...] | None = None
    count: int | None = None

    @property
    def taken(self) -> tuple[Card | None, ...]:
        """The cards that were drawn, with None for each one that this seat cannot see."""
        return (None,) * (self.count or 0) if self.cards is None else self.cards


class SeenScore(Message, frozen=True, tag="score"):
    winner: int
    deltas: tuple[int, ...]
    hands: Hands  # face up, since the round is over
    stakes: tuple[int, ...]  # the multiplier of each seat's payment


class Hint(Message, frozen=True, tag="hint"):
    move: Offer
    reason: Reason | None = None


class NewOptions(Message, frozen=True, tag="options"):
    """Announces that the host has changed the options, whose new values are in the view."""


Notice = NewPhase | IsReady | Introduced | Hint | NewOptions | SharedEvent
SeenEvent = Start | Seated | SeenDeal | Play | SeenDraw | Keep | SeenScore | End | Notice
