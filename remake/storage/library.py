"""Find, summarize and delete the records in the data folder, and compute their statistics."""

import os
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from heapq import nlargest
from pathlib import Path
from typing import Annotated, Literal, NamedTuple

import msgspec

from remake import RESOURCES
from remake.ayafuda import Match, Start, places
from remake.ayafuda.rulings import LAPS
from remake.erzhang import Coins
from remake.erzhang.events import Join
from remake.nicknames import PlayerName
from remake.storage.files import lock, write_atomically
from remake.storage.formats import GAMES
from remake.storage.lines import parse
from remake.storage.recorder import Recorder
from remake.storage.records import Record, RecordError, read_in_steps, read_record, seat_names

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
        """Return the match last played against the computer, or None if it is finished.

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

    def save_shared(self, text: bytes) -> Path | None:
        """Store a record that a server sent and return its path, or raise `OSError`.

        Return None for text that is not a shared table's record, and for a room with no round.
        A room's record grows, so a longer copy replaces the one that was stored before.
        """
        try:
            start = msgspec.json.decode(text.partition(b"\n")[0], type=_SharedStart)
        except msgspec.DecodeError:
            return None
        if start.game == "erzhang" and b'"type":"round"' not in text:
            return None
        path = self.folder(start.game) / f"{SHARED}{start.shared}-{start.you or 0}.jsonl"
        if not (path.exists() and path.stat().st_size == len(text)):
            write_atomically(path, text, durable=False)
        return path

    def delete(self, path: Path) -> None:
        """Delete a record. Raise `OSError` if it is being played or is not in this library."""
        if path.parent.parent != self.root:
            raise OSError(0, "not a record of this data folder", str(path))
        with suppress(FileNotFoundError):
            with path.open("rb") as file:
                lock(file)
            path.unlink()

    def note_cards_seen(self, record: Record) -> None:
        """Note that the person saw the hidden cards of a match, unless it is already finished."""
        if not isinstance(record.game, Match) or record.game.finished or not record.events:
            return
        self._note(record.identity)

    def note_hint(self, record: Record) -> None:
        """Note that a hint was shown, so that it counts even if no further move is recorded."""
        self._note(f"{record.identity}.hint")

    def note_taken_back(self, record: Record) -> None:
        """Note that Take Back moved a match to a new record, so the old one is not offered."""
        self.note_cards_seen(record)
        self._note(_take_back_note(record.identity, len(record.events)))

    def mark_if_helped(self, record: Record, recorder: Recorder) -> None:
        """Copy the notes of hints and of seen cards into a match that is being played."""
        identity = record.identity
        for reason, name in ("looked", identity), ("hint", f"{identity}.hint"):
            if self._noted_at(name) is not None:
                record.helped.add(reason)
                recorder.mark(reason)

    def summarize(self, path: Path) -> Iterator["Summary | RecordError | None"]:
        """Yield None while reading a record, then its error or its `Summary` with noted help."""
        for summary in summarize(path):
            if isinstance(summary, Summary) and self._helped_by_a_look(path, summary):
                summary = summary._replace(helped=True, level=None)
                summary = summary._replace(taken_back=self._was_taken_back(summary))
            yield summary

    def statistics(self) -> "Statistics":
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

    def _was_taken_back(self, match: "Summary") -> bool:
        return self._noted_at(_take_back_note(match.identity, match.events)) is not None

    def _helped_by_a_look(self, path: Path, summary: "Summary") -> bool:
        """Return True if the person saw the match's hidden cards before it ended."""
        when = self._noted_at(summary.identity)
        with suppress(OSError):
            return when is not None and (not summary.place or when <= path.stat().st_mtime_ns)
        return False


def _take_back_note(identity: str, events: int) -> str:
    """Return the name of a Take Back note. It stops applying if the old record gets more events."""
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


