"""Records: JSON Lines, checked against the rules as they are read."""

from __future__ import annotations

import hashlib
import os
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace

from remake import ayafuda
from remake.ayafuda import End, Match
from remake.erzhang import Session
from remake.events import FORMAT, Event, Game, Opening, RuleError
from remake.storage.files import cause, printable
from remake.storage.formats import GAMES, Seated, card_code, event_from, least_format, start_from
from remake.storage.lines import is_cut, numbered_lines, parse

LINES_A_SLICE = 20


class RecordError(Exception):
    """A record that cannot be read. As text it is `FILE:LINE: cause`, safe for a terminal."""

    def __init__(self, path: Path, line: int | None, cause: str) -> None:
        self.path, self.line, self.cause = path, line, printable(cause[:300])
        super().__init__(f"{printable(path)}{f':{line}' if line else ''}: {self.cause}")


@dataclass
class Record:
    path: Path
    start: Opening
    game: Game  # as it stands after the last event
    events: list[Any] = field(default_factory=list)  # those that the rules know
    lines: list[int] = field(default_factory=list)  # each event's line in the file
    cut_line: int | None = None  # a last line that a crash cut short, and that was dropped
    cut_bytes: int = 0
    helped: set[str] = field(default_factory=set)  # "hint", "take_back" or "looked"
    auto: set[int] = field(default_factory=set)  # which events a computer made for a person
    seatings: dict[int, list[Seated]] = field(default_factory=dict)  # by the events before them
    last_line: int = 1

    @property
    def you(self) -> int:
        """The player whose copy this is."""
        you = self.start.you
        return you if type(you) is int and 0 <= you < len(self.game.totals) else 0

    def names(self, position: int | None = None) -> list[str]:
        """Of every player, after that many events or else at the end."""
        names = list(self.game.names if isinstance(self.game, Session) else self.start.players)
        for before, lines in self.seatings.items():
            if position is None or before <= position:
                for line in lines:
                    names[line.seat] = line.name
        return names

    def unrated(self, seat: int) -> set[int]:
        """The events that a review of this seat leaves out: `auto` moves, and if a person ever
        sat there, all those from while a computer player did."""
        levels = getattr(self.start, "levels", None)
        first = levels[seat : seat + 1] if isinstance(levels, list) else []
        held = {0: first in ([], ["person"])}  # by a person, from each position on
        for position, lines in self.seatings.items():
            for line in lines:
                if line.seat == seat:
                    held[position] = line.level == "person"
        stays = pairwise([*held, len(self.events)]) if any(held.values()) else ()
        return self.auto.union(*(range(since, until) for since, until in stays if not held[since]))

    @property
    def identity(self) -> str:
        """The same in every copy of a game, however it was saved and however far it goes."""
        opening = replace(self.start, format=FORMAT, you=None), *self.events[:1]
        text = msgspec.json.encode(opening, enc_hook=card_code, order="sorted")
        return hashlib.sha256(text).hexdigest()[:32]

    def add(self, event: Any, line: int | None = None, auto: bool = False) -> None:
        """Raises `RuleError`."""
        line = line or max([self.last_line, *self.lines[-1:]]) + 1
        if isinstance(event, Seated):
            if not isinstance(self.game, Match) or self.game.finished:
                raise RuleError("no match is being played")
            if not self.game.between_rounds:
                raise RuleError("a seat changes hands only between rounds")
            self.seatings.setdefault(len(self.events), []).append(event)
        else:
            self.game.push(event)
            if auto:
                self.auto.add(len(self.events))
            self.events.append(event)
            self.lines.append(line)
        self.last_line = line

    def begin(self) -> Game:
        """The game as it stood before the first event."""
        return GAMES[self.start.game].begin(self.start)

    def branch(self, start: Opening, position: int) -> Record:
        """The first `position` events under another `start`, with their marks.

        The new `start` says who sits where, and the match stays as long as it was.
        """
        if isinstance(self.game, Match) and isinstance(start, ayafuda.Start):
            start = replace(start, laps=self.game.laps)
        twin = Record(self.path, start, GAMES[start.game].begin(start), helped=set(self.helped))
        for index, event in enumerate(self.events[:position]):
            twin.add(event, auto=index in self.auto)
        return twin

    def to_write(self) -> Iterator[tuple[Event, bool]]:
        """Each line's event, and whether it is `auto`, in the oldest format that holds them."""
        seated = [line for lines in self.seatings.values() for line in lines]
        yield replace(self.start, format=least_format([self.start, *self.events, *seated])), False
        for position in range(len(self.events) + 1):
            yield from ((line, False) for line in self.seatings.get(position, ()))
            if position < len(self.events):
                yield self.events[position], position in self.auto


def read_record(path: str | os.PathLike[str]) -> Record:
    """Raises `RecordError` for anything but a record that keeps the rules."""
    *_, record = reading(Path(path))
    return record


def reading(path: Path) -> Iterator[Record]:
    """`read_record`, a slice at a time: yields the record as it grows."""
    record, number = None, None
    try:
        for count, (number, line) in enumerate(numbered_lines(path)):
            if record and is_cut(line):
                record.cut_line, record.cut_bytes = number, len(line)
                break
            fields = parse(line)
            if record is None:
                start = start_from(fields)
                record = Record(path, start, GAMES[start.game].begin(start), last_line=number)
                short = start.format == FORMAT and fields.get("laps") == 1
            else:
                event = event_from(fields, start)
                if short and isinstance(event, End) and _ends_early(record.game):
                    raise ValueError('"laps" needs "format":2, but this record is of format 1')
                record.add(event, number, fields.get("auto") is True)
            if (helped := fields.get("helped")) and isinstance(helped, str):
                record.helped.add(helped)
            if count % LINES_A_SLICE == 0:
                yield record
    except OSError as error:
        raise RecordError(path, None, cause(error)) from None
    except (ValueError, msgspec.ValidationError) as error:
        raise RecordError(path, number, str(error)) from None
    if record is None:
        raise RecordError(path, 1, "the file is empty")
    yield record


def _ends_early(game: Game) -> bool:
    return isinstance(game, Match) and not game.all_dealt
