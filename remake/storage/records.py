"""Read a game's record, a file of JSON Lines, and check each event against the rules."""

from __future__ import annotations

import hashlib
import os
from collections.abc import Generator, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date
from itertools import pairwise
from pathlib import Path
from typing import Any, BinaryIO

import msgspec
from msgspec.structs import replace

from remake import ayafuda
from remake.ayafuda import End, Match
from remake.erzhang import Session
from remake.events import Event, Game, Opening, RuleError
from remake.nicknames import YOU, PlayerName
from remake.storage.files import cause, finish, printable
from remake.storage.formats import FIRST_FORMAT, GAMES, Seated, card_code, event_from, start_from
from remake.storage.lines import is_cut, numbered_lines, open_record, parse

LINES_PER_STEP = 20
MOST_SNAPSHOTS = 200  # which limits the memory that a long record needs


class RecordError(Exception):
    """A record cannot be read. The message is `FILE:LINE: cause`, and is safe to print."""

    def __init__(
        self, path: Path, line: int | None, cause: str, record: Record | None = None
    ) -> None:
        self.record = record  # what came before the damaged line, if anything did
        self.path, self.line, self.cause = path, line, printable(cause[:300])
        super().__init__(f"{printable(path)}{f':{line}' if line else ''}: {self.cause}")


