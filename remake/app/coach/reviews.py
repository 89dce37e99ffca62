"""Reviews run here, so that windows share the work. A finished one is stored as a report."""

from collections.abc import Generator, Iterator
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from remake.ai.coach.review import Review
from remake.ayafuda import Start
from remake.referee.ayafuda.view import recorded_players
from remake.scenes.services import Services
from remake.storage.json_folder import JsonFolder
from remake.storage.library import Summary
from remake.storage.records import Record, RecordError, read_in_steps
from remake.storage.reports import Mistake, Report

JOBS_KEPT = 4  # in memory


class ReviewJob:
    """This runs one seat's review in steps, and stores its report when it is finished."""

    def __init__(self, record: Record, seat: int, reports: JsonFolder[Report] | None) -> None:
        self.review = Review(record.events, seat, record.unrated(seat))
        self._steps = self._run(record, reports, len(record.events), record.game.finished)

    def run(self) -> Iterator[None]:
        """Advance the review step by step, from wherever the last caller stopped."""
        for _ in self._steps:  # `yield from` would end the steps for good when this is dropped
            yield

    def _run(
        self, record: Record, reports: JsonFolder[Report] | None, events: int, finished: bool
    ) -> Iterator[None]:
        yield from self.review.run()
        if reports is None:
            return
        name, since = record.path.stem, _own_since(record)
        old = reports.get(name)
        known = old.mistakes if old and old.identity == record.identity else ()
        drilled = {mistake.position: mistake for mistake in known}
        mistakes = []
        for rating in self.review.ratings:
            if rating.is_mistake and rating.position >= since:
                new = Mistake(rating.position, str(rating.best), rating.loss, rating.margin)
                before = drilled.get(new.position, new)
                mistakes.append(replace(new, missed=before.missed, solved=before.solved))
        loss = self.review.loss_per_round
        reports.put(name, Report(record.identity, events, finished, loss, tuple(mistakes)))


class Reviews:
    def __init__(self, services: Services) -> None:
        self.reports = JsonFolder(
            services.data_folder / "reviews", Report, services.report_save_failure
        )
        self._folder = services.library.folder("ayafuda")
        self._recent: dict[object, ReviewJob] = {}

    def job_for(self, record: Record, seat: int) -> ReviewJob:
        key = _key(record, seat)
        reports = self.reports if self.is_own(record) and seat == record.you else None
        if key not in self._recent:
            self._recent[key] = ReviewJob(record, seat, reports)
        if len(self._recent) > JOBS_KEPT:
            del self._recent[next(iter(self._recent))]
        return self._recent[key]

    def is_own(self, record: Record) -> bool:
        """Return True for a match in the data folder that the person played, not a simulation."""
        return (
            isinstance(record.start, Start)
            and record.path.parent.resolve() == self._folder.resolve()
            and bool(record.start.shared or not recorded_players(record.start)[record.you].computer)
        )

    def known(self, path: Path, match: Summary) -> float | None:
        """Return the points lost a round from a finished match's stored report, if it has one."""
        report = self.reports.get(path.stem)
        valid = report and report.finished and report.identity == match.identity
        return report.loss_per_round if report and valid else None

    def grade(self, path: Path) -> Generator[None, None, float | None]:
        """Review a match in steps, and return the points that the person lost a round."""
        if record := (yield from read_match(path)):
            job = self.job_for(record, record.you)
            yield from job.run()
            return job.review.loss_per_round
        return None


def read_match(path: Path, beyond: int | None = None) -> Generator[None, None, Record | None]:
    """Read an Ayafuda record in steps, to its end or past `beyond` events. Return None if bad."""
    with suppress(RecordError):
        for record in read_in_steps(path):
            if beyond is not None and len(record.events) > beyond:
                break
            yield
        return record if isinstance(record.start, Start) else None
    return None


def _key(record: Record, seat: int) -> object:
    return record.path.absolute(), record.identity, len(record.events), seat


def taken_back_from(record: Record) -> str | None:
    """Return the name of the file that this record was taken back from, if it was."""
    return str(_origin(record).get("from")) if _origin(record).get("take_back") else None


def _own_since(record: Record) -> int:
    """Return the position from which the moves are the person's: where Play from Here began."""
    events = _origin(record).get("events")
    return events if isinstance(events, int) and not taken_back_from(record) else 0


def _origin(record: Record) -> dict[str, object]:
    origin = getattr(record.start, "branched", None)
    return origin if isinstance(origin, dict) else {}
