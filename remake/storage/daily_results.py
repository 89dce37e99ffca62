"""Store the result of the person's first try at each daily deal.

The result is kept apart from the match's record, so deleting the record gives no second try.
"""

from collections.abc import Container, Iterator
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta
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


def end_of(day: date) -> datetime:
    """Return the moment at which a day's deal is replaced by the next day's: midnight UTC."""
    return datetime.combine(day + timedelta(1), time(), UTC)


def day_of(record: Record) -> date | None:
    """Return the date of the daily deal that a record holds, or None for any other game."""
    with suppress(TypeError, ValueError):
        return date.fromisoformat(getattr(record.start, "daily", ""))
    return None


def streak(finished: Container[date], until: date) -> int:
    """Count the consecutive finished days that end on `until`, or on the day before it."""
    last = until if until in finished else until - timedelta(1)
    days = 0
    while last - timedelta(days) in finished:
        days += 1
    return days


class FirstTry(msgspec.Struct, frozen=True):
    """The person's first match with one day's deal, and its result once there is one."""

    record: str  # the name of the record's file
    identity: str
    total: Amount | None = None  # None until the match is finished
    place: int | None = None
    helped: bool = False
    loss_per_round: Points | None = None  # None until the match is reviewed
    expert: Amount | None = None  # the expert computer player's total from the same seat
    play: Amount | None = None  # what all the mistakes cost, as a number of zero or less


class DailyResults:
    def __init__(self, data_folder: Path, complain: Complain) -> None:
        self._files = JsonFolder(data_folder / "daily", FirstTry, complain, durable=True)
        self._played: dict[date, FirstTry] = {}  # from this run, in case a file is deleted

    def get(self, day: date) -> FirstTry | None:
        first = self._files.get(str(day))
        if first is None and (first := self._played.get(day)):
            self._put(day, first)
        return first

    def first_tries(self) -> Iterator[tuple[date, FirstTry]]:
        """Yield each day with its first try, the latest day first."""
        for name in reversed(self._files.names()):
            with suppress(ValueError):
                if first := self._files.get(name):
                    yield date.fromisoformat(name), first

    def begin(self, day: date, record: Record) -> None:
        """Store a record as the day's first try."""
        self._put(day, FirstTry(record.path.name, record.identity))

    def update(self, day: date, **facts: object) -> None:
        """Change the given fields of the day's first try, if the day has one."""
        if first := self.get(day):
            self._put(day, replace(first, **facts))

    def keep_in_memory(self, record: Record) -> None:
        """If the record is a day's unfinished first try, remember that in case its file is lost."""
        if (day := self._unfinished_day(record)) and (first := self.get(day)):
            self._played[day] = first

    def continue_in(self, old: Record, new: Record) -> None:
        """If `old` is a day's unfinished first try, make the record `new` that day's first try."""
        if day := self._unfinished_day(old):
            self.begin(day, new)

    def store_result(self, record: Record) -> None:
        """Store the result of a finished match, if the match is a day's first try."""
        if record.game.finished and (day := self._unfinished_day(record)):
            totals, you = record.game.totals, record.you
            result = {"total": totals[you], "place": places(totals)[you]}
            self.update(day, record=record.path.name, helped=bool(record.helped), **result)

    def catch_up(self) -> None:
        """Write again any result that could not be saved, or whose file has been deleted."""
        self._files.catch_up()
        for day in self._played:
            self.get(day)

    def _put(self, day: date, first: FirstTry) -> None:
        self._played[day] = first
        self._files.put(str(day), first)

    def _unfinished_day(self, record: Record) -> date | None:
        """Return the date of the daily deal if the record is its unfinished first try, or None."""
        day = day_of(record)
        first = day and self.get(day)
        return day if first and first.total is None and first.identity == record.identity else None
