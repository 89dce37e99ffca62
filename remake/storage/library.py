"""Find, store and delete the records in the data folder, and note where the person had help."""

import glob
import os
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Literal

import msgspec

from remake import RESOURCES
from remake.ayafuda import Match
from remake.storage.files import lock, write_atomically
from remake.storage.formats import GAMES
from remake.storage.lines import parse
from remake.storage.recorder import Recorder
from remake.storage.records import Record, RecordError, read_in_steps, read_record
from remake.storage.summaries import Statistics, Summary, summarize

DEMO = RESOURCES / "demo.jsonl"
SHARED = "shared-"  # the prefix of the file name of a shared table's record


class _SharedStart(msgspec.Struct):
    """The fields of a server's record that go into a file's name, limited to what is safe there."""

    game: Literal["ayafuda", "erzhang"]
    shared: Annotated[str, msgspec.Meta(pattern=r"^[0-9a-f]{1,32}\Z")]
    you: int | None = None


class Library:
    """The records in a data folder, and the notes of which matches were played with help.

    A note is an empty file in `looked/`, named after the match's identity. Notes are kept apart
    from the records because another running copy of the game may be writing the record.
    """

    def __init__(self, data_folder: Path) -> None:
        self.root = data_folder / "records"
        self.reviews = data_folder / "reviews"  # a match's report has the stem of its record
        self._notes = data_folder / "looked"
        self._unsaved_notes: dict[str, int] = {}

    def folder(self, game: str) -> Path:
        return self.root / game

    def records(self, *games: str) -> list[Path]:
        """Return the paths of these games' records, the latest first, without opening any."""
        found = []
        for game in games or GAMES:
            with suppress(OSError), os.scandir(self.folder(game)) as entries:
                for entry in entries:
                    with suppress(OSError):
                        if entry.name.endswith(".jsonl"):
                            found.append((entry.stat().st_mtime_ns, entry.path))
        return [Path(path) for _, path in sorted(found, reverse=True)]

    def last_match(self) -> Path | None:
        """Return the path of the latest match against the computer, or None if it is finished.

        Skip a match that another running copy has open, and a record that Take Back replaced.
        """
        for path in self.records("ayafuda"):
            with suppress(OSError):
                if path.name.startswith(SHARED) or not path.stat().st_size:
                    continue  # a full disk leaves an empty file
                if _has_ended(path):
                    return None
                with suppress(RecordError):  # resuming it will report what is wrong
                    if self._was_taken_back(Summary.of(read_record(path))):
                        continue
                return path
        return None

    def unfinished(self) -> Path | None:
        """Return the path of the latest match that can be resumed, or None."""
        for path in self.records("ayafuda"):
            with suppress(RecordError, OSError):
                if not _has_ended(path):
                    match = Summary.of(read_record(path))
                    if match.can_go_on and not self._was_taken_back(match):
                        return path
        return None

    def latest(self) -> Path:
        """Return the latest record with more than one event, or the demo if there is none."""
        for path in self.records():
            with suppress(RecordError):
                if len(read_record(path).events) > 1:
                    return path
        return DEMO

    def save_shared(self, text: bytes, nickname: str | None = None) -> Path | None:
        """Store a record that a server sent and return its path, or raise `OSError`.

        Return None for text that is not a shared table's record, and for a room with no round.
        A room's record grows, so a longer copy replaces the one that was stored before. If seats
        changed hands, the copy gets the person's `nickname` at that table as its `owner`.
        """
        try:
            start = msgspec.json.decode(text.partition(b"\n")[0], type=_SharedStart)
        except msgspec.DecodeError:
            return None
        if start.game == "erzhang" and b'"type":"round"' not in text:
            return None
        if nickname and b'"type":"seat"' in text and msgspec.json.encode(nickname) in text:
            first, newline, rest = text.partition(b"\n")
            text = msgspec.json.encode(parse(first) | {"owner": nickname}) + newline + rest
        path = self.folder(start.game) / f"{SHARED}{start.shared}-{start.you or 0}.jsonl"
        if not (path.exists() and path.stat().st_size >= len(text)):
            write_atomically(path, text, durable=False)
        return path

    def delete(self, path: Path) -> None:
        """Delete a record and its review, and its notes of help unless a copy of the match remains.

        Raise `OSError` if it is being played or is not in this library.
        """
        if path.parent.parent != self.root:
            raise OSError(0, "not a record of this data folder", str(path))
        identity = _identity_of(path)
        with suppress(FileNotFoundError):
            with path.open("rb") as file:
                lock(file)
            path.unlink()
        if path.parent != self.folder("ayafuda"):
            return
        leftovers = [*self.reviews.glob(f"{glob.escape(path.stem)}.json*")]  # damaged ones too
        notes = [*self._notes.glob(f"{identity}*")] if identity else []
        if notes and identity not in map(_identity_of, self.records("ayafuda")):
            leftovers += notes
        for leftover in leftovers:
            with suppress(OSError):  # the record is gone, which is what was asked
                leftover.unlink()

    def note_cards_seen(self, record: Record) -> None:
        """Note that the person saw the hidden cards of a match, unless it is already finished."""
        if not isinstance(record.game, Match) or record.game.finished or not record.events:
            return
        self._note(record.identity)

    def note_hint(self, record: Record) -> None:
        """Note that a hint was shown, so that it counts even if no further move is recorded."""
        self._note(f"{record.identity}.hint")

    def note_taken_back(self, record: Record) -> None:
        """Note that Take Back continued this record in a new one, so that it is not resumed."""
        self.note_cards_seen(record)
        self._note(_take_back_note(record.identity, len(record.events)))

    def mark_if_helped(self, record: Record, recorder: Recorder) -> None:
        """Mark a match's record as helped, if the person has had a hint or seen hidden cards."""
        identity = record.identity
        for reason, name in ("looked", identity), ("hint", f"{identity}.hint"):
            if self._noted_at(name) is not None:
                record.helped.add(reason)
                recorder.mark(reason)

    def summarize(self, path: Path) -> Iterator[Summary | RecordError | None]:
        """Read a record in steps. Yield None after each, and finally its `Summary` or its error.

        The summary also says whether the person saw hidden cards, or used Take Back.
        """
        for summary in summarize(path):
            if isinstance(summary, Summary) and self._helped_by_a_look(path, summary):
                summary = summary._replace(helped=True, level=None)
                summary = summary._replace(taken_back=self._was_taken_back(summary))
            yield summary

    def statistics(self) -> Statistics:
        return Statistics(self.records("ayafuda"), self.summarize)

    def _note(self, name: str) -> None:
        if self._noted_at(name) is None:
            try:
                self._notes.mkdir(parents=True, exist_ok=True)
                (self._notes / name).touch()
            except OSError:
                self._unsaved_notes[name] = time.time_ns()

    def _noted_at(self, name: str) -> int | None:
        with suppress(OSError):
            return (self._notes / name).stat().st_mtime_ns
        return self._unsaved_notes.get(name)

    def _was_taken_back(self, match: Summary) -> bool:
        return self._noted_at(_take_back_note(match.identity, match.events)) is not None

    def _helped_by_a_look(self, path: Path, summary: Summary) -> bool:
        """Return True if the person saw the match's hidden cards before it ended."""
        when = self._noted_at(summary.identity)
        with suppress(OSError):
            return when is not None and (not summary.place or when <= path.stat().st_mtime_ns)
        return False


def _take_back_note(identity: str, events: int) -> str:
    """Return the name of the file that marks a record of this many events as taken back."""
    return f"{identity}.taken-back-{events}"


def _has_ended(path: Path) -> bool:
    """Return True if a record's last line is `end`, without reading the rest of the file.

    Raise `InUseError` if a running copy of the game is playing the match.
    """
    with path.open("rb") as file:
        lock(file)
        file.seek(max(path.stat().st_size - 1000, 0))
        lines = file.read().strip().splitlines()
    with suppress(ValueError, LookupError, TypeError):
        return bool(parse(lines[-1])["type"] == "end")
    return False


def _identity_of(path: Path) -> str | None:
    """Return the hash that identifies a record's game, or None if its start cannot be read."""
    with suppress(RecordError):
        for record in read_in_steps(path):
            if record.events:
                break
        return record.identity
    return None
