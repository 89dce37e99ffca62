"""Keeps, for each listener at a table, the events that have not been sent to it yet."""

from collections.abc import Iterable
from typing import TypeVar

Listener = TypeVar("Listener")
Event = TypeVar("Event")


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
