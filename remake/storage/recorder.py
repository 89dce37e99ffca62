"""Append events to a record's file as they happen, and recover from disk errors."""

from __future__ import annotations

import os
from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime
from io import FileIO
from itertools import count
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from remake import __version__
from remake.events import Event, Opening
from remake.storage.files import Complain, InUseError, cause, lock
from remake.storage.formats import NEWEST_FORMAT, encode_noted
from remake.storage.records import Record, RecordError, read_record


def heading(seed: object) -> dict[str, Any]:
    """Return the fields of a new record's first line that give its date, seed and versions."""
    date = datetime.now().astimezone().isoformat(timespec="seconds")
    return {"format": NEWEST_FORMAT, "date": date, "seed": seed, "version": __version__}


class Recorder:
    """Writes one record, and locks its file against other writers.

    The whole record is also kept in memory. Lines that a full disk refused are appended later, and
    a file that is deleted or replaced is written again, in which case `path` may change.
    """

    def __init__(self, path: Path, complain: Complain) -> None:
        """Prepare to write at `path`. The file is not created until the first `append`."""
        self.path = path.absolute()  # opening the window changes the working folder
        self._complain = complain
        self._file: FileIO | None = None
        self._text = bytearray()
        self._written = 0
        self._last_stamp: tuple[int, ...] | None = None  # the `_stamp` after our last write
        self._helped: set[str] = set()
        self._marks_due: list[str] = []

    @staticmethod
    def create(folder: Path, events: Iterable[Event], complain: Complain) -> Recorder:
        recorder = Recorder(_named_for_now(folder), complain)
        recorder.append(*events)
        return recorder

    @staticmethod
    def copy(folder: Path, record: Record, complain: Complain) -> Recorder:
        """Write a copy of a record to a new file in `folder`, and point `record.path` at it."""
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
        """Lock and read an existing record, so that more events can be appended to it.

        Raise `RecordError`, or `OSError` if the file cannot be opened for writing.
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
        recorder._use_file(file, len(recorder._text))
        recorder._helped = set(record.helped)
        if not recorder._text.endswith((b"\n", b"\r")):
            recorder._text += b"\n"
        return recorder, record

    @property
    def up_to_date(self) -> bool:
        return not self._text[self._written :].strip()

    def mark(self, reason: str) -> None:
        """Record that the person had help, as `"helped": reason` on the next line, only once."""
        if reason not in self._helped:
            self._helped.add(reason)
            self._marks_due.append(reason)

    def append(self, *events: Event) -> None:
        """Write events, and report a disk error."""
        for event in events:
            self._add(event)
        try:
            self._write_pending()
        except OSError as error:
            self._complain(error)

    def close(self) -> bool:
        """Close the file, and return True if the whole record is in it. If not, call this again."""
        if not self.up_to_date or self._changed_by_others():
            self.append()
        self._close_file()
        return self.up_to_date

    def _add(self, event: Event, auto: bool = False) -> None:
        if isinstance(event, Opening):
            event = replace(event, format=NEWEST_FORMAT)
        helped = self._marks_due.pop(0) if self._marks_due else None
        self._text += encode_noted(event, auto=auto, helped=helped)

    def _write_pending(self) -> None:
        if self._changed_by_others():
            self._close_file()
            self._written = 0
        file = self._file or self._reopen_if_ours() or self._create_file()
        try:
            file.seek(self._written)
            file.truncate()  # drops a last line that a crash cut short
            while self._written < len(self._text):
                self._written += file.write(self._text[self._written :])
        finally:
            self._last_stamp = _stamp(os.fstat(file.fileno()))

    def _changed_by_others(self) -> bool:
        """Return True if another program has deleted, moved, replaced or changed the file."""
        try:
            return self._file is not None and _stamp(self.path.stat()) != self._last_stamp
        except OSError:
            return True

    def _reopen_if_ours(self) -> FileIO | None:
        """Reopen the file at `path` if it still holds the beginning of this game."""
        with suppress(OSError):
            if self._last_stamp and self._text.startswith(found := self.path.read_bytes()):
                file = FileIO(self.path, "r+")
                lock(file)
                return self._use_file(file, len(found))
        return None

    def _create_file(self) -> FileIO:
        """Create and lock a new file, adding a number to its name if the name is taken."""
        self.path.parent.mkdir(parents=True, exist_ok=True)
        first = self.path
        for number in count(2):
            try:
                file = FileIO(self.path, "x")
                break
            except FileExistsError:
                self.path = first.with_stem(f"{first.stem}_{number}")
        lock(file)
        return self._use_file(file, 0)

    def _use_file(self, file: FileIO, written: int) -> FileIO:
        self._file, self._written = file, written
        self._last_stamp = _stamp(os.fstat(file.fileno()))
        return file

    def _close_file(self) -> None:
        if self._file:
            self._file.close()
        self._file = None


def _named_for_now(folder: Path) -> Path:
    return folder / f"{datetime.now():%Y-%m-%d_%H%M%S}.jsonl"


def _stamp(status: os.stat_result) -> tuple[int, ...]:
    return status.st_ino, status.st_size, status.st_mtime_ns