@dataclass
class Record:
    """A recorded game: its first line, its events, and the state that they lead to."""

    path: Path
    start: Opening
    game: Game  # the state after the last event
    events: list[Any] = field(default_factory=list)  # all but `start` and the seatings
    lines: list[int] = field(default_factory=list)  # each event's line in the file
    cut_line: int | None = None  # a last line that a crash cut short, and that was dropped
    cut_bytes: int = 0
    helped: set[str] = field(default_factory=set)  # "hint", "take_back" or "looked"
    auto: set[int] = field(default_factory=set)  # positions of a computer's moves for a person
    seatings: dict[int, list[Seated]] = field(default_factory=dict)  # by position in `events`
    last_line: int = 1
    round_starts: list[int] = field(default_factory=list)  # just after each round's first event
    # The state at every `stride`th position, so that the viewer can jump anywhere at once.
    snapshots: list[Game] = field(default_factory=list, compare=False, repr=False)
    stride: int = 64

    @property
    def you(self) -> int:
        """Return the number of the player whose copy of the record this is."""
        you = self.start.you
        return you if type(you) is int and 0 <= you < len(self.game.totals) else 0

    def names(self, position: int | None = None) -> list[str]:
        """Return every player's name after `position` events, or by default at the end."""
        names = list(self.game.names if isinstance(self.game, Session) else self.start.players)
        for before, lines in self.seatings.items():
            if position is None or before <= position:
                for line in lines:
                    names[line.seat] = line.name
        return names

    def person_at(self, seat: int, nickname: str | None = None) -> str | None:
        """Return the name of the person whom a review of this seat rates, or None if there is none.

        If several people sat there, it is the record's owner, or else the last of them. Old records
        name no owner, so `nickname` is taken as the owner's.
        """
        people = [name for name in self._sitters(seat).values() if name is not None]
        owner = self.start.owner or nickname
        return owner if seat == self.you and owner in people else next(reversed(people), None)

    def unrated(self, seat: int, nickname: str | None = None) -> set[int]:
        """Return the indices of the events that a review of this seat leaves out.

        These are a computer's moves for a person, the events while the rated person did not have
        the seat, and the events that Play from Here copied from another record.
        """
        person, sitters = self.person_at(seat, nickname), self._sitters(seat)
        unrated = self.auto | set(range(self.taken_over_at if seat == self.you else 0))
        for since, until in pairwise([*sitters, len(self.events)]):
            if sitters[since] != person:
                unrated.update(range(since, until))
        return unrated

    def _sitters(self, seat: int) -> dict[int, str | None]:
        """Return who took the seat, by event index: a person's name, or None for a computer."""
        levels = getattr(self.start, "levels", None)
        first = levels[seat : seat + 1] if isinstance(levels, list) else []
        sitters = {0: self.start.players[seat] if first in ([], ["person"]) else None}
        for position, lines in self.seatings.items():
            for line in lines:
                if line.seat == seat:
                    sitters[position] = line.name if line.level == "person" else None
        return sitters

    @property
    def origin(self) -> dict[str, object]:
        """Describes the record that this one was continued from, or is empty if there is none."""
        origin = getattr(self.start, "branched", None)
        return origin if isinstance(origin, dict) else {}

    @property
    def day(self) -> date | None:
        """The date of the daily deal that the record holds, or None for any other game."""
        with suppress(TypeError, ValueError):
            return date.fromisoformat(getattr(self.start, "daily", ""))
        return None

    @property
    def taken_over_at(self) -> int:
        """The number of events that Play from Here copied before the person took over, or 0."""
        position = self.origin.get("taken_over_at" if self.origin.get("take_back") else "events")
        return min(position, len(self.events)) if isinstance(position, int) else 0

    @property
    def identity(self) -> str:
        """Return a hash that is equal in all copies of a game, however many moves each holds."""
        opening = replace(self.start, format=FIRST_FORMAT, you=None, owner=None), *self.events[:1]
        text = msgspec.json.encode(opening, enc_hook=card_code, order="sorted")
        return hashlib.sha256(text).hexdigest()[:32]

    def add(self, event: Event, line: int | None = None, auto: bool = False) -> None:
        """Apply an event and add it to the record in memory, or raise `RuleError`."""
        line = line or max([self.last_line, *self.lines[-1:]]) + 1
        if isinstance(event, Seated):
            if not isinstance(self.game, Match) or self.game.finished:
                raise RuleError("no match is being played")
            if not self.game.between_rounds:
                raise RuleError("a seat changes hands only between rounds")
            self.seatings.setdefault(len(self.events), []).append(event)
        else:
            self._take_snapshot()
            self.game.push(event)
            if auto:
                self.auto.add(len(self.events))
            self.events.append(event)
            self.lines.append(line)
            if self.game.rounds > len(self.round_starts):
                self.round_starts.append(len(self.events))
        self.last_line = line

    def _take_snapshot(self) -> None:
        if len(self.events) == len(self.snapshots) * self.stride:
            if len(self.snapshots) == MOST_SNAPSHOTS:
                self.snapshots, self.stride = self.snapshots[::2], 2 * self.stride
            self.snapshots.append(self.game.copy())

    def game_at(self, position: int) -> Game:
        """Return the state after `position` events, as a copy that the caller may change."""
        if position >= len(self.events):
            return self.game.copy()
        game = self.snapshots[position // self.stride].copy()
        for event in self.events[position - position % self.stride : position]:
            game.push(event)
        return game

    def begin(self) -> Game:
        """Return a new game in the state before the first event."""
        return GAMES[self.start.game].begin(self.start)

    def branch(self, start: Opening, position: int) -> Record:
        """Return a record of the first `position` events, with `start` as its first line.

        The marks of help and of automatic moves are kept, and so is the match's number of laps.
        """
        if isinstance(self.game, Match) and isinstance(start, ayafuda.Start):
            start = replace(start, laps=self.game.laps)
        branch = Record(self.path, start, GAMES[start.game].begin(start), helped=set(self.helped))
        for index, event in enumerate(self.events[:position]):
            branch.add(event, auto=index in self.auto)
        return branch

    def to_write(self) -> Iterator[tuple[Event, bool]]:
        """Yield the event of each line to write, and whether a computer made it for a person."""
        yield self.start, False
        for position in range(len(self.events) + 1):
            yield from ((line, False) for line in self.seatings.get(position, ()))
            if position < len(self.events):
                yield self.events[position], position in self.auto


def seat_names(record: Record, position: int | None = None) -> list[PlayerName]:
    """Return the players' names and whether each is built in, at `position` or at the end."""
    levels = getattr(record.start, "levels", None)
    given = levels if isinstance(levels, list) else []
    people = (
        {seat for seat, level in enumerate(given) if level == "person"} if given else {record.you}
    )
    names = [
        PlayerName(name, seat not in people or (name == YOU and not record.start.shared))
        for seat, name in enumerate(record.start.players)
    ]
    for before, lines in record.seatings.items():
        if position is None or before <= position:
            for line in lines:
                names[line.seat] = PlayerName(line.name, line.level != "person")
    return names


def read_record(path: str | os.PathLike[str]) -> Record:
    """Read a whole record. Raise `RecordError` if it is unreadable or breaks the rules."""
    return finish(reading(Path(path)))


def read_opening(path: Path, file: BinaryIO | None = None) -> Record:
    """Read a record as far as its first event, which is enough for its identity."""
    return finish(reading(path, 1, file))


def reading(
    path: Path, events: int | None = None, file: BinaryIO | None = None
) -> Generator[None, None, Record]:
    """Read a record in small steps, or only its first `events` events. Raise `RecordError`.

    If `file` is given, it is read in place of the file at `path`, and is then closed.
    """
    record, number = None, None
    try:
        for count, (number, line) in enumerate(numbered_lines(file or open_record(path)), 1):
            if count % LINES_PER_STEP == 0 or not line:
                yield
            if not line:
                continue
            if record and is_cut(line):
                record.cut_line, record.cut_bytes = number, len(line)
                break
            fields = parse(line)
            if record is None:
                start = start_from(fields)
                record = Record(path, start, GAMES[start.game].begin(start), last_line=number)
                has_stray_laps = start.format == FIRST_FORMAT and fields.get("laps") == 1
            else:
                event = event_from(fields, start)
                if has_stray_laps and isinstance(event, End) and _ends_early(record.game):
                    raise ValueError('"laps" needs "format":2, but this record is of format 1')
                record.add(event, number, fields.get("auto") is True)
            if (helped := fields.get("helped")) and isinstance(helped, str):
                record.helped.add(helped)
            if len(record.events) == events:
                break
    except OSError as error:
        raise RecordError(path, None, cause(error)) from None
    except (ValueError, msgspec.ValidationError) as error:
        raise RecordError(path, number, str(error), record) from None
    if record is None:
        raise RecordError(path, 1, "the file is empty")
    return record


def _ends_early(game: Game) -> bool:
    return isinstance(game, Match) and not game.all_dealt
