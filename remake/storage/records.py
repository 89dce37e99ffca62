"""Read and write records: JSON Lines, checked against the rules as they are read."""

from __future__ import annotations

import hashlib
import os
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple, get_args

import msgspec
from msgspec.structs import replace

from remake import ayafuda, erzhang
from remake.ayafuda.events import MatchEvent
from remake.erzhang.events import SessionEvent
from remake.events import FORMAT, Event, Game, Opening
from remake.storage.files import cause, printable

LARGEST_FILE = 64 * 2**20
LONGEST_LINE = 64 * 2**10
LINES_A_SLICE = 20


class Rules(NamedTuple):
    start: type[Opening]
    events: Any
    begin: Callable[[Any], Game]


GAMES = {
    "ayafuda": Rules(ayafuda.Start, MatchEvent, lambda start: ayafuda.Match()),
    "erzhang": Rules(erzhang.Start, SessionEvent, erzhang.Session),
}
_EVENT_TYPES = {
    game: {kind.__struct_config__.tag: kind for kind in get_args(rules.events)}
    for game, rules in GAMES.items()
}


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
    events: list[Any] = field(default_factory=list)  # all but the start
    lines: list[int] = field(default_factory=list)  # each event's line in the file
    cut_line: int | None = None  # a last line that a crash cut short, and that was dropped
    cut_bytes: int = 0
    helped: set[str] = field(default_factory=set)  # "hint", "take_back" or "looked"
    auto: set[int] = field(default_factory=set)  # which events a computer made for a person

    @property
    def you(self) -> int:
        """The player whose copy this is."""
        you = self.start.you
        return you if type(you) is int and 0 <= you < len(self.game.totals) else 0

    @property
    def identity(self) -> str:
        """The same in every copy of a game, however it was saved and however far it goes."""
        opening = replace(self.start, format=FORMAT, you=None), *self.events[:1]
        text = msgspec.json.encode(opening, enc_hook=_code, order="sorted")
        return hashlib.sha256(text).hexdigest()[:32]

    def add(self, event: Any, line: int | None = None, auto: bool = False) -> None:
        """Raises `RuleError`."""
        self.game.push(event)
        if auto:
            self.auto.add(len(self.events))
        self.events.append(event)
        self.lines.append(line or (self.lines[-1] if self.lines else 1) + 1)

    def begin(self) -> Game:
        """The game as it stood before the first event."""
        return GAMES[self.start.game].begin(self.start)

    def branch(self, start: Opening, position: int) -> Record:
        """The first `position` events under another `start`, with their marks."""
        twin = Record(self.path, start, GAMES[start.game].begin(start), helped=set(self.helped))
        for index, event in enumerate(self.events[:position]):
            twin.add(event, auto=index in self.auto)
        return twin


def encode(event: Event) -> bytes:
    return msgspec.json.encode(event, enc_hook=_code) + b"\n"


def encode_noted(event: Event, auto: bool = False, helped: str | None = None) -> bytes:
    """With the keys that tell of the line, and are no part of the event."""
    notes = {key: note for key, note in (("auto", auto), ("helped", helped)) if note}
    return msgspec.json.encode(msgspec.to_builtins(event, enc_hook=_code) | notes) + b"\n"


def read_record(path: str | os.PathLike[str]) -> Record:
    """Raises `RecordError` for anything but a record that keeps the rules."""
    *_, record = reading(Path(path))
    return record


def reading(path: Path) -> Iterator[Record]:
    """`read_record`, a slice at a time: yields the record as it grows."""
    record = None
    for number, line in _lines(path):
        try:
            fields = _parse(line)
        except ValueError as error:
            if record is None or line.endswith((b"\n", b"\r")):
                raise RecordError(path, number, str(error)) from None
            record.cut_line, record.cut_bytes = number, len(line)
            break
        try:
            if record is None:
                start = _start(fields)
                record = Record(path, start, GAMES[start.game].begin(start))
            else:
                record.add(_event(fields, record.start.game), number, fields.get("auto") is True)
        except (ValueError, msgspec.ValidationError) as error:
            raise RecordError(path, number, str(error)) from None
        if (helped := fields.get("helped")) and isinstance(helped, str):
            record.helped.add(helped)
        if record.events and len(record.events) % LINES_A_SLICE == 0:
            yield record
    if record is None:
        raise RecordError(path, 1, "the file is empty")
    yield record


def _lines(path: Path) -> Iterator[tuple[int, bytes]]:
    try:
        if path.is_dir():
            raise RecordError(path, None, "is a folder, not a record")
        with path.open(encoding="utf-8-sig", errors="surrogateescape", newline="") as file:
            size, stated = 0, os.fstat(file.fileno()).st_size
            for number, text in enumerate(iter(lambda: file.readline(LONGEST_LINE + 3), ""), 1):
                line = text.encode(errors="surrogateescape")
                size += len(line)
                if max(size, stated) > LARGEST_FILE:
                    raise RecordError(path, None, "the file is larger than 64 MB")
                if len(line.rstrip(b"\r\n")) > LONGEST_LINE:
                    raise RecordError(path, number, "the line is longer than 64 KB")
                if text.strip():
                    yield number, line
    except OSError as error:
        raise RecordError(path, None, cause(error)) from None


def _parse(line: bytes) -> Any:
    try:
        return msgspec.json.decode(line.decode().strip())
    except UnicodeDecodeError:
        raise ValueError("this is not UTF-8 text") from None
    except RecursionError:
        raise ValueError("the JSON is nested too deeply") from None
    except msgspec.DecodeError as error:
        raise ValueError(str(error)) from None


def _start(fields: object) -> Opening:
    if not isinstance(fields, dict) or fields.get("type") != "start":
        raise ValueError('a record must begin with a line of type "start"')
    version, game = fields.get("format"), fields.get("game")
    if type(version) is int and version > FORMAT:
        raise ValueError(f"format {version} is newer than this program, which reads {FORMAT}")
    if type(version) is not int or version != FORMAT:
        raise ValueError(f'"format" must be {FORMAT}')
    if not isinstance(game, str) or game not in GAMES:
        raise ValueError(f'"game" must be {" or ".join(GAMES)}')
    return msgspec.convert(fields, GAMES[game].start)


def _event(fields: object, game: str) -> Any:
    types = _EVENT_TYPES[game]
    tag = fields.get("type") if isinstance(fields, dict) else None
    if not isinstance(tag, str) or tag not in types:
        raise ValueError(f'expected an object whose "type" is one of {", ".join(types)}')
    return msgspec.convert(fields, types[tag], dec_hook=_card)


def _code(card: Any) -> object:
    return card.code


def _card(kind: Any, code: object) -> object:
    if not isinstance(code, str):
        raise TypeError("Expected a card's code as a string")
    return kind.parse(code)
