"""Runs the coach's reviews of matches, shares them between windows, and stores their results."""

import os
from collections.abc import Callable, Generator, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from remake.ai.coach.review import Decision, Rating, Review
from remake.ayafuda import Start
from remake.referee.ayafuda.view import recorded_players
from remake.scenes.services import Services
from remake.storage.index import Entry
from remake.storage.json_file import JsonFolder
from remake.storage.records import Record, RecordError, reading
from remake.storage.reports import Mistake, Report

JOBS_KEPT, RATINGS_KEPT = 4, 1000  # in memory


class ReviewJob:
    """Runs a match's review in steps, which any window may advance, and then calls `finish`."""

    def __init__(self, review: Review, finish: Callable[[], None]) -> None:
        self.review = review
        self._steps = self._run(finish)

    def run(self) -> Iterator[None]:
        """Advance the review step by step, from wherever the last caller stopped."""
        for _ in self._steps:  # with `yield from`, closing this would close `_steps` too
            yield

    def _run(self, finish: Callable[[], None]) -> Iterator[None]:
        yield from self.review.run()
        finish()


class Reviews:
    def __init__(self, services: Services) -> None:
        self.reports = JsonFolder(services.library.reviews, Report, services.report_save_failure)
        self._services, self._folder = services, services.library.folder("ayafuda")
        self._recent: dict[object, ReviewJob] = {}
        self._ratings: dict[Decision, Rating] = {}

    def person_at(self, record: Record, seat: int) -> str | None:
        return record.person_at(seat, self._services.settings.name)

    def new_review(self, record: Record, seat: int) -> Review:
        """Make a review of a seat's moves so far, which reuses the ratings already made."""
        for oldest in list(self._ratings)[:-RATINGS_KEPT]:
            del self._ratings[oldest]
        unrated = record.unrated(seat, self._services.settings.name)
        return Review(
            record.events, seat, unrated, self._ratings, self._stored_ratings(record, seat)
        )

    def job_for(self, record: Record, seat: int) -> ReviewJob:
        """Return the job that reviews a seat's moves in a record, reusing a recent one if any.

        When the job ends, it stores a report if the seat was played by the user of this game.
        """
        events, person = len(record.events), self.person_at(record, seat)
        key = record.path.absolute(), record.identity, events, seat, person
        if key not in self._recent:
            review = self.new_review(record, seat)
            blank = Report(record.identity, events, record.game.finished, None, (), person)
            self._recent[key] = ReviewJob(review, partial(self._store, record, review, blank))
        if len(self._recent) > JOBS_KEPT:
            del self._recent[next(iter(self._recent))]
        return self._recent[key]

    def _store(self, record: Record, review: Review, blank: Report) -> None:
        """Store a finished review as a report, if it is of the person's own, undeleted match."""
        if review.seat != record.you or not self.is_own(record) or not os.path.exists(record.path):  # noqa: PTH110
            return
        differing = [rating for rating in review.ratings if rating.best != rating.played]
        mistakes, close_calls = (
            tuple(
                Mistake(each.position, str(each.best), each.loss, each.margin)
                for each in differing
                if each.is_mistake is wanted
            )
            for wanted in (True, False)
        )
        report = replace(
            blank, loss_per_round=review.loss_per_round, mistakes=mistakes, close_calls=close_calls
        )
        old = self.reports.get(record.path.stem)
        if old and old.identity == record.identity:
            report = report.with_drills_of(old)
        if report != old:
            self.reports.put(record.path.stem, report)

    def _stored_ratings(self, record: Record, seat: int) -> Callable[[Decision], Rating | None]:
        """Return a function that finds a decision's rating in the record's stored report."""
        is_own = seat == record.you and self.is_own(record)
        report = self.reports.get(record.path.stem) if is_own else None
        if not (report and self.is_current(replace(report, events=len(record.events)), record)):
            return lambda decision: None
        stored = {each.position: each for each in (*report.mistakes, *(report.close_calls or ()))}

        def rating(decision: Decision) -> Rating | None:
            if each := stored.get(decision.position):
                best = next((move for move in decision.view.moves if str(move) == each.best), None)
                return Rating(*decision, best, each.loss, each.margin) if best else None
            was_rated = report.close_calls is not None and decision.position < report.events
            return Rating(*decision, decision.played, 0.0, 0.0) if was_rated else None

        return rating

    def is_current(self, report: Report, record: Record) -> bool:
        """Return True if a report covers all of this record, and rates the right person."""
        changed_hands = any(
            line.seat == record.you for lines in record.seatings.values() for line in lines
        )
        if changed_hands and report.person != self.person_at(record, record.you):
            return False
        return (report.identity, report.events) == (record.identity, len(record.events))

    def is_own(self, record: Record) -> bool:
        """Return True for a match in the data folder that the person played, not a simulation."""
        return (
            isinstance(record.start, Start)
            and record.path.parent.resolve() == self._folder.resolve()
            and bool(record.start.shared or not recorded_players(record.start)[record.you].computer)
        )

    def known(self, match: Entry) -> float | None:
        """Return the points per round that mistakes cost in a finished match, if that is stored."""
        report = self.reports.get(Path(match.name).stem)
        valid = report and report.finished and report.identity == match.heading.identity
        return report.loss_per_round if report and valid else None

    def grade(self, match: Entry) -> Generator[None, None, float | None]:
        """Review a match in steps, and return the points per round that mistakes cost."""
        if record := (yield from read_match(self._folder / match.name)):
            job = self.job_for(record, record.you)
            yield from job.run()
            return job.review.loss_per_round
        return None


def read_match(path: Path, beyond: int | None = None) -> Generator[None, None, Record | None]:
    """Read an Ayafuda record in steps, or return None if it is unreadable or of another game.

    If `beyond` is given, stop once more than that many events have been read.
    """
    with suppress(RecordError):
        record = yield from reading(path, None if beyond is None else beyond + 1)
        return record if isinstance(record.start, Start) else None
    return None
