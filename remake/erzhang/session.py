"""The state of an Erzhang session: each player's coins and the cards dealt, changed by events."""

from __future__ import annotations

import copy

from remake.erzhang.bets import BANK_MINIMUM, Area, Bet, Stakes, is_whole
from remake.erzhang.cards import DECK, Card
from remake.erzhang.events import SIDES, Coins, Join, Leave, Round, SessionEvent, Shuffle, Start
from remake.erzhang.hands import check
from remake.events import RuleError

REMEMBERED_RESULTS = 16
_AREAS = tuple(Area)


class Session:
    finished = False  # a room has no last round

    def __init__(self, start: Start) -> None:
        if not isinstance(start, Start):
            raise RuleError(f"{start!r} is not the start of a session")
        if len(start.coins) != len(start.players):
            raise RuleError(f"{len(start.players)} players, but coins for {len(start.coins)}")
        if not all(map(is_whole, start.coins)):
            raise RuleError("coins are whole numbers, from zero up")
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
        if not is_whole(player, 0, len(self.totals) - 1):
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
        if not (is_whole(change.delta, -(10**15)) and isinstance(change.reason, str)):
            raise RuleError("coins change by a whole number, for a reason in words")
        if coins + change.delta < 0:
            raise RuleError(f"player {change.player} has only {coins} coins")
        self.totals[change.player] += change.delta

    def _join(self, join: Join) -> None:
        if not is_whole(join.player, len(self.totals), len(self.totals)):
            raise RuleError(f"the next player's number is {len(self.totals)}, not {join.player!r}")
        if not (is_whole(join.coins) and isinstance(join.name, str)):
            raise RuleError("a player joins with a name and a whole number of coins")
        self.names.append(join.name)
        self.totals.append(join.coins)
        self.played.append(_rounds_played(join.played))
        self.players += (join.player,)

    def _settle(self, round: Round) -> None:
        _check_shape(round)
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
        if round.deltas != due or not all(type(delta) is int for delta in round.deltas):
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
    return rounds if isinstance(rounds, int) and is_whole(rounds) else 0


def _check_shape(round: Round) -> None:
    """Check the types and ranges in a `Round`, which a program may have built by hand."""
    if not all(isinstance(part, tuple | list) for part in (round.bets, round.dice, round.stacks)):
        raise RuleError("a round's bets, dice and stacks are tuples")
    if len(round.dice) != 2 or not all(is_whole(die, 1, 6) for die in round.dice):
        raise RuleError(f"two dice cannot show {round.dice!r}")
    if len(round.stacks) != len(SIDES):
        raise RuleError(f"a round takes {len(SIDES)} stacks, not {len(round.stacks)}")
    for stack in round.stacks:
        check(stack)
    for bet in round.bets:
        if not (isinstance(bet, Bet) and bet.area in _AREAS and is_whole(bet.amount, 1)):
            raise RuleError(f"{bet!r} is no bet")
