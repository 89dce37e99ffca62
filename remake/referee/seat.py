"""A seat carries a scene's commands to its game, and brings back updates from an inbox."""

from collections.abc import Iterable
from typing import Any, Generic, Protocol, TypeVar

from remake.ai.budget import Task
from remake.events import Message, RefusedError
from remake.referee.messages import Refused, Update

Listener = TypeVar("Listener")
Event = TypeVar("Event")
View = TypeVar("View")


class Seat(Protocol[View]):
    """One player's link to a game, which may run in this process or on a server."""

    first_view: View  # the view when the seat was made, before any update
    can_wait: bool  # True if the game is local, and so can be paused or hurried

    @property
    def now(self) -> float:
        """The time on the table's clock, in seconds."""

    def send(self, command: Message) -> None:
        """Send a command, whose update or refusal is returned by a later call of `news`."""

    def news(self) -> list[Update[View] | Refused]:
        """Return the updates and refusals that have arrived since the last call."""

    def pass_time(self, seconds: float) -> None:
        """Advance a local game's clock. A game on a server ignores this."""

    def tasks(self) -> list[Task[Any]]:
        """Return the work that may use the time left over in this frame."""


class Referee(Protocol[View]):
    """What a local seat needs from the referee of either game."""

    def send(self, player: int, command: Any) -> None:
        """Carry out a command, or raise `RefusedError` and change nothing."""

    def tick(self) -> None:
        """Make the moves and phase changes that are due by the clock."""

    def tasks(self) -> list[Task[Any]]:
        """Return the computer players' unfinished thinking, to be run in a frame's spare time."""

    def view(self, player: int) -> View: ...

    def update(self, player: int) -> Update[View] | None:
        """Return the events that this player has not been sent yet, or None if there are none."""


class ManualClock:
    """A clock that advances only when its `now` is changed."""

    def __init__(self) -> None:
        self.now = 0.0

    def __call__(self) -> float:
        return self.now


class LocalSeat(Generic[View]):
    """A player's link to a game whose referee runs in this process, on the same `clock`."""

    can_wait = True

    def __init__(self, referee: Referee[View], player: int, clock: ManualClock) -> None:
        self._referee, self._player, self._clock = referee, player, clock
        self._news: list[Update[View] | Refused] = []
        referee.update(player)  # discarded, since the first view already shows these events
        self.first_view = referee.view(player)

    @property
    def now(self) -> float:
        return self._clock.now

    def send(self, command: Message) -> None:
        try:
            self._referee.send(self._player, command)
        except RefusedError as refusal:
            self._news.append(Refused(refusal.why))
        self._collect()

    def news(self) -> list[Update[View] | Refused]:
        news, self._news = self._news, []
        return news

    def pass_time(self, seconds: float) -> None:
        self._clock.now += seconds
        self._referee.tick()
        self._collect()

    def tasks(self) -> list[Task[Any]]:
        return self._referee.tasks()

    def _collect(self) -> None:
        if update := self._referee.update(self._player):
            self._news.append(update)


class Inboxes(dict[Listener, list[Event]]):
    """Holds a list of unsent events for each listener, such as a seat or a connected person."""

    def open(self, listener: Listener) -> None:
        self[listener] = []

    def tell(self, listener: Listener, events: Iterable[Event]) -> None:
        """Add events to a listener's inbox, or discard them if the listener has none."""
        if listener in self:
            self[listener].extend(events)

    def tell_all(self, *events: Event) -> None:
        for inbox in self.values():
            inbox.extend(events)

    def take(self, listener: Listener) -> list[Event]:
        """Empty a listener's inbox, and return the events that were in it."""
        events, self[listener] = self[listener], []
        return events