class Summary(NamedTuple):
    """The main facts of a record, as seen by the player whose copy it is."""

    game: str
    date: str
    rounds: int
    score: int
    place: int | None = None  # None unless it is a finished match
    best_round: int = 0
    level: str | None = None  # the opponents' level, if the match counts for the statistics
    helped: bool = False
    identity: str = ""
    names: tuple[PlayerName, ...] = ()  # by seat, in Ayafuda only
    totals: tuple[int, ...] = ()
    name: PlayerName = PlayerName("")  # the name of the player whose copy it is
    laps: int = LAPS
    events: int = 0
    taken_back: bool = False  # Take Back continued the match in another record

    @property
    def can_go_on(self) -> bool:
        return self.game == "ayafuda" and self.place is None

    @staticmethod
    def of(record: Record) -> "Summary":
        start, game, you = record.start, record.game, record.you
        summary = Summary(start.game, _date(record), game.rounds, _winnings(record))._replace(
            helped=bool(record.helped), identity=record.identity, events=len(record.events)
        )
        if not (isinstance(game, Match) and isinstance(start, Start)):
            return summary
        names, totals = tuple(seat_names(record)), tuple(game.totals)
        summary = summary._replace(names=names, totals=totals, name=names[you], laps=game.laps)
        if not game.finished:
            return summary
        levels = start.levels if isinstance(start.levels, list) else []
        opponents = levels[:you] + levels[you + 1 :]
        left_seat = any(line.seat == you for lines in record.seatings.values() for line in lines)
        by_a_person = levels[you : you + 1] == ["person"]
        level = None
        if by_a_person and opponents and not (start.branched or record.helped or left_seat):
            level = "person" if "person" in opponents else str(opponents[0])
        return summary._replace(
            place=places(game.totals)[you],
            best_round=max(score.deltas[you] for score in game.scores),
            level=level,
        )


def _winnings(record: Record) -> int:
    """Return what the record's owner won in play, leaving out purchases and fresh starts."""
    if not record.game.totals:
        return 0
    you, events = record.you, record.events
    brought = record.begin().totals + [event.coins for event in events if isinstance(event, Join)]
    outside_play = sum(e.delta for e in events if isinstance(e, Coins) and e.player == you)
    return record.game.totals[you] - brought[you] - outside_play


def _date(record: Record) -> str:
    with suppress(TypeError, ValueError):
        return f"{datetime.fromisoformat(record.start.date):%Y-%m-%d %H:%M}"
    return record.path.stem


def summarize(path: Path) -> Iterator[Summary | RecordError | None]:
    """Read a record in steps. Yield None after each, and finally its `Summary` or its error."""
    try:
        for record in read_in_steps(path):  # noqa: B007
            yield None
        yield Summary.of(record)
    except RecordError as error:
        yield error


@dataclass
class LevelResults:
    """The person's combined results in a set of finished matches."""

    matches: int = 0
    places: list[int] = field(default_factory=lambda: [0, 0, 0, 0])
    rounds: int = 0
    points: int = 0
    best_round: int | None = None

    def add(self, match: Summary) -> None:
        assert match.place is not None
        self.matches += 1
        self.places[match.place - 1] += 1
        self.rounds += match.rounds
        self.points += match.score
        if self.best_round is None or match.best_round > self.best_round:
            self.best_round = match.best_round


class Statistics:
    """The person's results in finished matches, played from the first deal without help.

    A match counts once, however many copies of its record there are.
    """

    def __init__(
        self, paths: list[Path], summarize: Callable[[Path], Iterator[object]] = summarize
    ) -> None:
        """Prepare to count the records at `paths`, which must list the latest first."""
        self.overall = LevelResults()
        self.by_level: dict[str, LevelResults] = {}
        self.counted: list[tuple[Path, Summary]] = []  # the oldest first
        self.unread = len(paths)
        self._paths = paths
        self._summarize = summarize

    def run(self) -> Iterator[None]:
        """Read and count the records, yielding after each small step."""
        seen = set()
        for path in reversed(self._paths):  # of copies played to different ends, the first counts
            for summary in self._summarize(path):
                if isinstance(summary, Summary) and summary.place and summary.identity not in seen:
                    seen.add(summary.identity)
                    if summary.level:
                        self.counted.append((path, summary))
                        self.overall.add(summary)
                        self.by_level.setdefault(summary.level, LevelResults()).add(summary)
                if summary is not None:
                    self.unread -= 1
                yield

    def best(self, laps: int, count: int) -> list[Summary]:
        """Return the best `count` matches of that length. Of equal totals, the earlier is first."""
        matches = (match for _, match in self.counted if match.laps == laps)
        return nlargest(count, matches, key=lambda match: match.score)
