"""The events of an Erzhang session. Each is one line of a record."""

from collections import Counter
from typing import Annotated, Any

import msgspec

from remake.erzhang.bets import DOORS, Area, Bet, Player
from remake.erzhang.cards import Card
from remake.erzhang.hands import Hand, beats
from remake.events import Amount, Event, Name, Opening

Die = Annotated[int, msgspec.Meta(ge=1, le=6)]
Stacks = Annotated[tuple[tuple[Card, Card], ...], msgspec.Meta(min_length=4, max_length=4)]
Balance = Annotated[int, msgspec.Meta(ge=0, le=10**15)]
SIDES = (None, *DOORS)  # counter-clockwise from the banker, who is None


class Start(Opening, frozen=True, kw_only=True):
    coins: tuple[Balance, ...]
    played: Any = None  # how many rounds each player had played before this record (总局数)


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
        """The four sides in the order in which they take their cards. None is the banker."""
        first = sum(self.dice) - 1
        return [SIDES[(first + step) % len(SIDES)] for step in range(len(SIDES))]

    @property
    def players(self) -> set[int | None]:
        """Return the banker and everybody who placed a bet."""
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
        """Return what each player wins or loses. Bets pay one to one, with no commission."""
        won, payouts = self.won, Counter[int]()
        outcomes = {area: area.outcome(won) for area in Area}
        for bet in self.bets:
            payouts[bet.player] += bet.amount * outcomes[bet.area]
        if self.banker is not None:
            payouts[self.banker] = -payouts.total()
        return payouts


class Coins(Event, frozen=True):
    """A player's coins change outside a round, as by a purchase or a fresh start."""

    player: Player
    delta: Amount
    reason: str = ""
    item: Any = None


class Join(Event, frozen=True):
    """A player joins the room after it has opened. This event needs record format 2."""

    player: Player
    name: Name
    coins: Balance
    played: Any = None


class Leave(Event, frozen=True):
    """A player leaves, and has no entry in later rounds' `deltas`. It needs record format 2."""

    player: Player


SessionEvent = Shuffle | Round | Coins | Join | Leave
