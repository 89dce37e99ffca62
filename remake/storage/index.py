"""The index remembers what each record says, so that a record is replayed only once.

Nothing is known only from the index. If `index.json` is deleted, the records are read again.
"""

import os
import re
import zlib
from collections.abc import Generator, Iterator
from contextlib import suppress
from datetime import date, datetime
from pathlib import Path

import msgspec

from remake import __version__
from remake.storage.files import finish, write_atomically
from remake.storage.formats import GAMES
from remake.storage.lines import LARGEST_FILE
from remake.storage.records import Record, RecordError, read_opening, reading
from remake.storage.summaries import Summary, is_own_visit

SAVE_AFTER = 200  # changed entries
_TIME_IN_NAME = re.compile(r"\d{4}-\d\d-\d\d_\d{6}")


class Heading(msgspec.Struct, frozen=True, array_like=True, gc=False):
    """What a record's first two lines say. It is a hundred times quicker to get than a summary."""

    game: str
    began: float  # in seconds since 1970
    identity: str = ""  # empty if those lines are damaged
    shared: bool = False
    own_visit: bool = False
    day: date | None = None  # of Today's Deal
    practice: bool = False  # it repeats or continues another record, and not by Take Back
    replaces: str | None = None  # the name of the record that Take Back left for this one

    @staticmethod
    def of(record: Record) -> "Heading":
        start, origin = record.start, record.origin
        replaces = str(origin.get("from")) if origin.get("take_back") else None
        began = seconds(origin.get("began")) or seconds(start.date)
        return Heading(
            start.game,
            began or time_in_name(record.path.name),
            record.identity,
            shared=bool(start.shared),
            own_visit=is_own_visit(record),
            day=record.day,
            practice=bool(origin) and not replaces,
            replaces=replaces,
        )


class Entry(msgspec.Struct, array_like=True, gc=False):
    """One record in the index."""

    folder: str
    name: str
    stamp: tuple[int, int]  # the file's size and time, which only say when to look at it again
    heading: Heading
    summary: Summary | None = None  # None until the whole record has been read
    checksum: int = 0  # of the bytes that gave the summary


class _Stored(msgspec.Struct):
    version: str  # another version may sum up a record differently
    entries: list[Entry]


