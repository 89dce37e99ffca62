"""An Erzhang room on a server, which several people join and leave."""

from collections.abc import Callable
from secrets import SystemRandom

from remake.erzhang.bets import Stakes
from remake.erzhang.commands import BankLost, Phase
from remake.erzhang.events import Coins, Join, Leave, Start
from remake.erzhang.room import HOUSE_THROWS_AFTER, Room


class DropInRoom(Room):
    """A room that does not wait for `absent` players, and whose shuffles cannot be predicted."""

    def __init__(self, start: Start, clock: Callable[[], float], pace: float) -> None:
        super().__init__(start, clock, None)
        self.pace = pace
        self.absent: set[int] = set()
        self._random = SystemRandom()
        self._resuming = False

    def reopen(self) -> None:
        """Open a restored room with a new deck. Nobody in the queue takes the bank this round."""
        self._resuming = True
        self.open()
        self._resuming = False

    def join(self, name: str, coins: int, played: int) -> int:
        """Add a new player to the session, and return their number."""
        self._record(Join(len(self.coins), name, coins, played or None))
        return len(self.coins) - 1

    def set_coins(self, player: int, coins: int, reason: str) -> None:
        if delta := coins - self.coins[player]:
            self._record(Coins(player, delta, reason))

    def withdraw(self, player: int) -> None:
        if player in self.queue:
            self.queue.remove(player)

    def has_stake(self, player: int) -> bool:
        """Return True if the player has coins at stake in this round, by betting or as banker."""
        return bool(self.stakes.total if player == self.banker else self.stakes.of(player))

    def leave(self, player: int) -> None:
        """Remove a player. The caller must first check that `has_stake` is False for them."""
        del self.items[player]
        self._last_bets.pop(player, None)
        for players in self.present, self.ready, self.absent:
            players.discard(player)
        if player == self.banker:
            self._remove_absent_banker()
        self._record(Leave(player))

    def close_betting(self) -> None:
        if self.phase is Phase.BETTING:
            self._close_betting()

    def settle(self) -> None:
        """Throw the dice and settle the round at once, if any bet has been placed."""
        if self.stakes.bets:
            self._throw()

    def go_on_without_banker(self) -> None:
        """If the banker is absent, throw the dice for them soon or take the bank from them."""
        if self.banker in self.absent and self.phase is Phase.THROWING:
            self._deadline = min(self._deadline, self._clock() + HOUSE_THROWS_AFTER * self.pace)
        elif self.banker in self.absent and self.phase is Phase.YIELDING:
            self._remove_absent_banker()

    def _remove_absent_banker(self) -> None:
        assert self.banker is not None
        self._news.append(BankLost(self.banker, "away"))
        self.banker, self.stakes = None, Stakes(self.coins, None)
        if self.phase is Phase.YIELDING:
            self._begin_round()

    def _next_applicant(self) -> int | None:
        """Return the first player queuing for the bank who is not absent, or None."""
        present = (player for player in self.queue if player not in self.absent)
        return None if self._resuming else next(present, None)

    def _begin_round(self) -> None:
        super()._begin_round()
        if self.banker is not None:
            self.ready.add(self.banker)

    def _close_betting(self) -> None:
        super()._close_betting()
        self.go_on_without_banker()

    def _throw(self) -> None:
        # Merge the bets, or those of fifty people could exceed the length of a record's line.
        self.stakes.bets = self.stakes.summed()
        super()._throw()

    def _after_showing(self) -> None:
        if self.banker in self.absent:
            self._remove_absent_banker()
        super()._after_showing()

    def _begin(self, phase: Phase, seconds: float | None = None) -> None:
        super()._begin(phase, phase.seconds * self.pace if phase is Phase.SHOWING else seconds)
