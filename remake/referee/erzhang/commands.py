"""The commands that an Erzhang player can send.

A command's `at` is the view's `round`, so that one meant for an earlier round can be refused as
stale.
"""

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
    """Takes back the player's latest bet on `area`, or on any area if none is given."""

    area: Area | None = None


class BuyItem(_Command, frozen=True, tag="buy"):
    item: str


class Use(_Command, frozen=True, tag="use"):
    """Chooses a card back or a table cloth that the player owns. Only that player sees it."""

    item: str


class _Simple(_Command, frozen=True):
    """A command that has no arguments and stands for one of the rules' `Ask` values."""

    ask: ClassVar[Ask]


class Repeat(_Simple, frozen=True, tag="repeat"):
    ask = Ask.REPEAT


class Double(_Simple, frozen=True, tag="double"):
    ask = Ask.DOUBLE


class Clear(_Simple, frozen=True, tag="clear"):
    ask = Ask.CLEAR


class Apply(_Simple, frozen=True, tag="apply"):
    ask = Ask.APPLY


class Withdraw(_Simple, frozen=True, tag="withdraw"):
    ask = Ask.WITHDRAW


class Throw(_Simple, frozen=True, tag="throw"):
    ask = Ask.THROW


class Yield(_Simple, frozen=True, tag="yield"):
    ask = Ask.YIELD


class Stay(_Simple, frozen=True, tag="stay"):
    ask = Ask.STAY


class StartAgain(_Simple, frozen=True, tag="start_again"):
    ask = Ask.START_AGAIN


class SetRegulars(Message, frozen=True, tag="regulars"):
    """The host's choice of how many regulars (computer players) sit in a shared room."""

    computers: Regulars


Betting = PlaceBet | TakeBackBet | Repeat | Double | Clear | Ready
Banking = Apply | Withdraw | Throw | Yield | Stay
Command = Betting | Banking | BuyItem | Use | StartAgain


def to_room_command(command: Command) -> commands.Command:
    """Convert a player's command to the form that the rules' `Room` takes."""
    match command:
        case PlaceBet():
            return commands.Stake(command.area, command.amount)
        case TakeBackBet():
            return commands.TakeBack(command.area)
        case BuyItem():
            return commands.Buy(command.item)
        case _Simple():
            return command.ask
    return Ask.READY
