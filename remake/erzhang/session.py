"""The room's books: who has what, and which cards are gone. Only events change them."""

from __future__ import annotations

import copy

from remake.erzhang.bets import BANK_MINIMUM, Area, Stakes
from remake.erzhang.cards import DECK, Card
from remake.erzhang.events import Coins, Round, SessionEvent, Start
from remake.events import RuleError

REMEMBERED_RESULTS = 8


class Session:
    finished = False  # a room has no last round

    def __init__(self, start: Start) -> None:
        if len(start.coins) != len(start.players):
            raise RuleError(f"{len(start.players)} players, but coins for {len(start.coins)}")
        self.totals = list(start.coins)
        self.rounds = 0
        self.last: Round | None = None
        self.dealt: frozenset[Card] = frozenset()  # since the last shuffle
        self.results: tuple[dict[Area, bool], ...] = ()

    def copy(self) -> Session:
        twin = copy.copy(self)
        twin.totals = self.totals[:]
        return twin

    @property
    def stacks_left(self) -> int:
        return (len(DECK) - len(self.dealt)) // 2

    def push(self, event: SessionEvent) -> None:
        """Apply an event, or raise `RuleError` and change nothing."""
        if isinstance(event, Round):
            self._settle(event)
        elif isinstance(event, Coins):
            if self._coins(event.player) + event.delta < 0:
                raise RuleError(f"player {event.player} has only {self.totals[event.player]} coins")
            self.totals[event.player] += event.delta
        else:
            self.dealt = frozenset()

    def _coins(self, player: int) -> int:
        if player >= len(self.totals):
            raise RuleError(f"there is no player {player}")
        return self.totals[player]

    def _settle(self, round: Round) -> None:
        self._check_banker(round.banker)
        stakes = Stakes(self.totals, round.banker)
        for bet in round.bets:
            self._coins(bet.player)
            stakes.add(bet)
        if not self.stacks_left:
            raise RuleError("the deck is used up: it must be shuffled")
        dealt = set(self.dealt)
        for card in (card for stack in round.stacks for card in stack):
            if card in dealt:
                raise RuleError(f"{card} has already been dealt from this deck")
            dealt.add(card)
        if round.deltas != (due := round.due(self.totals)):
            raise RuleError(f"wrong deltas: they are {list(due)}")

        for player, delta in enumerate(due):
            self.totals[player] += delta
        self.dealt, self.last = frozenset(dealt), round
        self.results = (*self.results, round.won)[-REMEMBERED_RESULTS:]
        self.rounds += 1

    def _check_banker(self, banker: int | None) -> None:
        if banker is None:
            return
        seated = self.last is not None and self.last.banker == banker
        if self._coins(banker) < (1 if seated else BANK_MINIMUM):
            raise RuleError(f"player {banker} has too few coins to bank")
