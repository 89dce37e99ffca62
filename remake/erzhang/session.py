"""The state of an Erzhang session: each player's coins and the cards dealt, changed by events."""

from __future__ import annotations

import copy

from remake.erzhang.bets import BANK_MINIMUM, Area, Stakes
from remake.erzhang.cards import DECK, Card
from remake.erzhang.events import Coins, Join, Leave, Round, SessionEvent, Shuffle, Start
from remake.events import RuleError

REMEMBERED_RESULTS = 16


class Session:
    finished = False  # a room has no last round

    def __init__(self, start: Start) -> None:
        if len(start.coins) != len(start.players):
            raise RuleError(f"{len(start.players)} players, but coins for {len(start.coins)}")
        self.names = list(start.players)
        self.totals = list(start.coins)
        before = dict(enumerate(start.played)) if isinstance(start.played, list | tuple) else {}
        self.played = [_rounds_played(before.get(player)) for player in range(len(self.names))]
        self.players = tuple(range(len(self.names)))  # those who have not left
        self.rounds = 0
        self.last: Round | None = None
        self.dealt: frozenset[Card] = frozenset()  # since the last shuffle
        self.results: tuple[dict[Area, bool], ...] = ()

    def copy(self) -> Session:
        twin = copy.copy(self)
        twin.names, twin.totals, twin.played = self.names[:], self.totals[:], self.played[:]
        return twin

    @property
    def stacks_left(self) -> int:
        return (len(DECK) - len(self.dealt)) // 2

    def coins_of(self, player: int) -> int:
        if not 0 <= player < len(self.totals):
            raise RuleError(f"there is no player {player!r}")
        if len(self.players) < len(self.totals) and player not in self.players:
            raise RuleError(f"player {player} has left")
        return self.totals[player]

    def due(self, round: Round) -> tuple[int, ...]:
        """Return the gain or loss in this round of each player who has not left, in order."""
        payouts = round.payouts
        return tuple(payouts[player] for player in self.players)

    def push(self, event: SessionEvent) -> None:
        """Apply an event, or raise `RuleError` and change nothing."""
        match event:
            case Round():
                self._settle(event)
            case Coins():
                self._change_coins(event)
            case Shuffle():
                self.dealt = frozenset()
            case Join():
                self._join(event)
            case Leave(player):
                self.coins_of(player)
                self.players = tuple(other for other in self.players if other != player)
            case _:
                raise RuleError(f"{event!r} is no event of a session")

    def _change_coins(self, change: Coins) -> None:
        coins = self.coins_of(change.player)
        if coins + change.delta < 0:
            raise RuleError(f"player {change.player} has only {coins} coins")
        self.totals[change.player] += change.delta

    def _join(self, join: Join) -> None:
        if join.player != len(self.totals):
            raise RuleError(f"the next player's number is {len(self.totals)}, not {join.player!r}")
        self.names.append(join.name)
        self.totals.append(join.coins)
        self.played.append(_rounds_played(join.played))
        self.players += (join.player,)

    def _settle(self, round: Round) -> None:
        self._check_banker(round.banker)
        stakes = Stakes(self.totals, round.banker)
        for bet in round.bets:
            self.coins_of(bet.player)
            stakes.add(bet)
        if not self.stacks_left:
            raise RuleError("the deck is used up: it must be shuffled")
        dealt = set(self.dealt)
        for card in (card for stack in round.stacks for card in stack):
            if card in dealt:
                raise RuleError(f"{card} has already been dealt from this deck")
            dealt.add(card)
        due = self.due(round)
        if round.deltas != due:
            raise RuleError(f"wrong deltas: they are {list(due)}")

        at_stake = round.players
        for player, delta in zip(self.players, due, strict=True):
            self.totals[player] += delta
            if player in at_stake:
                self.played[player] += 1
        self.dealt, self.last = frozenset(dealt), round
        self.results = (*self.results, round.won)[-REMEMBERED_RESULTS:]
        self.rounds += 1

    def _check_banker(self, banker: int | None) -> None:
        if banker is None:
            return
        seated = self.last is not None and self.last.banker == banker
        if self.coins_of(banker) < (1 if seated else BANK_MINIMUM):
            raise RuleError(f"player {banker} has too few coins to bank")


def _rounds_played(rounds: object) -> int:
    """Return a stored count of rounds, or 0 if another program wrote something else there."""
    return rounds if type(rounds) is int and 0 <= rounds <= 10**15 else 0
