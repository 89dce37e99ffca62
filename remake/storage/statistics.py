"""Add up the person's finished matches, for Statistics and Best Scores."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from heapq import nlargest

from remake.storage.index import Entry
from remake.storage.library import Library
from remake.storage.summaries import Summary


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

    def __init__(self, library: Library) -> None:
        self.overall = LevelResults()
        self.by_level: dict[str, LevelResults] = {}
        self.counted: list[tuple[Entry, Summary]] = []  # the latest first
        self.unread = self._total = 0  # matches
        self.done = False
        self._library = library

    @property
    def progress(self) -> float:
        return 1 - self.unread / self._total if self._total else 0

    def run(self) -> Iterator[None]:
        """Count the matches, the latest first, yielding after each small step."""
        library, index = self._library, self._library.index
        yield from index.scan()
        matches: dict[str, list[Entry]] = {}
        for entry in library.entries("ayafuda"):
            matches.setdefault(entry.heading.identity, []).append(entry)
            yield
        self.unread = self._total = len(matches)
        marked = library.marked()
        for identity, copies in matches.items():
            for entry in copies:
                yield from index.read(entry)
            entry = library.copy_that_counts(copies)
            match = index.summary(entry)
            helped = identity in marked or any(index.summary(each).helped for each in copies)
            if match.level and not helped:
                self.counted.append((entry, match))
                self.overall.add(match)
                self.by_level.setdefault(match.level, LevelResults()).add(match)
            self.unread -= 1
            yield
        yield from index.saving()
        self.done = True

    def best(self, laps: int, count: int) -> list[Summary]:
        """Return the best `count` matches of that length. Of equal totals, the earlier is first."""
        matches = (match for _, match in reversed(self.counted) if match.laps == laps)
        return nlargest(count, matches, key=lambda match: match.score)
