"""The chips on the cloth. Each area has a few piles of limited height, however much is staked."""

from collections.abc import Collection, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from remake.erzhang import DOORS, Area, Bet
from remake.erzhang.bets import CHIPS, summed
from remake.scenes.erzhang.layout import AREAS
from remake.toolbox.geometry import Point

FLIGHT, STAGGER = 0.3, 0.04  # seconds in the air, and between the chips of one bet
THICKNESS = 3
_LONG_AGO = -1e9
_MOST_FOR_A_BET = 40

# Each pile's foot, from the middle of the area's lower edge, and the chips that it holds.
_AT_THE_BACK = ((0, -44, 6), (-26, -45, 6), (26, -44, 6))
_ON_A_DOOR = (*_AT_THE_BACK, (-13, -31, 4), (13, -30, 4), (-39, -33, 4), (39, -32, 4))
_ON_TIAN = (*_ON_A_DOOR, (-52, -46, 7), (52, -45, 7))
_ON_A_CORNER = ((20, -38, 5), (-4, -31, 6), (45, -30, 4))
_ON_THE_BRIDGE = ((10, -31, 6), (34, -35, 6), (-14, -34, 5), (58, -31, 4))


class Chip(NamedTuple):
    player: int
    value: int
    lands: float


class Pile(NamedTuple):
    foot: Point
    holds: int
    chips: list[Chip]

    def spot(self, level: int) -> Point:
        """Nobody stacks chips quite straight."""
        x, y = self.foot
        return x + (0, 0, 0, 1, 0, 0, -1, 0)[(level + x) % 8], y - THICKNESS * level


def chips_for(amount: int) -> Iterator[int]:
    for value in reversed(CHIPS):
        while amount >= value:
            amount -= value
            yield value


def _handful(amount: int) -> Iterator[int]:
    """The same amount in four or five times as many chips, as a regular throws it."""
    for value in chips_for(amount):
        count = next((count for count in (5, 4) if value / count in CHIPS), 1)
        yield from [value // count] * count


def _empty(area: Area) -> list[Pile]:
    special = {Area.TIAN: _ON_TIAN, Area.SHUN_DI: _ON_THE_BRIDGE}
    feet = special.get(area, _ON_A_DOOR if area in DOORS else _ON_A_CORNER)
    rect = AREAS[area]
    return [Pile((rect.center[0] + x, rect.bottom + y), holds, []) for x, y, holds in feet]


class Piles:
    """A view has only sums. The single bets are remembered here, so that chips stay as thrown."""

    def __init__(self) -> None:
        self.settles = _LONG_AGO  # when the last chip lands
        self.regulars: Collection[int] = ()
        self.on: dict[Area, list[Pile]] = {}
        self._bets: dict[Area, list[Bet]] = {}
        self._stale: set[Area] = set()
        for area in Area:
            self._lay(area, [])

    def add(self, bet: Bet, now: float = _LONG_AGO) -> None:
        self._bets[bet.area].append(bet)
        values = _handful(bet.amount) if bet.player in self.regulars else chips_for(bet.amount)
        for place, value in enumerate(islice(values, _MOST_FOR_A_BET)):
            chip = Chip(bet.player, value, now + FLIGHT + STAGGER * min(place, 10))
            self.settles = max(self.settles, chip.lands)
            if not self._stack(bet.area, chip):
                break

    def take_back(self, bet: Bet) -> None:
        if bet in (bets := self._bets[bet.area]):
            del bets[-1 - bets[::-1].index(bet)]
        self._stale.add(bet.area)

    def sync_with(self, bets: Sequence[Bet]) -> None:
        """The view has the last word."""
        for area, thrown in self._bets.items():
            there = [bet for bet in bets if bet.area is area]
            if set(summed(there)) != set(summed(thrown)):
                self._lay(area, there)
            elif area in self._stale:
                self._lay(area, thrown)

    def _lay(self, area: Area, bets: Sequence[Bet]) -> None:
        self.on[area], self._bets[area] = _empty(area), []
        self._stale.discard(area)
        for bet in bets:
            self.add(bet)

    def _stack(self, area: Area, chip: Chip) -> bool:
        """On its own kind, or else on the lowest pile. With no room, it takes a top's place."""
        piles = self.on[area]
        low = [pile for pile in piles if len(pile.chips) < pile.holds]
        if not low:
            piles[len(self._bets[area]) % len(piles)].chips[-1] = chip
            return False
        alike = (pile for pile in low if pile.chips and pile.chips[-1].value == chip.value)
        (next(alike, None) or min(low, key=lambda pile: len(pile.chips))).chips.append(chip)
        return True
