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

    def __init__(self, path: Path, complain: Complain, file: FileIO | None = None) -> None:
        """With no open `file`, one is created for the first event."""
        self.path = path
        self._complain = complain
        self._file = file
        self._unwritten = b""

    @staticmethod
    def create(folder: Path, events: Iterable[Event], complain: Complain) -> Recorder:
        recorder = Recorder(folder / f"{datetime.now():%Y-%m-%d_%H%M%S}.jsonl", complain)
        recorder.append(*events)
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
        recorder = Recorder(path, complain, file)
        file.seek(-record.cut_bytes - 1, os.SEEK_END)
        if file.read(1) not in b"\r\n":
            recorder._unwritten = b"\n"
        return recorder, record

    @property
    def up_to_date(self) -> bool:
        return not self._unwritten.strip()

    def append(self, *events: Event) -> None:
        self._unwritten += b"".join(map(encode, events))
        try:
            file = self._file = self._file or self._claim_name()
            file.truncate()  # a line that a crash cut short
            while self._unwritten:
                self._unwritten = self._unwritten[file.write(self._unwritten) :]
        except OSError as error:
            self._complain(error)

    def close(self) -> None:
        if not self.up_to_date:
            self.append()
        if self._file:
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