class Index:
    def __init__(self, data_folder: Path) -> None:
        self.root = data_folder / "records"
        self._file = data_folder / "index.json"
        self._entries: dict[tuple[str, str], Entry] = {}
        self._sorted: list[Entry] | None = None
        self._loaded = False
        self._unsaved = 0

    @property
    def entries(self) -> list[Entry]:
        """The records that the last scan found, the latest first. Do not change the list."""
        if self._sorted is None:
            self._sorted = sorted(self._entries.values(), key=_order, reverse=True)
        return self._sorted

    def path(self, entry: Entry) -> Path:
        return self.root / entry.folder / entry.name

    def scan(self) -> Iterator[None]:
        """Find the records that are new, changed or gone, yielding often."""
        self._load()
        yield
        gone = set(self._entries)
        for game in GAMES:
            with suppress(OSError), os.scandir(self.root / game) as files:
                for file in files:
                    if is_record_name(file.name):
                        with suppress(OSError):
                            if file.is_file():
                                self._update(game, file.name, file.stat())
                                gone.discard((game, file.name))
                        yield
        for key in gone:
            self._forget(key)
        if self._unsaved >= SAVE_AFTER:
            yield from self.saving()

    def look_at(self, path: Path) -> Entry | None:
        """Return the up-to-date entry of one file, or None if it is not one of the records."""
        self._load()
        if path.parent.parent != self.root or path.parent.name not in GAMES:
            return None
        try:
            return self._update(path.parent.name, path.name, path.stat())
        except OSError:
            self._forget((path.parent.name, path.name))
            return None

    def add(self, path: Path, heading: Heading) -> None:
        """Enter a record that has just been written, and whose heading is already known."""
        status = path.stat()
        stamp = status.st_size, status.st_mtime_ns
        self._put(Entry(path.parent.name, path.name, stamp, heading))

    def read(self, entry: Entry) -> Iterator[None]:
        """Give an entry its summary, if it has none yet, yielding often."""
        if entry.summary:
            return
        path = self.path(entry)
        entry.checksum = self._checksum(entry)
        try:
            entry.summary = Summary.of((yield from reading(path)))
        except RecordError as error:
            entry.summary = Summary.of_damaged(error)
            if error.line is None:  # the disk failed, so the next scan looks again
                entry.stamp = -1, -1
        self._unsaved += 1
        if self._unsaved >= SAVE_AFTER:
            yield from self.saving()

    def summary(self, entry: Entry) -> Summary:
        """Return an entry's summary, reading its record now if necessary."""
        for _ in self.read(entry):
            pass
        assert entry.summary
        return entry.summary

    def save(self) -> None:
        finish(self.saving())

    def saving(self) -> Generator[None]:
        """Write the index if it has changed, in steps that fit in a frame."""
        if not self._unsaved:
            return
        self._unsaved, entries, parts = 0, list(self._entries.values()), []
        for first in range(0, len(entries), 500):
            # JSON cannot hold a file's name that is not valid Unicode.
            some = (each for each in entries[first : first + 500] if each.name.isprintable())
            parts += [msgspec.Raw(msgspec.json.encode(each)) for each in some]
            yield
        text = msgspec.json.encode({"version": __version__, "entries": parts})
        yield
        with suppress(OSError):
            write_atomically(self._file, text, durable=False)

    def _load(self) -> None:
        if not self._loaded:
            self._loaded = True
            with suppress(OSError, ValueError, RecursionError, msgspec.DecodeError):
                stored = msgspec.json.decode(self._file.read_bytes(), type=_Stored)
                if stored.version == __version__:
                    self._entries = {(each.folder, each.name): each for each in stored.entries}
            self._sorted = None

    def _update(self, folder: str, name: str, status: os.stat_result) -> Entry:
        entry, stamp = self._entries.get((folder, name)), (status.st_size, status.st_mtime_ns)
        if entry and entry.stamp == stamp:
            return entry
        same_size = entry is not None and entry.stamp[0] == stamp[0]
        if entry and same_size and entry.summary and entry.checksum == self._checksum(entry):
            entry.stamp = stamp  # the file was only copied
            self._unsaved += 1
            return entry
        try:
            heading = Heading.of(read_opening(self.root / folder / name))
        except RecordError as error:
            heading = Heading(folder, time_in_name(name))
            stamp = (-1, -1) if error.line is None else stamp
        return self._put(Entry(folder, name, stamp, heading))

    def _put(self, entry: Entry) -> Entry:
        self._entries[entry.folder, entry.name], self._sorted = entry, None
        self._unsaved += 1
        return entry

    def _forget(self, key: tuple[str, str]) -> None:
        if self._entries.pop(key, None):
            self._sorted = None
            self._unsaved += 1

    def _checksum(self, entry: Entry) -> int:
        with suppress(OSError):
            if entry.stamp[0] <= LARGEST_FILE:
                return zlib.crc32(self.path(entry).read_bytes())
        return -1


def is_record_name(name: str) -> bool:
    """Return True for `NAME.jsonl`, unless it is hidden, like the `._` files that a Mac leaves."""
    return name.endswith(".jsonl") and not name.startswith(".")


def seconds(when: object) -> float:
    """Return a date and time in ISO 8601 as seconds since 1970, or 0 for anything else."""
    with suppress(ValueError, OSError, OverflowError):
        if isinstance(when, str):
            return datetime.fromisoformat(when).timestamp()
    return 0


def time_in_name(name: str) -> float:
    """Return the local time after which a record's file is named, or 0."""
    found = _TIME_IN_NAME.match(name)
    return seconds(found[0].replace("-", "")) if found else 0


def _order(entry: Entry) -> tuple[float, str, str]:
    # Of records begun in the same second, NAME_2.jsonl was made after NAME.jsonl.
    return entry.heading.began, entry.name, entry.folder
