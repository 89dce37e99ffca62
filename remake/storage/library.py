"""The records in the data folder, and what they add up to."""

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
from remake.storage.files import lock, write_atomically
from remake.storage.formats import GAMES
from remake.storage.lines import parse
from remake.storage.recorder import Recorder
from remake.storage.records import Record, RecordError, read_record, reading

DEMO = RESOURCES / "demo.jsonl"
SHARED = "shared-"  # how the name of a shared table's record begins


class _SharedStart(msgspec.Struct):
    """The fields of a server's record that go into a file's name, limited to what is safe there."""

    game: Literal["ayafuda", "erzhang"]
    shared: Annotated[str, msgspec.Meta(pattern=r"^[0-9a-f]{1,32}\Z")]
    you: int | None = None


class Library:
    def __init__(self, data_folder: Path) -> None:
        self.root = data_folder / "records"
        self._looks = data_folder / "looked"  # an empty file for each match, named by its identity
        self._unsaved_looks: dict[str, int] = {}

    def folder(self, game: str) -> Path:
        return self.root / game

    def records(self, *games: str) -> list[Path]:
        """The one last played first. No file is opened, so that thousands list quickly."""
        found = []
        for game in games or GAMES:
            with suppress(OSError), os.scandir(self.folder(game)) as entries:
                for entry in entries:
                    with suppress(OSError):
                        if entry.name.endswith(".jsonl"):
                            found.append((entry.stat().st_mtime_ns, entry.path))
        return [Path(path) for _, path in sorted(found, reverse=True)]

    def last_match(self) -> Path | None:
        """The match last played alone, if it is unfinished.

        One that another copy has open is skipped, and so is one that Take Back left behind.
        """
        for path in self.records("ayafuda"):
            with suppress(OSError):
                if path.name.startswith(SHARED) or not path.stat().st_size:
                    continue  # a full disk leaves an empty file
                if _has_ended(path):
                    return None
                with suppress(RecordError):  # going on with it will name the fault
                    if self._was_taken_back(Summary.of(read_record(path))):
                        continue
                return path
        return None

    def unfinished(self) -> Path | None:
        """The latest match that can go on."""
        for path in self.records("ayafuda"):
            with suppress(RecordError, OSError):
                if not _has_ended(path):
                    match = Summary.of(read_record(path))
                    if match.can_go_on and not self._was_taken_back(match):
                        return path
        return None

    def latest(self) -> Path:
        """The latest record in which anything happened, or else the demo."""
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
        """Raises `OSError`: for a record that is being played, `InUseError`."""
        if path.parent.parent != self.root:
            raise OSError(0, "not a record of this data folder", str(path))
        with suppress(FileNotFoundError):
            with path.open("rb") as file:
                lock(file)
            path.unlink()

    def note_look(self, record: Record) -> None:
        """Hidden cards were shown. The match may be open elsewhere, so its file is left alone."""
        if not isinstance(record.game, Match) or record.game.finished or not record.events:
            return
        self._note(record.identity)

    def note_hint(self, record: Record) -> None:
        """It must hold even if the match is left before another line is written."""
        self._note(f"{record.identity}.hint")

    def note_taken_back(self, record: Record) -> None:
        """The match goes on in another record. Going on with this one would take back too."""
        self.note_look(record)
        self._note(_taken_back(record.identity, len(record.events)))

    def mark_if_helped(self, record: Record, recorder: Recorder) -> None:
        """For a live match: on resuming it, and before each line."""
        identity = record.identity
        for reason, name in ("looked", identity), ("hint", f"{identity}.hint"):
            if self._looked_when(name) is not None:
                record.helped.add(reason)
                recorder.mark(reason)

    def summarize(self, path: Path) -> Iterator["Summary | RecordError | None"]:
        """Yields None after each slice of work, and last the summary or what is wrong."""
        for summary in summarize(path):
            if isinstance(summary, Summary) and self._helped_by_a_look(path, summary):
                summary = summary._replace(helped=True, level=None)
                summary = summary._replace(taken_back=self._was_taken_back(summary))
            yield summary

    def statistics(self) -> "Statistics":
        return Statistics(self.records("ayafuda"), self.summarize)

    def _note(self, name: str) -> None:
        if self._looked_when(name) is None:
            try:
                self._looks.mkdir(parents=True, exist_ok=True)
                (self._looks / name).touch()
            except OSError:
                self._unsaved_looks[name] = time.time_ns()

    def _looked_when(self, identity: str) -> int | None:
        with suppress(OSError):
            return (self._looks / identity).stat().st_mtime_ns
        return self._unsaved_looks.get(identity)

    def _was_taken_back(self, match: "Summary") -> bool:
        return self._looked_when(_taken_back(match.identity, match.events)) is not None

    def _helped_by_a_look(self, path: Path, summary: "Summary") -> bool:
        """A look at an old, unfinished copy cannot have helped a match that was over by then."""
        when = self._looked_when(summary.identity)
        with suppress(OSError):
            return when is not None and (not summary.place or when <= path.stat().st_mtime_ns)
        return False


