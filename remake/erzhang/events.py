"""The lines of an Erzhang record."""

from collections.abc import Sequence
from typing import Annotated, Any

import msgspec

from remake.erzhang.bets import DOORS, Area, Bet, Player
from remake.erzhang.cards import Card
from remake.erzhang.hands import Hand, beats
from remake.events import Amount, Event, Opening

Die = Annotated[int, msgspec.Meta(ge=1, le=6)]
Stacks = Annotated[tuple[tuple[Card, Card], ...], msgspec.Meta(min_length=4, max_length=4)]
SIDES = (None, *DOORS)  # counter-clockwise from the banker, who is None


class Start(Opening, frozen=True, kw_only=True):
    coins: tuple[Annotated[int, msgspec.Meta(ge=0, le=10**15)], ...]


class Shuffle(Event, frozen=True):
    pass


class Round(Event, frozen=True):
    banker: Player | None
    bets: tuple[Bet, ...]
    dice: tuple[Die, Die]
    stacks: Stacks
    deltas: tuple[Amount, ...]

    @property
    def takers(self) -> list[Area | None]:
        """The sides in the order in which they take stacks. The dice count from the banker."""
        first = sum(self.dice) - 1
        return [SIDES[(first + step) % len(SIDES)] for step in range(len(SIDES))]

    @property
    def players(self) -> set[int | None]:
        """Those with something at stake."""
        return {self.banker, *(bet.player for bet in self.bets)}

    @property
    def hands(self) -> dict[Area | None, Hand]:
        return dict(zip(self.takers, self.stacks, strict=True))

    @property
    def won(self) -> dict[Area, bool]:
        hands = self.hands
        return {door: beats(hands[door], hands[None]) for door in DOORS}

    def due(self, players: Sequence[object]) -> tuple[int, ...]:
        """What `deltas` must be: even money, and no rake."""
        won, deltas = self.won, [0] * len(players)
        outcomes = {area: area.outcome(won) for area in Area}
        for bet in self.bets:
            deltas[bet.player] += bet.amount * outcomes[bet.area]
        if self.banker is not None:
            deltas[self.banker] = -sum(deltas)
        return tuple(deltas)


class Coins(Event, frozen=True):
    """Any change of coins outside a round."""

    player: Player
    delta: Amount
    reason: str = ""
    item: Any = None


SessionEvent = Shuffle | Round | Coins
