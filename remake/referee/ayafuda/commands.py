"""The commands that an Ayafuda seat can send.

A move's `at` is the number of the turn for which it was offered, so that a late or repeated click
can be refused as stale.
"""

from typing import Annotated

from msgspec import Meta

from remake.ai import LEVELS
from remake.ayafuda import DRAW, KEEP, Card, Color, Move
from remake.ayafuda.rulings import LAPS
from remake.events import Message, Ready

Level = Annotated[str, Meta(pattern=rf"^({'|'.join(LEVELS)})\Z")]
Laps = Annotated[int, Meta(ge=1, le=LAPS)]
_UP_TO_A_DAY = Meta(ge=0, le=86_400)
Seconds = Annotated[int, _UP_TO_A_DAY] | Annotated[float, _UP_TO_A_DAY]


class PlayCard(Message, frozen=True, tag="play", kw_only=True):
    card: Card
    color: Color | None = None
    at: int

    @property
    def move(self) -> Move:
        return Move.play(self.card, self.color)


class DrawCard(Message, frozen=True, tag="draw"):
    at: int

    @property
    def move(self) -> Move:
        return DRAW


class KeepCard(Message, frozen=True, tag="keep"):
    at: int

    @property
    def move(self) -> Move:
        return KEEP


class Begin(Message, frozen=True, tag="begin"):
    pass


class SetOptions(Message, frozen=True, tag="options"):
    """The host's change of options before a match or rematch. Omitted options stay as they are."""

    level: Level | None = None
    laps: Laps | None = None
    turn_seconds: Seconds | None = None  # 0 for no limit


class AskHint(Message, frozen=True, tag="hint"):
    pass


Offer = PlayCard | DrawCard | KeepCard
Command = Offer | Ready | Begin | SetOptions | AskHint


def offer(move: Move, at: int) -> Offer:
    """Return the command that makes this move on the turn numbered `at`."""
    if move.card is not None:
        return PlayCard(card=move.card, color=move.color, at=at)
    return DrawCard(at) if move == DRAW else KeepCard(at)
