"""What a player can ask for. `at` is the view's `round`, and is stale once that has passed."""

from typing import Annotated, ClassVar

import msgspec

from remake.ai.regulars import HABITS
from remake.erzhang import Area, Ask, commands
from remake.referee.messages import Message, Ready

Regulars = Annotated[int, msgspec.Meta(ge=0, le=len(HABITS))]


class _Command(Message, frozen=True, kw_only=True):
    at: int | None = None


class PlaceBet(_Command, frozen=True, tag="stake"):
    area: Area
    amount: Annotated[int, msgspec.Meta(gt=0)]


class TakeBackBet(_Command, frozen=True, tag="take_back"):
    """The latest bet, on this area or on any."""

    area: Area | None = None


class BuyItem(_Command, frozen=True, tag="buy"):
    item: str


class Use(_Command, frozen=True, tag="use"):
    """Lay an item that one owns on one's own table."""

    item: str


class _Asking(_Command, frozen=True):
    ask: ClassVar[Ask]


class Repeat(_Asking, frozen=True, tag="repeat"):
    ask = Ask.REPEAT


class Double(_Asking, frozen=True, tag="double"):
    ask = Ask.DOUBLE


class Clear(_Asking, frozen=True, tag="clear"):
    ask = Ask.CLEAR


class Apply(_Asking, frozen=True, tag="apply"):
    ask = Ask.APPLY


class Withdraw(_Asking, frozen=True, tag="withdraw"):
    ask = Ask.WITHDRAW


class Throw(_Asking, frozen=True, tag="throw"):
    ask = Ask.THROW


class Yield(_Asking, frozen=True, tag="yield"):
    ask = Ask.YIELD


class Stay(_Asking, frozen=True, tag="stay"):
    ask = Ask.STAY


class StartAgain(_Asking, frozen=True, tag="start_again"):
    ask = Ask.START_AGAIN


class SetRegulars(Message, frozen=True, tag="regulars"):
    """The host's, in a shared room."""

    computers: Regulars


Betting = PlaceBet | TakeBackBet | Repeat | Double | Clear | Ready
Banking = Apply | Withdraw | Throw | Yield | Stay
Command = Betting | Banking | BuyItem | Use | StartAgain


def for_the_room(command: Command) -> commands.Command:
    match command:
        case PlaceBet():
            return commands.Stake(command.area, command.amount)
        case TakeBackBet():
            return commands.TakeBack(command.area)
        case BuyItem():
            return commands.Buy(command.item)
        case _Asking():
            return command.ask
    return Ask.READY
