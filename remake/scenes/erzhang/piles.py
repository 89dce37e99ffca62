"""Arranges the staked chips in piles. An area has a few low piles, however much is staked."""

from collections.abc import Collection, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from remake.erzhang import DOORS, Area, Bet
from remake.erzhang.bets import CHIPS, summed
from remake.scenes.erzhang.layout import AREAS
from remake.toolbox.geometry import Point

FLIGHT = 0.3  # seconds that a chip is in the air
STAGGER = 0.04  # seconds between the chips of one bet
THICKNESS = 3  # pixels that a chip adds to a pile
_LONG_AGO = -1e9
_MAX_CHIPS_PER_BET = 40

# For each pile: its x and y from the middle of the area's bottom edge, and its capacity.
_AT_THE_BACK = ((0, -44, 6), (-26, -45, 6), (26, -44, 6))
_ON_A_DOOR = (*_AT_THE_BACK, (-13, -31, 4), (13, -30, 4), (-39, -33, 4), (39, -32, 4))
_ON_TIAN = (*_ON_A_DOOR, (-52, -46, 7), (52, -45, 7))
_ON_A_CORNER = ((20, -38, 5), (-4, -31, 6), (45, -30, 4))
_ON_THE_BRIDGE = ((10, -31, 6), (34, -35, 6), (-14, -34, 5), (58, -31, 4))


class Chip(NamedTuple):
    player: int
    value: int
    lands_at: float


class Pile(NamedTuple):
    base: Point
    capacity: int
    chips: list[Chip]

    def spot(self, level: int) -> Point:
        """Return where the chip at this height lies, slightly off centre to look natural."""
        x, y = self.base
        return x + (0, 0, 0, 1, 0, 0, -1, 0)[(level + x) % 8], y - THICKNESS * level


def chips_for(amount: int) -> Iterator[int]:
    """Yield the values of chips that add up to the amount, the largest first."""
    for value in reversed(CHIPS):
        while amount >= value:
            amount -= value
            yield value


def _smaller_chips_for(amount: int) -> Iterator[int]:
    """Split each chip of an amount into four or five smaller ones, as computer players bet."""
    for value in chips_for(amount):
        count = next((count for count in (5, 4) if value / count in CHIPS), 1)
        yield from [value // count] * count


def _empty_piles(area: Area) -> list[Pile]:
    special = {Area.TIAN: _ON_TIAN, Area.SHUN_DI: _ON_THE_BRIDGE}
    places = special.get(area, _ON_A_DOOR if area in DOORS else _ON_A_CORNER)
    rect = AREAS[area]
    return [Pile((rect.center[0] + x, rect.bottom + y), capacity, []) for x, y, capacity in places]


class Piles:
    """Holds the piles of chips on all six betting areas.

    A view gives only totals. Single bets are remembered here, so that chips already on the table
    are not exchanged for larger ones.
    """

    def __init__(self) -> None:
        self.last_landing = _LONG_AGO
        self.regulars: Collection[int] = ()  # the computer players
        self.on: dict[Area, list[Pile]] = {}
        self._bets: dict[Area, list[Bet]] = {}
        self._stale: set[Area] = set()  # areas from which a bet was taken back
        for area in Area:
            self._rebuild(area, [])

    def add(self, bet: Bet, now: float = _LONG_AGO) -> None:
        self._bets[bet.area].append(bet)
        values = (
            _smaller_chips_for(bet.amount) if bet.player in self.regulars else chips_for(bet.amount)
        )
        for place, value in enumerate(islice(values, _MAX_CHIPS_PER_BET)):
            chip = Chip(bet.player, value, now + FLIGHT + STAGGER * min(place, 10))
            self.last_landing = max(self.last_landing, chip.lands_at)
            if not self._stack(bet.area, chip):
                break

    def take_back(self, bet: Bet) -> None:
        if bet in (bets := self._bets[bet.area]):
            latest = max(place for place, each in enumerate(bets) if each == bet)
            del bets[latest]
        self._stale.add(bet.area)

    def sync_with(self, bets: Sequence[Bet]) -> None:
        """Rebuild the piles of each area that differs from `bets`, or had a bet taken back."""
        for area, placed in self._bets.items():
            wanted = [bet for bet in bets if bet.area is area]
            if set(summed(wanted)) != set(summed(placed)):
                self._rebuild(area, wanted)
            elif area in self._stale:
                self._rebuild(area, placed)

    def _rebuild(self, area: Area, bets: Sequence[Bet]) -> None:
        self.on[area], self._bets[area] = _empty_piles(area), []
        self._stale.discard(area)
        for bet in bets:
            self.add(bet)

    def _stack(self, area: Area, chip: Chip) -> bool:
        """Put a chip on a pile topped by the same value, or else on the lowest pile.

        If all piles are full, replace a top chip and return False.
        """
        piles = self.on[area]
        with_room = [pile for pile in piles if len(pile.chips) < pile.capacity]
        if not with_room:
            piles[len(self._bets[area]) % len(piles)].chips[-1] = chip
            return False
        alike = (pile for pile in with_room if pile.chips and pile.chips[-1].value == chip.value)
        (next(alike, None) or min(with_room, key=lambda pile: len(pile.chips))).chips.append(chip)
        return True