def _taken_back(identity: str, events: int) -> str:
    """A mark's name. It no longer fits once the old record has been played on."""
    return f"{identity}.taken-back-{events}"


def _has_ended(path: Path) -> bool:
    """A glance at the last line, which saves reading thousands of matches through.

    Raises `InUseError` for a match that a running copy is playing.
    """
    with path.open("rb") as file:
        lock(file)
        file.seek(max(path.stat().st_size - 1000, 0))
        lines = file.read().strip().splitlines()
    with suppress(ValueError, LookupError, TypeError):
        return bool(parse(lines[-1])["type"] == "end")
    return False


class Summary(NamedTuple):
    """A record from the side of the player whose copy it is."""

    game: str
    date: str
    rounds: int
    score: int
    place: int | None = None  # in a finished match
    best_round: int = 0
    level: str | None = None  # of the opponents, in a match that counts for the statistics
    helped: bool = False
    identity: str = ""
    names: tuple[str, ...] = ()  # by seat, in Ayafuda only
    totals: tuple[int, ...] = ()
    name: str = ""  # one's own
    laps: int = LAPS
    events: int = 0
    taken_back: bool = False  # it ends where Take Back left it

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
        names, totals = tuple(record.names()), tuple(game.totals)
        summary = summary._replace(names=names, totals=totals, name=names[you], laps=game.laps)
        if not game.finished:
            return summary
        levels = start.levels if isinstance(start.levels, list) else []
        opponents = levels[:you] + levels[you + 1 :]
        gave_way = any(line.seat == you for lines in record.seatings.values() for line in lines)
        own = levels[you : you + 1] == ["person"]
        counts = own and opponents and not (start.branched or record.helped or gave_way)
        return summary._replace(
            place=places(game.totals)[you],
            best_round=max(score.deltas[you] for score in game.scores),
            level=("person" if "person" in opponents else str(opponents[0])) if counts else None,
        )


def _winnings(record: Record) -> int:
    """At the table: a purchase is no loss, and a fresh start no gain."""
    if not record.game.totals:
        return 0
    you, events = record.you, record.events
    brought = record.begin().totals + [event.coins for event in events if isinstance(event, Join)]
    otherwise = sum(each.delta for each in events if isinstance(each, Coins) and each.player == you)
    return record.game.totals[you] - brought[you] - otherwise


def _date(record: Record) -> str:
    with suppress(TypeError, ValueError):
        return f"{datetime.fromisoformat(record.start.date):%Y-%m-%d %H:%M}"
    return record.path.stem


def summarize(path: Path) -> Iterator[Summary | RecordError | None]:
    """Yields None after each slice of work, and last the summary or what is wrong."""
    try:
        for record in reading(path):  # noqa: B007
            yield None
        yield Summary.of(record)
    except RecordError as error:
        yield error


@dataclass
class LevelResults:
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
    """Of the finished matches that the person played unhelped from their first deal, each once."""

    def __init__(
        self, paths: list[Path], summarize: Callable[[Path], Iterator[object]] = summarize
    ) -> None:
        """`paths` has the latest first."""
        self.overall = LevelResults()
        self.by_level: dict[str, LevelResults] = {}
        self.counted: list[tuple[Path, Summary]] = []  # the oldest first
        self.unread = len(paths)
        self._paths = paths
        self._summarize = summarize

    def run(self) -> Iterator[None]:
        met = set()
        for path in reversed(self._paths):  # of copies played to different ends, the first counts
            for summary in self._summarize(path):
                if isinstance(summary, Summary) and summary.place and summary.identity not in met:
                    met.add(summary.identity)
                    if summary.level:
                        self.counted.append((path, summary))
                        self.overall.add(summary)
                        self.by_level.setdefault(summary.level, LevelResults()).add(summary)
                self.unread -= summary is not None
                yield

    def best(self, laps: int, count: int) -> list[Summary]:
        """The highest totals in matches of that length. Of equal ones, the earlier is first."""
        matches = (match for _, match in self.counted if match.laps == laps)
        return nlargest(count, matches, key=lambda match: match.score)
