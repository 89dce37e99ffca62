"""Append events to a record as they happen, whatever the disk does."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable
from contextlib import suppress
from datetime import datetime
from io import FileIO
from itertools import count
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from remake import __version__
from remake.events import FORMAT, Event, Opening
from remake.storage.files import InUseError, cause, lock
from remake.storage.formats import encode_noted, least_format
from remake.storage.records import Record, RecordError, read_record

Complain = Callable[[OSError], None]


def heading(seed: object) -> dict[str, Any]:
    """What every `start` that we write says about its origin."""
    date = datetime.now().astimezone().isoformat(timespec="seconds")
    return {"format": FORMAT, "date": date, "seed": seed, "version": __version__}


class Recorder:
    """The one writer of a record.

    It remembers the whole game. So the file, always a prefix of the game, catches up when the disk
    has room again, and is written again if it is deleted or replaced. `path` may then change.
    """

    def __init__(self, path: Path, complain: Complain) -> None:
        """The file is created for the first event."""
        self.path = path.absolute()  # opening the window changes the working folder
        self._complain = complain
        self._file: FileIO | None = None
        self._text = bytearray()
        self._written = 0
        self._left_as: tuple[int, ...] | None = None  # the file's stamp after our last write
        self._format = FORMAT
        self._helped: set[str] = set()
        self._marks_due: list[str] = []

    @staticmethod
    def create(folder: Path, events: Iterable[Event], complain: Complain) -> Recorder:
        recorder = Recorder(_named_for_now(folder), complain)
        recorder.append(*events)
        return recorder

    @staticmethod
    def copy(folder: Path, record: Record, complain: Complain) -> Recorder:
        """Write a record, marks and all, to a new file, which becomes its `path`."""
        recorder = Recorder(_named_for_now(folder), complain)
        for reason in sorted(record.helped):
            recorder.mark(reason)
        for event, auto in record.to_write():
            recorder._add(event, auto)
        recorder.append()
        record.path = recorder.path
        return recorder

    @staticmethod
    def reopen(path: Path, complain: Complain) -> tuple[Recorder, Record]:
        """Claim a record and read it. The file is not changed until something is appended.

        Raises `RecordError`, or `OSError` if the file cannot be opened for writing.
        """
        try:
            file = FileIO(path, "r+")
            lock(file)
        except InUseError as error:
            raise RecordError(path, None, cause(error)) from None
        try:
            record = read_record(path)
        except RecordError:
            file.close()
            raise
        recorder, text = Recorder(path, complain), path.read_bytes()
        recorder._text += text[: len(text) - record.cut_bytes]
        recorder._hold(file, len(recorder._text))
        recorder._format, recorder._helped = record.start.format, set(record.helped)
        if not recorder._text.endswith((b"\n", b"\r")):
            recorder._text += b"\n"
        return recorder, record

    @property
    def up_to_date(self) -> bool:
        return not self._text[self._written :].strip()

    def mark(self, reason: str) -> None:
        """Have the next line say that the person was helped. Each reason is written once."""
        if reason not in self._helped:
            self._helped.add(reason)
            self._marks_due.append(reason)

    def append(self, *events: Event, auto: bool = False) -> None:
        """`auto` is for a move that a computer made for a person."""
        for event in events:
            self._add(event, auto)
        try:
            self._catch_up()
        except OSError as error:
            self._complain(error)

    def close(self) -> None:
        if not self.up_to_date or self._disturbed():
            self.append()
        self._let_go()

    def _add(self, event: Event, auto: bool = False) -> None:
        needed = least_format([event])
        if isinstance(event, Opening):
            self._format = max(event.format, needed)
            event = replace(event, format=self._format)
        elif needed > self._format:
            raise ValueError(f"{event} needs a record that was begun in format {needed}")
        helped = self._marks_due.pop(0) if self._marks_due else None
        self._text += encode_noted(event, auto=auto, helped=helped)

    def _catch_up(self) -> None:
        if self._disturbed():
            self._let_go()
            self._written = 0
        file = self._file or self._take_back() or self._claim_name()
        try:
            file.seek(self._written)
            file.truncate()  # a line that a crash cut short
            while self._written < len(self._text):
                self._written += file.write(self._text[self._written :])
        finally:
            self._left_as = _stamp(os.fstat(file.fileno()))

    def _disturbed(self) -> bool:
        """Whether the file has been deleted, moved, replaced or written to by somebody else."""
        try:
            return self._file is not None and _stamp(self.path.stat()) != self._left_as
        except OSError:
            return True

    def _take_back(self) -> FileIO | None:
        """What now has our name is ours only if it is still a beginning of this game."""
        with suppress(OSError):
            if self._left_as and self._text.startswith(found := self.path.read_bytes()):
                file = FileIO(self.path, "r+")
                lock(file)
                return self._hold(file, len(found))
        return None

    def _claim_name(self) -> FileIO:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        first = self.path
        for number in count(2):
            try:
                file = FileIO(self.path, "x")
                break
            except FileExistsError:
                self.path = first.with_stem(f"{first.stem}_{number}")
        lock(file)
        return self._hold(file, 0)

    def _hold(self, file: FileIO, written: int) -> FileIO:
        self._file, self._written = file, written
        self._left_as = _stamp(os.fstat(file.fileno()))
        return file

    def _let_go(self) -> None:
        if self._file:
            self._file.close()
        self._file = None


def _named_for_now(folder: Path) -> Path:
    return folder / f"{datetime.now():%Y-%m-%d_%H%M%S}.jsonl"


def _stamp(status: os.stat_result) -> tuple[int, ...]:
    return status.st_ino, status.st_size, status.st_mtime_ns
