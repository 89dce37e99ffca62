"""What a shared table is given, and what it leaves to be stored."""

import secrets
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import msgspec

from remake.events import Event
from remake.storage.formats import encode, encode_noted, event_from, least_format, start_from
from remake.storage.recorder import heading


class Terms(NamedTuple):
    """The waits are in seconds."""

    pace: float = 1  # multiplies the computer players' pauses and the showing of a round
    stand_in: float = 10  # of being away, before a computer player takes over
    next_deal: float = 15
    new_host: float = 30  # of the host's being away
    drawer: float = 5  # at least, to play or keep a drawn card
    most_people: int = 50


class Guest(NamedTuple):
    person: int  # the server's number for their token
    name: str
    portrait: str | None
    purse: bytes | None  # as a table last left it in its books


class Line(NamedTuple):
    part: int  # which of the table's records
    format: int  # the oldest that can hold it
    text: bytes


class Reader(NamedTuple):
    """Somebody who may now have a record, and their number in it."""

    part: int
    person: int
    player: int


@dataclass
class PendingWrites:
    """All of it is to be stored at once, and before anybody hears of it."""

    lines: list[Line] = field(default_factory=list)
    readers: list[Reader] = field(default_factory=list)
    purses: dict[int, bytes] = field(default_factory=dict)  # by person
    removed: list[int] = field(default_factory=list)  # persons
    changed: bool = False  # the table's `state`

    def write(self, part: int, event: Event, auto: bool = False) -> None:
        text = encode_noted(event, auto) if auto else encode(event)
        self.lines.append(Line(part, least_format([event]), text.rstrip()))


def shared_heading() -> dict[str, Any]:
    """Not the table's code, which would let in whoever is shown the record."""
    return heading(None) | {"shared": secrets.token_hex(8)}


def read_lines(lines: list[bytes]) -> Iterator[Any]:
    """The start, and then the events."""
    start = start_from(msgspec.json.decode(lines[0]) | {"format": 2})
    yield start
    for line in lines[1:]:
        yield event_from(msgspec.json.decode(line), start)
