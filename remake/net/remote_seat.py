"""The seat through which a scene sends commands to, and gets updates from, a game on a server."""

from collections.abc import Callable
from typing import Any, Generic, cast

from remake.ai.budget import Task
from remake.events import Message
from remake.net.client import Connection, Request
from remake.referee.messages import Back, Refused, Said, Update
from remake.referee.seat import View


class RemoteSeat(Generic[View]):
    """A seat at the table that `connection` has joined. The connection must already have a view."""

    can_wait = False

    def __init__(self, connection: Connection, hear: Callable[[Said], None] | None = None) -> None:
        """Use `connection`'s table. `hear`, if given, is called with each chat phrase said."""
        assert connection.view
        self._connection, self._hear = connection, hear
        self._unanswered: list[Request] = []
        connection.updates()  # discarded, since the first view already shows these events
        self.first_view = cast(
            View, connection.with_time_left(connection.view, connection.view_arrived_at)
        )

    @property
    def now(self) -> float:
        return self._connection.clock()

    def send(self, command: Message) -> None:
        view = self._connection.view
        if view and any(each.player == view.you and each.away for each in view.players):
            # `Back` reclaims the seat even if a computer has just moved and the command is stale.
            self._connection.send(Back())
        self._unanswered.append(self._connection.send(command))

    def news(self) -> list[Update[View] | Refused]:
        self._connection.poll()
        refusals = [Refused(request.why) for request in self._unanswered if request.why]
        self._unanswered = [request for request in self._unanswered if not request.done]
        updates = self._connection.updates()
        for event in (event for update in updates for event in update.events):
            if self._hear and isinstance(event, Said):
                self._hear(event)
        return [*updates, *refusals]

    def pass_time(self, seconds: float) -> None:
        pass  # the server keeps the time

    def tasks(self) -> list[Task[Any]]:
        return []
