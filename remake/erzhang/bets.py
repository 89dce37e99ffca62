"""Erzhang's six betting areas, its chips, and the limits on a bet."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from enum import StrEnum
from typing import Annotated

import msgspec

from remake.events import RefusedError

CHIPS = (1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000, 10000)
BANK_MINIMUM = 200_000
NEWCOMER_COINS = 150_000

Player = Annotated[int, msgspec.Meta(ge=0, le=10**6)]


class Area(StrEnum):
    """A place to bet: one of the three doors (the hands that play the banker), or two of them."""

    SHUN = "shun"
    TIAN = "tian"
    DI = "di"
    SHUN_TIAN = "shun-tian"
    TIAN_DI = "tian-di"
    SHUN_DI = "shun-di"

    @property
    def doors(self) -> list[Area]:
        return [Area(door) for door in self.split("-")]

    def outcome(self, won: Mapping[Area, bool]) -> int:
        """Return 1 if every hand that this area bets on beat the banker, -1 if none did, else 0."""
        results = [won[door] for door in self.doors]
        if all(results):
            return 1
        return 0 if any(results) else -1


DOORS = (Area.SHUN, Area.TIAN, Area.DI)


class Bet(msgspec.Struct, frozen=True):
    player: Player
    area: Area
    amount: Annotated[int, msgspec.Meta(gt=0, le=10**15)]


def chip_buttons(coins: int) -> tuple[int, ...]:
    """Return the values of up to six chips that are offered to a player with these coins."""
    return tuple(chip for chip in CHIPS if chip * 50 <= coins)[-6:] or (1,)


def summed(bets: Iterable[Bet]) -> list[Bet]:
    """Merge bets, so that there is one for each player and area."""
    sums = Counter[tuple[int, Area]]()
    for bet in bets:
        sums[bet.player, bet.area] += bet.amount
    return [Bet(player, area, amount) for (player, area), amount in sums.items()]


class Stakes:
    """The bets of one round. It refuses a bet that the player or the banker could not pay."""

    def __init__(self, coins: Sequence[int], banker: int | None) -> None:
        self.bets: list[Bet] = []
        self.total = 0
        self._by_player: dict[int, int] = {}
        self._sums: dict[tuple[int, Area], Bet] = {}  # cached, because every view needs them
        self._coins, self._banker = coins, banker

    def of(self, player: int) -> int:
        return self._by_player.get(player, 0)

    def on(self, area: Area, player: int | None = None) -> int:
        return sum(bet.amount for bet in self.summed(player) if bet.area is area)

    def summed(self, player: int | None = None) -> list[Bet]:
        """Return the bets of one player or of all, merged into one for each player and area."""
        return [bet for bet in self._sums.values() if player in (None, bet.player)]

    def headroom(self, player: int) -> int:
        """Return how much more the player can bet this round (shown as 当前可下总注).

        The limit is the banker's coins or, when no player is the banker, the player's own.
        """
        if self._banker is None:
            return self._coins[player] - self.of(player)
        return self._coins[self._banker] - self.total

    def check(self, player: int, amount: int) -> None:
        if amount <= 0:
            raise RefusedError("nothing_to_stake", "a bet must be above zero")
        if player == self._banker:
            raise RefusedError("banker", f"player {player} banks, and so cannot bet")
        if self.of(player) + amount > self._coins[player]:
            raise RefusedError("coins", f"player {player} stakes more than they have")
        if amount > self.headroom(player):
            raise RefusedError("bank", "the stakes exceed the banker's coins")

    def add(self, bet: Bet) -> None:
        self.check(bet.player, bet.amount)
        self.bets.append(bet)
        self._count(bet, bet.amount)

    def remove(self, bet: Bet) -> None:
        """Remove the latest bet that is equal to this one."""
        del self.bets[-1 - self.bets[::-1].index(bet)]
        self._count(bet, -bet.amount)

    def _count(self, bet: Bet, amount: int) -> None:
        place = bet.player, bet.area
        before = self._sums.get(place)
        self._sums[place] = Bet(*place, amount + (before.amount if before else 0))
        if not self._sums[place].amount:
            del self._sums[place]
        self._by_player[bet.player] = self.of(bet.player) + amount
        self.total += amount
