"""The first try at each day's deal. It outlasts its record, so that deleting one wins nothing."""

from collections.abc import Container, Iterator
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta
from pathlib import Path

import msgspec
from msgspec.structs import replace

from remake.ayafuda import places
from remake.events import Amount
from remake.storage.json_folder import JsonFolder
from remake.storage.recorder import Complain
from remake.storage.records import Record
from remake.storage.reports import Points


def today() -> date:
    return datetime.now(UTC).date()


def day_of(record: Record) -> date | None:
    """Whose deal a match is, if any day's."""
    with suppress(TypeError, ValueError):
        return date.fromisoformat(getattr(record.start, "daily", ""))
    return None


def streak(finished: Container[date], until: date) -> int:
    """Days in a row. The last day is not over, so leaving it open breaks nothing."""
    last, days = until if until in finished else until - timedelta(1), 0
    while last - timedelta(days) in finished:
        days += 1
    return days


class FirstTry(msgspec.Struct, frozen=True):
    record: str  # a file's name
    identity: str
    total: Amount | None = None  # once it is finished
    place: int | None = None
    helped: bool = False
    loss_per_round: Points | None = None  # once it is reviewed
    expert: Amount | None = None  # the total from the same seat


class DailyResults:
    def __init__(self, data_folder: Path, complain: Complain) -> None:
        self._shelf = JsonFolder(data_folder / "daily", FirstTry, complain, durable=True)
        self._played: dict[date, FirstTry] = {}  # in this run, in case the file is deleted

    def get(self, day: date) -> FirstTry | None:
        first = self._shelf.get(str(day))
        if first is None and (first := self._played.get(day)):
            self._put(day, first)
        return first

    def each(self) -> Iterator[tuple[date, FirstTry]]:
        """The latest first."""
        for name in reversed(self._shelf.names()):
            with suppress(ValueError):
                if first := self._shelf.get(name):
                    yield date.fromisoformat(name), first

    def begin(self, day: date, record: Record) -> None:
        self._put(day, FirstTry(record.path.name, record.identity))

    def amend(self, day: date, **facts: object) -> None:
        if first := self.get(day):
            self._put(day, replace(first, **facts))

    def attend(self, record: Record) -> None:
        """A match is about to be played on, and may be a first try."""
        if (day := self._open_day(record)) and (first := self.get(day)):
            self._played[day] = first

    def follow(self, old: Record, new: Record) -> None:
        """A match goes on in another record."""
        if day := self._open_day(old):
            self.begin(day, new)

    def settle(self, record: Record) -> None:
        """Note the result, if this is a first try that has just ended."""
        if record.game.finished and (day := self._open_day(record)):
            totals, you = record.game.totals, record.you
            result = {"total": totals[you], "place": places(totals)[you]}
            self.amend(day, record=record.path.name, helped=bool(record.helped), **result)

    def catch_up(self) -> None:
        """Write what a full disk kept out, or a file that has been deleted."""
        self._shelf.catch_up()
        for day in self._played:
            self.get(day)

    def _put(self, day: date, first: FirstTry) -> None:
        self._played[day] = first
        self._shelf.put(str(day), first)

    def _open_day(self, record: Record) -> date | None:
        day = day_of(record)
        first = day and self.get(day)
        return day if first and first.total is None and first.identity == record.identity else None
