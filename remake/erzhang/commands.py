"""The commands that a player can send to the Erzhang room, and the notices that it sends back.

Unlike events, notices are not written to the record.
"""

from dataclasses import dataclass
from enum import Enum

from remake.erzhang.bets import Area, Bet


@dataclass(frozen=True)
class Stake:
    area: Area
    amount: int


@dataclass(frozen=True)
class TakeBack:
    """A command to take back the player's latest bet on `area`, or on any area if that is None."""

    area: Area | None = None


@dataclass(frozen=True)
class Buy:
    item: str


class Ask(Enum):
    """The commands that take no arguments."""

    REPEAT = "the bets of the last round in which the player bet"
    READY = "no more bets from this player"
    APPLY = "join the queue for the bank"
    WITHDRAW = "leave the queue"
    THROW = "the banker's dice"
    YIELD = "give up the bank"
    STAY = "keep the bank"
    START_AGAIN = "a newcomer's coins, for a player with none"
    DOUBLE = "the player's bets of this round, once more"
    CLEAR = "take back all of the player's bets"


Command = Stake | TakeBack | Buy | Ask


class Phase(Enum):
    """The phases of a round, each with the most seconds that it may last."""

    BETTING = "betting", 30.0
    THROWING = "throwing", 8.0
    SHOWING = "showing", 13.0
    YIELDING = "yielding", 5.0

    @property
    def seconds(self) -> float:
        return self.value[1]


@dataclass(frozen=True)
class BetPlaced:
    bet: Bet


@dataclass(frozen=True)
class BetTakenBack:
    bet: Bet


@dataclass(frozen=True)
class BankLost:
    player: int
    why: str  # "yielded", "broke", "away", or "too_poor" when their turn in the queue came


Notice = Phase | BetPlaced | BetTakenBack | BankLost
