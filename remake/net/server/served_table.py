"""One table on the server, with its connections, its timers and the updates that it sends."""

import asyncio
import math
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Protocol

from msgspec import Raw
from msgspec.structs import replace

from remake.ayafuda import Card
from remake.ayafuda.view import Sighting
from remake.net.changes import changes_between
from remake.net.protocol import TableUpdate
from remake.net.server.ledger import RecordCopy
from remake.net.server.limits import Limits, TokenBucket
from remake.referee.ayafuda.view import MatchView
from remake.referee.erzhang.view import RoomView
from remake.referee.factory import AnyTable
from remake.referee.messages import to_json


class Channel(Protocol):
    """A connection to a client, whose methods never block."""

    address: str
    own_address: str  # where the client reached the server, in the form of `Link.server`

    def send_now(self, *texts: bytes) -> None: ...

    def disconnect(self) -> None: ...


@dataclass(eq=False, slots=True)
class Caller:
    """A person who is connected to the server."""

    channel: Channel
    person: int
    name: str
    portrait: str | None
    last_id: int
    bucket: TokenBucket
    copy: RecordCopy | None = None  # the record that they are fetching
    takes_changes: bool = False
    room_view: RoomView | None = None  # the last view sent to them, if `takes_changes`


class Stopwatch:
    """A clock that counts only the time during which it is running."""

    def __init__(self) -> None:
        self._before = 0.0
        self._since: float | None = None

    def __call__(self) -> float:
        return self._before + (0 if self._since is None else time.monotonic() - self._since)

    def run(self, running: bool) -> None:
        if running != (self._since is not None):
            self._before = self()
            self._since = time.monotonic() if running else None


class ServedTable:
    """A table with its connected people. Its clock stops while nobody is connected."""

    def __init__(self, code: str, shared: AnyTable, clock: Stopwatch, limits: Limits) -> None:
        self.code, self.shared, self.clock = code, shared, clock
        self.callers: dict[int, Caller] = {}
        self._limits = limits
        self._loop = asyncio.get_running_loop()
        self._timer: asyncio.TimerHandle | None = None
        self._batch_timer: asyncio.TimerHandle | None = None
        self._last_sent = -math.inf

    def update_for(self, caller: Caller) -> bytes:
        """Return a client's next update. It must be sent, since later ones build on it."""
        events, view = self.shared.take_events(caller.person), self.shared.view(caller.person)
        if isinstance(view, MatchView):  # sent whole: it is so small that comparing would cost more
            hand, last_moves = [*map(_encoded, view.hand)], [*map(_encoded, view.last_moves)]
            view = replace(view, hand=hand, last_moves=last_moves)
        elif caller.takes_changes:
            before, caller.room_view = caller.room_view, view
            if before:
                changes = changes_between(before, view)
                return to_json(TableUpdate(self.code, events, changes=changes))
        return to_json(TableUpdate(self.code, events, view))

    def send_updates(self) -> None:
        """Send everybody their new events, after a short wait if an update has just gone out."""
        if self._batch_timer is None and any(map(self.shared.has_news, self.callers)):
            moment = self._last_sent + self._limits.gathering
            if moment > self._loop.time():
                self._batch_timer = self._loop.call_at(moment, self._send_batch)
            else:
                self._send_batch()

    def set_timer(self, callback: Callable[["ServedTable"], None], at_least: float = 0) -> None:
        """Set the timer for when the table next has work, or for when an idle table closes."""
        self.clock.run(bool(self.callers))
        wait = self.shared.due - self.clock() if self.callers else self._limits.close_idle_after
        moment = self._loop.time() + max(wait, at_least)
        if self._timer and self.callers and self._timer.when() <= moment:
            return  # waking too early costs less than a new timer for every move

        def fire() -> None:
            self._timer = None
            callback(self)

        if self._timer:
            self._timer.cancel()
        self._timer = self._loop.call_at(moment, fire) if moment < math.inf else None

    def halt(self) -> None:
        self.clock.run(False)
        for timer in self._timer, self._batch_timer:
            if timer:
                timer.cancel()
        self._timer = self._batch_timer = None

    def _send_batch(self) -> None:
        self._batch_timer, self._last_sent = None, self._loop.time()
        for person, caller in self.callers.items():
            if self.shared.has_news(person):
                caller.channel.send_now(self.update_for(caller))


@cache
def _encoded(value: Card | Sighting) -> Raw:
    """Return a card or a move as JSON. It is cached, since the encoder is slow with cards."""
    return Raw(to_json(value))
