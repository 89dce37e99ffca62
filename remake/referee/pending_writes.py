"""The changes that a shared table asks its server to store, and how record lines are read back."""

import secrets
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import msgspec

from remake.events import Event
from remake.storage.formats import NEWEST_FORMAT, encode, encode_noted, event_from, start_from
from remake.storage.recorder import heading


class RecordReader(NamedTuple):
    """A person who may download one of a table's records, and their player number in it."""

    part: int  # which of the table's records; each Ayafuda match has its own
    person: int
    player: int


@dataclass
class PendingWrites:
    """The changes that the server must store in one transaction before it tells any player."""

    lines: list[tuple[int, bytes]] = field(default_factory=list)  # each with its record's number
    readers: list[RecordReader] = field(default_factory=list)
    copies: list[RecordReader] = field(default_factory=list)  # whose match or visit has ended
    belongings: dict[int, bytes] = field(default_factory=dict)  # by person
    names: dict[int, str] = field(default_factory=dict)  # new nicknames, by person
    left: list[int] = field(default_factory=list)  # the people who have left or been removed
    removed: list[int] = field(default_factory=list)  # those of them whom the host has removed
    state_changed: bool = False

    def write(self, part: int, event: Event, auto: bool = False) -> None:
        """Queue an event for record number `part`. `auto` marks a computer's move for a person."""
        text = encode_noted(event, auto) if auto else encode(event)
        self.lines.append((part, text.rstrip()))


def shared_heading() -> dict[str, Any]:
    """Return the fields for the first line of a shared table's record.

    They hold a random id and not the table's code, which would let any reader of the record join.
    """
    return heading(None) | {"shared": secrets.token_hex(8)}


def read_lines(lines: list[bytes]) -> Iterator[Any]:
    """Decode a record's stored lines, yielding its start and then its events."""
    start = start_from(msgspec.json.decode(lines[0]) | {"format": NEWEST_FORMAT})
    yield start
    for line in lines[1:]:
        yield event_from(msgspec.json.decode(line), start)
