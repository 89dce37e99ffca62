"""A seat: all that a live table holds of its game."""

from typing import Any, Generic, Protocol, TypeVar

from remake.ai.budget import Task
from remake.events import RefusedError
from remake.referee.messages import Message, Refused, Update

View = TypeVar("View")


class Referee(Protocol[View]):
    def send(self, player: int, command: Any) -> None:
        """Carry out a command, or raise `RefusedError` and change nothing."""

    def tick(self) -> None:
        """Do whatever the clock says is due."""

    def tasks(self) -> list[Task[Any]]:
        """Thinking that spare time would improve. The game goes on without any."""

    def view(self, player: int) -> View: ...

    def update(self, player: int) -> Update[View] | None:
        """What this player has not been told yet, if anything."""


class Seat(Protocol[View]):
    first_view: View  # the table before any update
    can_wait: bool  # only a referee that is ours alone can be paused or hurried

    @property
    def now(self) -> float:
        """The table's time, in seconds."""

    def send(self, command: Message) -> None:
        """The answer comes with the news."""

    def news(self) -> list[Update[View] | Refused]: ...

    def pass_time(self, seconds: float) -> None:
        """Where the game can wait, its time passes only here."""

    def tasks(self) -> list[Task[Any]]:
        """Work for what is left of the frame."""


class ManualClock:
    """A clock that runs only when it is told to."""

    def __init__(self) -> None:
        self.now = 0.0

    def __call__(self) -> float:
        return self.now


class LocalSeat(Generic[View]):
    """At a referee in this process, which was given `clock`."""

    can_wait = True

    def __init__(self, referee: Referee[View], player: int, clock: ManualClock) -> None:
        self._referee, self._player, self._clock = referee, player, clock
        self._news: list[Update[View] | Refused] = []
        referee.update(player)  # the first view has all that came before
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
