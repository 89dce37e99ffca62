"""Find, store and delete the records in the data folder, and mark where the person had help."""

import glob
import os
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Annotated, Literal

import msgspec

from remake import RESOURCES
from remake.ayafuda import Match
from remake.storage.files import InUseError, lock, write_atomically
from remake.storage.index import Entry, Heading, Index
from remake.storage.json_file import JsonFile
from remake.storage.lines import parse
from remake.storage.recorder import Recorder
from remake.storage.records import Record

DEMO = RESOURCES / "demo.jsonl"


class LastPlayed(msgspec.Struct, frozen=True):
    """The match that the person last began or went on with. A record says only when it began."""

    when: float  # in seconds since 1970
    identity: str
    record: str  # the file's name, which tells two copies of the match apart


class _SharedStart(msgspec.Struct):
    """The fields of a server's record that go into a file's name, limited to what is safe there."""

    game: Literal["ayafuda", "erzhang"]
    shared: Annotated[str, msgspec.Meta(pattern=r"^[0-9a-f]{1,32}\Z")]
    you: int | None = None


class Library:
    """The records in a data folder, and the marks of which matches were played with help.

    A mark is an empty file in `looked/`, named after the match's identity. Marks are kept apart
    from the records because another running copy of the game may be writing the record.
    """

    def __init__(self, data_folder: Path) -> None:
        self.index = Index(data_folder)
        self.root = self.index.root
        self.reviews = data_folder / "reviews"  # a match's report has the stem of its record
        self.marks = data_folder / "looked"
        self.last_played = JsonFile(data_folder / "last-played.json", LastPlayed)
        self._unsaved_marks: set[str] = set()

    def folder(self, game: str) -> Path:
        return self.root / game

    def scan(self) -> None:
        for _ in self.index.scan():
            pass

    def entries(self, game: str) -> list[Entry]:
        """Return a game's records as the last scan found them, the latest first."""
        return [entry for entry in self.index.entries if entry.folder == game]

    def records(self, game: str | None = None) -> list[Path]:
        """Return the paths of a game's records, or of all, the latest first."""
        self.scan()
        return [*map(self.index.path, self.entries(game) if game else self.index.entries)]

    def latest(self) -> Path:
        """Return the latest record with more than one event, or the demo if there is none."""
        self.scan()
        for entry in self.index.entries:
            if (summary := self.index.summary(entry)).events > 1 and not summary.damaged:
                return self.index.path(entry)
        return DEMO

    def copy_that_counts(self, copies: Iterable[Entry]) -> Entry:
        """Of the copies of one match, return a finished one, or else the longest.

        If copies were played to different ends, the lower total counts. That choice is the same on
        every device, and playing a copy again cannot improve a result.
        """

        def rank(entry: Entry) -> tuple[int, ...]:
            match = self.index.summary(entry)
            if match.place:
                return 0, match.score, -match.place, entry.checksum
            return 1, match.damaged, -match.events, entry.checksum

        return min(copies, key=rank)

    def last_match(self, scan: bool = True) -> Path | None:
        """Return the match that Return at the title goes on with, or None.

        It is the one against the computer that the person last left unfinished. Without one, it is
        a day's deal that was the last thing played. A damaged record is returned too, so that
        opening it reports what is wrong.
        """
        if scan:
            self.scan()
        own = [each for each in self.entries("ayafuda") if not each.heading.shared]
        matches = [each for each in own if not each.heading.day]
        candidates = self._last_played_among(matches)
        for entries in matches, own:
            candidates += map(self._best_copy, self._available(entries, 1))
        return self._first(candidates, lambda entry: not self.index.summary(entry).place)

    def unfinished(self) -> Path | None:
        """Return the match that the title goes on with, or else the latest that can be resumed."""
        last = self.last_match()
        entries = [last_entry] if last and (last_entry := self.index.look_at(last)) else []
        return self._first(self._available(entries + self.entries("ayafuda")), self.can_go_on)

    def can_go_on(self, entry: Entry) -> bool:
        summary = self.index.summary(entry)
        return summary.game == "ayafuda" and not (summary.place or entry.heading.shared)

    def note_of_last_match(self) -> LastPlayed | None:
        """Return which match against the computer was played last, whether or not it is over."""
        entries = self.entries("ayafuda")
        latest = next((e for e in entries if not (e.heading.shared or e.heading.day)), None)
        if latest is None:
            return None
        with suppress(OSError):
            last = self.last_played.read(move_damaged=False)
            if last and last.when >= latest.heading.began:  # else a later one came from a backup
                return last
        return LastPlayed(latest.heading.began, latest.heading.identity, latest.name)

    def note_played(self, record: Record) -> None:
        """Remember that the person has begun or gone on with a match against the computer."""
        if record.day or record.game.finished or not self.index.look_at(record.path):
            return
        # If the clock was ever wrong, a record may be dated later than now.
        when = max(time.time(), self.index.entries[0].heading.began)
        with suppress(OSError, ValueError):  # without the note, the latest match is offered
            self.last_played.write(
                LastPlayed(when, record.identity, record.path.name), durable=False
            )

    def save_shared(self, text: bytes, nickname: str | None = None) -> Path | None:
        """Store a record that a server sent and return its path, or raise `OSError`.

        Return None for text that is not a shared table's record, and for a visit with no round.
        A room's record grows, so a longer copy replaces the one that was stored before. If seats
        changed hands, the copy gets the person's `nickname` at that table as its `owner`.
        """
        try:
            start = msgspec.json.decode(text.partition(b"\n")[0], type=_SharedStart)
        except msgspec.DecodeError:
            return None
        if start.game == "erzhang" and not _has_round_with(start.you or 0, text):
            return None
        if nickname and b'"type":"seat"' in text and msgspec.json.encode(nickname) in text:
            first, newline, rest = text.partition(b"\n")
            text = msgspec.json.encode(parse(first) | {"owner": nickname}) + newline + rest
        path = self.folder(start.game) / f"shared-{start.shared}-{start.you or 0}.jsonl"
        if not (path.exists() and path.stat().st_size >= len(text)):
            write_atomically(path, text)
        return path

    def delete(self, path: Path) -> None:
        """Delete a record and its review, and its marks of help unless a copy of the match remains.

        Raise `OSError` if it is being played or is not in this library.
        """
        if path.parent.parent != self.root:
            raise OSError(0, "not a record of this data folder", str(path))
        entry = self.index.look_at(path)
        if is_in_use(path):
            raise InUseError(path)
        path.unlink(missing_ok=True)
        self.scan()
        if path.parent != self.folder("ayafuda"):
            return
        leftovers = [*self.reviews.glob(f"{glob.escape(path.stem)}.json*")]  # damaged ones too
        if entry and (identity := entry.heading.identity) and not self.copies(entry.heading):
            leftovers += self.marks.glob(f"{identity}*")
        for leftover in leftovers:
            with suppress(OSError):  # the record is gone, which is what was asked
                leftover.unlink()

    def copies(self, heading: Heading) -> list[Entry]:
        """Return the records of the game that has this heading, as the last scan found them."""
        return [each for each in self.index.entries if each.heading.identity == heading.identity]

    def note_cards_seen(self, record: Record) -> None:
        """Mark a match because the person saw its hidden cards, unless it is already finished."""
        if isinstance(record.game, Match) and not record.game.finished and record.events:
            self._mark(record)

    def note_hint(self, record: Record) -> None:
        """Mark a match because a hint was shown, so that it counts even if no move follows."""
        self._mark(record, ".hint")

    def note_taken_back(self, record: Record) -> None:
        """Mark a record that Take Back continued in a new one, so that it is not resumed."""
        self.note_cards_seen(record)
        self._mark(record, f".taken-back-{len(record.events)}")

    def note_guest(self, record: Record) -> None:
        """Mark a record that is about to be kept as somebody else's, so that it does not count."""
        self._mark(record, ".guest")

    def is_guest(self, entry: Entry) -> bool:
        return self._has_mark(f"{entry.heading.identity}.guest")

    def mark_if_helped(self, record: Record, recorder: Recorder) -> None:
        """Write into a match's record that the person has had a hint or seen hidden cards."""
        identity = record.identity
        for reason, name in ("looked", identity), ("hint", f"{identity}.hint"):
            if self._has_mark(name):
                record.helped.add(reason)
                recorder.mark(reason)

    def marked(self) -> set[str]:
        """Return the identities of all the matches that have a mark, and so do not count."""
        names = set(self._unsaved_marks)
        with suppress(OSError):
            names.update(os.listdir(self.marks))  # noqa: PTH208
        return {name.partition(".")[0] for name in names}

    def is_helped(self, entry: Entry) -> bool:
        return self.has_mark_of_help(entry.heading.identity) or self.index.summary(entry).helped

    def has_mark_of_help(self, identity: str) -> bool:
        return bool(identity) and (self._has_mark(identity) or self._has_mark(f"{identity}.hint"))

    def was_taken_back(self, entry: Entry) -> bool:
        events = self.index.summary(entry).events
        return self._has_mark(f"{entry.heading.identity}.taken-back-{events}")

    def catch_up(self) -> None:
        """Try again to write the marks that could not be saved."""
        for name in list(self._unsaved_marks):
            with suppress(OSError):
                self.marks.mkdir(parents=True, exist_ok=True)
                (self.marks / name).touch()
                self._unsaved_marks.remove(name)

    def _mark(self, record: Record, ending: str = "") -> None:
        if not self._has_mark(name := record.identity + ending):
            self.scan()
            # What is seen in an unfinished copy cannot have helped a match that is over.
            if not any(self.index.summary(each).place for each in self.copies(Heading.of(record))):
                self._unsaved_marks.add(name)
                self.catch_up()

    def _has_mark(self, name: str) -> bool:
        return name in self._unsaved_marks or os.path.exists(self.marks / name)  # noqa: PTH110

    def _last_played_among(self, matches: list[Entry]) -> list[Entry]:
        last = self.note_of_last_match()
        copies = [each for each in matches if last and each.heading.identity == last.identity]
        if not (last and last.identity and copies):
            return []
        best = self.copy_that_counts(copies)
        named = [each for each in copies if each.name == last.record]
        return [*self._available(named if named and self.can_go_on(best) else [best])]

    def _best_copy(self, entry: Entry) -> Entry:
        copies = self.copies(entry.heading) if entry.heading.identity else []
        return self.copy_that_counts(self._available(copies) if len(copies) > 1 else [entry])

    def _available(self, entries: list[Entry], most: int | None = None) -> Iterator[Entry]:
        """Yield the records that are not empty, in play elsewhere, or replaced by Take Back."""
        found = (
            entry
            for entry in entries
            if entry.stamp[0]  # a full disk leaves an empty file
            if not (is_in_use(self.index.path(entry)) or self.was_taken_back(entry))
        )
        return islice(found, most)

    def _first(self, entries: Iterable[Entry], wanted: Callable[[Entry], bool]) -> Path | None:
        return next(map(self.index.path, filter(wanted, entries)), None)


def _has_round_with(player: int, text: bytes) -> bool:
    """Return True if a room's record, as a server writes it, has a round after the player came."""
    since_joining = text.rpartition(b'{"type":"join","player":%d,' % player)[2]
    return b'"type":"round"' in since_joining


def is_in_use(path: Path) -> bool:
    """Return True if a running copy of the game, this one included, is writing the record."""
    try:
        with path.open("rb") as file:
            lock(file)
    except OSError as error:
        return isinstance(error, InUseError)
    return False
