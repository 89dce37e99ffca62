"""The events that an Erzhang player is sent: the record's lines, and notices between them."""

from remake.erzhang.commands import BankLost, BetPlaced, BetTakenBack
from remake.erzhang.events import SessionEvent
from remake.events import Message
from remake.referee.messages import Introduced, IsReady, NewPhase, SharedEvent


class NewQueue(Message, frozen=True, tag="queue"):
    queue: tuple[int, ...]


class InUse(Message, frozen=True, tag="use"):
    item: str


class NewRegulars(Message, frozen=True, tag="regulars"):
    computers: int


Notice = NewPhase | IsReady | Introduced | BetPlaced | BetTakenBack | BankLost | NewQueue | InUse
SeenEvent = SessionEvent | Notice | NewRegulars | SharedEvent
