"""Erzhang's commands, the phases of a round, the room's notices and the shop's prices.

A command's `at` is the view's `round`, so that one meant for an earlier round can be refused as
stale. The room sends notices to the players, but unlike events they are never recorded.
"""

from enum import Enum
from typing import Annotated

import msgspec

from remake.erzhang.bets import Area
from remake.events import Message, Ready

# An item's name is its kind and its design. The first of each kind is free.
PRICES = {
    "back_waves": 0,
    "back_lattice": 2_000,
    "back_arrows": 10_000,
    "back_gold": 60_000,
    "cloth_blue": 0,
    "cloth_green": 2_000,
    "cloth_red": 10_000,
    "cloth_night": 60_000,
}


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


class Repeat(_Command, frozen=True, tag="repeat"):
    """Places again the bets of the last round in which the player bet."""


class Double(_Command, frozen=True, tag="double"):
    """Places the player's bets of this round once more."""


class Clear(_Command, frozen=True, tag="clear"):
    """Takes back all of the player's bets."""


class Apply(_Command, frozen=True, tag="apply"):
    """Joins the queue for the bank."""


class Withdraw(_Command, frozen=True, tag="withdraw"):
    """Leaves the queue for the bank."""


class Throw(_Command, frozen=True, tag="throw"):
    """Throws the banker's dice."""


class Yield(_Command, frozen=True, tag="yield"):
    """Gives up the bank."""


class Stay(_Command, frozen=True, tag="stay"):
    """Keeps the bank."""


class StartAgain(_Command, frozen=True, tag="start_again"):
    """Gives a newcomer's coins to a player who has none."""


Betting = PlaceBet | TakeBackBet | Repeat | Double | Clear | Ready
Banking = Apply | Withdraw | Throw | Yield | Stay
Command = Betting | Banking | BuyItem | Use | StartAgain


class Phase(Enum):
    """The phases of a round, each with the most seconds that it may last."""

    BETTING = "betting", 30.0
    THROWING = "throwing", 8.0
    SHOWING = "showing", 13.0
    YIELDING = "yielding", 5.0

    @property
    def seconds(self) -> float:
        return self.value[1]


class BetPlaced(Message, frozen=True, tag="bet"):
    player: int
    area: Area
    amount: int


class BetTakenBack(Message, frozen=True, tag="taken_back"):
    player: int
    area: Area
    amount: int


class BankLost(Message, frozen=True, tag="bank_lost"):
    player: int
    why: str  # "yielded", "broke", "away", or "too_poor" for one who was next in the queue


Notice = Phase | BetPlaced | BetTakenBack | BankLost
