"""Append events to a record as they happen, whatever the disk does."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable
from datetime import datetime
from io import FileIO
from itertools import count
from pathlib import Path
from typing import Any

from remake import __version__
from remake.events import FORMAT, Event
from remake.storage.files import InUseError, cause, lock
from remake.storage.records import Record, RecordError, encode, read_record

Complain = Callable[[OSError], None]


def heading(seed: object) -> dict[str, Any]:
    """What every `start` that we write says about its origin."""
    date = datetime.now().astimezone().isoformat(timespec="seconds")
    return {"format": FORMAT, "date": date, "seed": seed, "version": __version__}


class Recorder:
    """The one writer of a record.

    What cannot be written is kept and tried again with the next event. So the file is always a
    prefix of the game, and it catches up when the disk has room again.
    """

    def __init__(self, path: Path, complain: Complain, file: FileIO | OSError | None) -> None:
        """`file` is open, or why it cannot be, or None if it is still to be created."""
        self.path = path
        self._complain = complain
        self._file = file
        self._unwritten = b""

    @staticmethod
    def create(folder: Path, events: Iterable[Event], complain: Complain) -> Recorder:
        recorder = Recorder(folder / f"{datetime.now():%Y-%m-%d_%H%M%S}.jsonl", complain, None)
        recorder.append(*events)
        return recorder

    @staticmethod
    def reopen(path: Path, complain: Complain) -> tuple[Recorder, Record]:
        """Claim a record and read it. The file is not changed until something is appended."""
        try:
            file = FileIO(path, "r+")
            lock(file)
        except InUseError as error:
            raise RecordError(path, None, cause(error)) from None
        except OSError as error:  # if it can be read at all, the game goes on unsaved
            return Recorder(path, complain, error), read_record(path)
        try:
            record = read_record(path)
        except RecordError:
            file.close()
            raise
        recorder = Recorder(path, complain, file)
        file.seek(-record.cut_bytes - 1, os.SEEK_END)
        if file.read(1) not in b"\r\n":
            recorder._unwritten = b"\n"
        return recorder, record

    def append(self, *events: Event) -> None:
        if isinstance(self._file, OSError):
            self._complain(self._file)
            return
        self._unwritten += b"".join(map(encode, events))
        try:
            file = self._file = self._file or self._claim_name()
            file.truncate()  # a line that a crash cut short
            while self._unwritten:
                self._unwritten = self._unwritten[file.write(self._unwritten) :]
        except OSError as error:
            self._complain(error)

    def close(self) -> None:
        if self._unwritten.strip():
            self.append()
        if isinstance(self._file, FileIO):
            self._file.close()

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
        file.seek(0)
        return file
