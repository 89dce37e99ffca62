"""The events that an Erzhang player is sent: the record's lines, and notices between them."""

from remake.erzhang import Area
from remake.erzhang.events import SessionEvent
from remake.referee.messages import Introduced, IsReady, Message, NewPhase, SharedEvent


class SeenBet(Message, frozen=True, tag="bet"):
    player: int
    area: Area
    amount: int


class SeenTakeBack(Message, frozen=True, tag="taken_back"):
    player: int
    area: Area
    amount: int


class SeenBankLost(Message, frozen=True, tag="bank_lost"):
    player: int
    why: str  # "yielded", "broke", "away", or "too_poor" when their turn in the queue came


class NewQueue(Message, frozen=True, tag="queue"):
    queue: tuple[int, ...]


class InUse(Message, frozen=True, tag="use"):
    item: str


class NewRegulars(Message, frozen=True, tag="regulars"):
    computers: int


Notice = NewPhase | IsReady | Introduced | SeenBet | SeenTakeBack | SeenBankLost | NewQueue | InUse
SeenEvent = SessionEvent | Notice | NewRegulars | SharedEvent
