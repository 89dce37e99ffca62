"""The lines of an Erzhang record."""

from collections import Counter
from collections.abc import Sequence
from typing import Annotated, Any

import msgspec

from remake.erzhang.bets import DOORS, Area, Bet, Player
from remake.erzhang.cards import Card
from remake.erzhang.hands import Hand, beats
from remake.events import Amount, Event, Name, Opening

Die = Annotated[int, msgspec.Meta(ge=1, le=6)]
Stacks = Annotated[tuple[tuple[Card, Card], ...], msgspec.Meta(min_length=4, max_length=4)]
Purse = Annotated[int, msgspec.Meta(ge=0, le=10**15)]
SIDES = (None, *DOORS)  # counter-clockwise from the banker, who is None


class Start(Opening, frozen=True, kw_only=True):
    coins: tuple[Purse, ...]
    played: Any = None  # each player's 总局数 before this record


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

    @property
    def payouts(self) -> Counter[int]:
        """What each player wins or loses: even money, and no rake."""
        won, payouts = self.won, Counter[int]()
        outcomes = {area: area.outcome(won) for area in Area}
        for bet in self.bets:
            payouts[bet.player] += bet.amount * outcomes[bet.area]
        if self.banker is not None:
            payouts[self.banker] = -payouts.total()
        return payouts

    def due(self, players: Sequence[object]) -> tuple[int, ...]:
        """What `deltas` must be in a room that nobody has left."""
        payouts = self.payouts
        return tuple(payouts[player] for player in range(len(players)))


class Coins(Event, frozen=True):
    """Any change of coins outside a round."""

    player: Player
    delta: Amount
    reason: str = ""
    item: Any = None


class Join(Event, frozen=True):
    """In format 2: a player who was not there at the start."""

    player: Player
    name: Name
    coins: Purse
    played: Any = None


class Leave(Event, frozen=True):
    """In format 2. Later rounds have no entry for this player."""

    player: Player


SessionEvent = Shuffle | Round | Coins | Join | Leave
