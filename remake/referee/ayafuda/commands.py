"""What a seat can ask for. `at` names the offer that a move answers, so a late click is stale."""

from remake.ayafuda import DRAW, KEEP, Card, Color, Move
from remake.referee.messages import Message, Ready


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


class AskHint(Message, frozen=True, tag="hint"):
    pass


Offer = PlayCard | DrawCard | KeepCard
Command = Offer | Ready | Begin | AskHint


def offer(move: Move, at: int) -> Offer:
    if move.card is not None:
        return PlayCard(card=move.card, color=move.color, at=at)
    return DrawCard(at) if move == DRAW else KeepCard(at)
