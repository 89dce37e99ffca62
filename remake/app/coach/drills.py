"""Drills are the person's past mistakes, picked at random. Missed ones come up more often."""

from collections.abc import Generator, Iterator
from pathlib import Path
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from remake.ai.coach.review import Rating, Review
from remake.app.coach.reviews import Reviews, read_match
from remake.ayafuda import Match, Move
from remake.ayafuda.events import Turn
from remake.referee.ayafuda.watched_match import WatchedMatch
from remake.scenes.ayafuda.replay import players_at
from remake.scenes.coach.drills_window import DrillSupply
from remake.scenes.coach.puzzle import Puzzle
from remake.scenes.services import Services
from remake.storage.records import Record
from remake.storage.reports import Mistake

MATCHES = 60  # drills come from this many of the latest matches
REVIEWED_NOW = 5  # this many of the latest matches are reviewed if they never were

Place = tuple[Path, int]  # a record, and a position in it


class Drill(NamedTuple):
    place: Place
    puzzle: Puzzle


def puzzle_of(services: Services, record: Record, mistake: Rating) -> Puzzle:
    watched = WatchedMatch(_match_at(record, mistake.position))
    players = players_at(record, services.settings, mistake.position)
    return Puzzle(mistake, watched.view(mistake.view.seat, players))


class Drills:
    def __init__(self, services: Services, reviews: Reviews) -> None:
        self.mistakes: dict[Place, Mistake] = {}
        self.next: Drill | None = None
        self.asked = self.right = 0
        self._services, self._reviews = services, reviews
        self._identities: dict[Path, str] = {}
        self._found_in: dict[object, Path] = {}
        self._last: Place | None = None
        self._running_review: Review | None = None
        self._gathered = False

    def supply(self) -> DrillSupply:
        progress = self._running_review.progress if self._running_review else 0
        return DrillSupply(
            len(self.mistakes), bool(self.next), 1 if self._gathered else progress * 0.99
        )

    def gather(self) -> Iterator[None]:
        """Collect past mistakes from stored reviews, then review recent matches. Yield often."""
        library = self._services.library
        yield from library.index.scan()
        paths = {library.index.path(each): each for each in library.entries("ayafuda")[:MATCHES]}
        unchecked = set()
        for path, entry in paths.items():
            if entry.heading.shared and self._reviews.reports.get(path.stem):
                unchecked.add(path)  # the stored review may be of somebody who took the seat
            else:
                self._add_mistakes(path)
            yield
        yield from self.set_up_next()
        superseded, reviewed = set(), 0
        for path in paths:
            due = reviewed < REVIEWED_NOW or path in unchecked
            if due and (record := (yield from read_match(path))):
                if record.origin.get("take_back"):
                    superseded.add(str(record.origin.get("from")))
                if path.name not in superseded and self._reviews.is_own(record):
                    reviewed += 1
                    yield from self._review_if_new(record)
        self._gathered = True

    def _review_if_new(self, record: Record) -> Iterator[None]:
        report = self._reviews.reports.get(record.path.stem)
        if not report or not self._reviews.is_current(report, record):
            job = self._reviews.job_for(record, record.you)
            self._running_review = job.review
            yield from job.run()
        self._add_mistakes(record.path)
        yield from self.set_up_next()

    def set_up_next(self) -> Generator[None]:
        """Pick and set up the next drill, in steps. Avoid the last one unless no other exists."""
        while self.mistakes and not self.next:
            places = [place for place in self.mistakes if place != self._last] or [*self.mistakes]
            answers = sum(each.missed + each.solved for each in self.mistakes.values())
            random = Random(f"{answers}/{len(places)}")
            (place,) = random.choices(places, [self.mistakes[place].weight for place in places])
            if puzzle := (yield from self._set_up(place)):
                self.next = Drill(place, puzzle)
            else:  # its record has gone or changed
                del self.mistakes[place]

    def take(self) -> Drill:
        drill, self.next = self.next, None
        assert drill
        self._last = drill.place
        return drill

    def note_answer(self, place: Place, right: bool) -> None:
        self.asked, self.right = self.asked + 1, self.right + right
        (path, position), reports = place, self._reviews.reports

        def noted(old: Mistake) -> Mistake:
            if right:
                return replace(old, solved=old.solved + 1)
            return replace(old, missed=old.missed + 1)

        self.mistakes[place] = noted(self.mistakes[place])
        if report := reports.get(path.stem):
            mistakes = (noted(m) if m.position == position else m for m in report.mistakes)
            reports.put(path.stem, replace(report, mistakes=tuple(mistakes)))

    def _add_mistakes(self, path: Path) -> None:
        if report := self._reviews.reports.get(path.stem):
            self._identities[path] = report.identity
            for mistake in report.mistakes:
                # A copy of a record, as Take Back makes, repeats its mistakes. Count them once.
                facts = mistake.position, mistake.best, mistake.loss, mistake.margin
                if self._found_in.setdefault(facts, path) == path:
                    self.mistakes[path, mistake.position] = mistake

    def _set_up(self, place: Place) -> Generator[None, None, Puzzle | None]:
        (path, position), mistake = place, self.mistakes[place]
        record = yield from read_match(path, beyond=position)
        if not record or record.identity != self._identities[path]:
            return None
        event = next(iter(record.events[position:]), None)
        match = _match_at(record, position)
        if not (isinstance(event, Turn) and event.seat == record.you and match.round):
            return None
        yield
        view, played = match.round.view(record.you), Move.of(event)
        best = next((move for move in view.moves if str(move) == mistake.best), played)
        rating = Rating(position, match.rounds, view, played, best, mistake.loss, mistake.margin)
        return puzzle_of(self._services, record, rating) if best != played else None


def _match_at(record: Record, position: int) -> Match:
    match = record.game_at(position)
    assert isinstance(match, Match)
    return match
