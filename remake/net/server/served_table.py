"""One table on the server: its referee, its clock and timers, and the updates to its people."""

import asyncio
import math
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Protocol

from remake.net.messages import TableUpdate
from remake.net.server.ledger import Copy
from remake.net.server.limits import Bucket, Limits
from remake.referee.messages import to_json
from remake.referee.shared_table import SharedTable


class Wire(Protocol):
    """A connection. No call waits."""

    address: str

    def put(self, *texts: bytes) -> None: ...

    def hang_up(self) -> None: ...


@dataclass(eq=False, slots=True)
class Caller:
    """A person who is connected."""

    wire: Wire
    person: int
    name: str
    portrait: str | None
    last_id: int
    bucket: Bucket
    copy: Copy | None = None  # the record that they are fetching


class Stopwatch:
    def __init__(self) -> None:
        self._before = 0.0
        self._since: float | None = None

    def __call__(self) -> float:
        return self._before + (0 if self._since is None else time.monotonic() - self._since)

    def run(self, running: bool) -> None:
        if running != (self._since is not None):
            self._before, self._since = self(), time.monotonic() if running else None


class ServedTable:
    """Its time stands still while nobody is connected."""

    def __init__(
        self, code: str, referee: SharedTable[Any], clock: Stopwatch, limits: Limits
    ) -> None:
        self.code, self.referee, self.clock = code, referee, clock
        self.callers: dict[int, Caller] = {}
        self._limits = limits
        self._loop = asyncio.get_running_loop()
        self._timer: asyncio.TimerHandle | None = None
        self._gathering: asyncio.TimerHandle | None = None
        self._last_told = -math.inf

    def update_for(self, person: int) -> bytes:
        referee = self.referee
        return to_json(TableUpdate(self.code, referee.heard(person), referee.view(person)))

    def tell_all(self) -> None:
        """At once, or if they have only just been told, together with whatever follows."""
        if self._gathering is None and any(map(self.referee.has_news, self.callers)):
            moment = self._last_told + self._limits.gathering
            if moment > self._loop.time():
                self._gathering = self._loop.call_at(moment, self._tell_now)
            else:
                self._tell_now()

    def wake(self, callback: Callable[["ServedTable"], None], at_least: float = 0) -> None:
        """Call back no later than the referee has work, or when it is time to close."""
        self.clock.run(bool(self.callers))
        wait = self.referee.due - self.clock() if self.callers else self._limits.standing_still
        moment = self._loop.time() + max(wait, at_least)
        if self._timer and self.callers and self._timer.when() <= moment:
            return  # to look too soon costs less than a new timer for every move

        def ring() -> None:
            self._timer = None
            callback(self)

        if self._timer:
            self._timer.cancel()
        self._timer = self._loop.call_at(moment, ring) if moment < math.inf else None

    def halt(self) -> None:
        self.clock.run(False)
        for timer in self._timer, self._gathering:
            if timer:
                timer.cancel()
        self._timer = self._gathering = None

    def _tell_now(self) -> None:
        self._gathering, self._last_told = None, self._loop.time()
        for person, caller in self.callers.items():
            if self.referee.has_news(person):
                caller.wire.put(self.update_for(person))
