"""A room where several people come and go."""

from collections.abc import Callable, Iterable
from secrets import SystemRandom

from remake.erzhang.bets import Stakes
from remake.erzhang.commands import BankLost, Phase
from remake.erzhang.events import Join, Leave, Start
from remake.erzhang.room import HOUSE_THROWS_AFTER, Room


class SharedRoom(Room):
    """Nobody waits for the `absent`, and nothing that is dealt says what will be."""

    def __init__(self, start: Start, clock: Callable[[], float], pace: float) -> None:
        super().__init__(start, clock, None)
        self.pace = pace
        self.absent: set[int] = set()
        self._random = SystemRandom()
        self._resuming = False

    def resume(self, banker: int | None, rounds_banked: int, queue: Iterable[int]) -> None:
        """Open with a new deck, and with the bank and its queue as they were."""
        self.banker = banker if banker is not None and self.coins[banker] else None
        self.rounds_banked, self.queue, self._resuming = rounds_banked, list(queue), True
        self.open()
        self._resuming = False

    def join(self, name: str, coins: int, played: int) -> int:
        """Gives the new player's number."""
        self._record(Join(len(self.coins), name, coins, played or None))
        return len(self.coins) - 1

    def withdraw(self, player: int) -> None:
        if player in self.queue:
            self.queue.remove(player)

    def has_part(self, player: int) -> bool:
        """Whether the next throw can change their coins."""
        return bool(self.stakes.total if player == self.banker else self.stakes.of(player))

    def leave(self, player: int) -> None:
        """Only a player who has no part in the round."""
        del self.items[player]
        self._last_bets.pop(player, None)
        for players in self.present, self.ready, self.absent:
            players.discard(player)
        if player == self.banker:
            self._put_banker_out()
        self._record(Leave(player))

    def close_betting(self) -> None:
        if self.phase is Phase.BETTING:
            self._close_betting()

    def settle(self) -> None:
        """Throw now, if there are stakes."""
        if self.stakes.bets:
            self._throw()

    def go_on_without_banker(self) -> None:
        """If they are absent."""
        if self.banker in self.absent and self.phase is Phase.THROWING:
            self._deadline = min(self._deadline, self._clock() + HOUSE_THROWS_AFTER * self.pace)
        elif self.banker in self.absent and self.phase is Phase.YIELDING:
            self._put_banker_out()

    def _put_banker_out(self) -> None:
        assert self.banker is not None
        self._news.append(BankLost(self.banker, "away"))
        self.banker, self.stakes = None, Stakes(self.coins, None)
        if self.phase is Phase.YIELDING:
            self._begin_round()

    def _next_applicant(self) -> int | None:
        """Whoever is absent keeps their place in the queue."""
        there = (player for player in self.queue if player not in self.absent)
        return None if self._resuming else next(there, None)

    def _begin_round(self) -> None:
        super()._begin_round()
        if self.banker is not None:
            self.ready.add(self.banker)

    def _close_betting(self) -> None:
        super()._close_betting()
        self.go_on_without_banker()

    def _throw(self) -> None:
        self.stakes.bets = self.stakes.summed()  # fifty people's clicks would not fit in a line
        super()._throw()

    def _after_showing(self) -> None:
        if self.banker in self.absent:
            self._put_banker_out()
        super()._after_showing()

    def _begin(self, phase: Phase, seconds: float | None = None) -> None:
        super()._begin(phase, phase.seconds * self.pace if phase is Phase.SHOWING else seconds)
