"""Sum up a record in a few facts, and add up the summaries of many matches as statistics."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from heapq import nlargest
from pathlib import Path
from typing import NamedTuple

from remake.ayafuda import Match, Start, places
from remake.ayafuda.rulings import LAPS
from remake.erzhang import Coins
from remake.erzhang.events import Join
from remake.nicknames import PlayerName
from remake.storage.records import Record, RecordError, read_in_steps, seat_names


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
    abandoned: bool = False  # it is an unfinished match of a shared table
    daily: bool = False  # it is a match of Today's Deal

    @property
    def can_go_on(self) -> bool:
        return self.game == "ayafuda" and self.place is None and not self.abandoned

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
        summary = summary._replace(daily=bool(start.daily))
        if not game.finished:
            return summary._replace(abandoned=bool(start.shared))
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
    """Return what the record's owner won in play, not counting purchases or free coins."""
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
