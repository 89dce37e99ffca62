"""Work out the result of the person's first try at each daily deal, and their streak.

The result comes from the day's records. A file in `daily/` adds the grade and the expert's score,
and stands in for a record that has been deleted, so that deleting it gives no second try.
"""

from collections.abc import Generator, Iterator
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta
from pathlib import Path

import msgspec
from msgspec.structs import asdict, replace

from remake.ayafuda import places
from remake.events import Amount
from remake.storage.files import Complain, finish
from remake.storage.index import Entry, Heading, time_in_name
from remake.storage.json_file import JsonFolder
from remake.storage.library import Library
from remake.storage.records import Record
from remake.storage.reports import Points


def today() -> date:
    return datetime.now(UTC).date()


def end_of(day: date) -> datetime:
    """Return the moment at which a day's deal is replaced by the next day's: midnight UTC."""
    return datetime.combine(day + timedelta(1), time(), UTC)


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
    began: float | None = None  # in seconds since 1970; release 2 did not store it

    @property
    def order(self) -> tuple[float, str]:
        """Of two tries at a day, the one with the lower order was begun first."""
        return time_in_name(self.record) if self.began is None else self.began, self.identity

    def merged(self, other: "FirstTry") -> "FirstTry":
        """Return the try that two devices' files for a day agree to keep: the first result."""
        first, second = sorted((self, other), key=lambda t: (t.total is None, t.order, t.total))
        if (first.identity, first.total) != (second.identity, second.total):
            return first
        missing = {
            name: value for name, value in asdict(second).items() if getattr(first, name) is None
        }
        return replace(first, **missing, helped=first.helped or second.helped)


class DailyResults:
    """Each day's first try, according to the records that the library's last scan found."""

    def __init__(self, library: Library, complain: Complain, durable: bool = True) -> None:
        self.notes = JsonFolder(library.root.with_name("daily"), FirstTry, complain, durable)
        self._library, self._index = library, library.index
        self._grouped: tuple[object, dict[date, list[Entry]]] = None, {}

    def get(self, day: date) -> FirstTry | None:
        note = self.notes.get(str(day))
        tries = {each.identity: each for each in self._recorded(day)}
        if note and note.total is not None:
            recorded = tries.get(note.identity)
            if recorded is None or recorded.total is None:
                helped = note.helped or self._library.has_mark_of_help(note.identity)
                tries[note.identity] = replace(note, helped=helped)
            elif recorded.total == note.total:
                grade = {"loss_per_round": note.loss_per_round, "play": note.play}
                helped = recorded.helped or note.helped
                tries[note.identity] = replace(recorded, helped=helped, **grade)
        first = min(tries.values(), key=lambda each: each.order, default=note)
        return replace(first, expert=note.expert) if first and note else first

    def first_tries(self) -> Iterator[tuple[date, FirstTry] | None]:
        """Scan the records, and yield each day with its first try, the latest day first.

        None is yielded between small steps of the work.
        """
        yield from self._index.scan()
        days = set(self._by_day())
        yield None
        for name in self.notes.names():
            with suppress(ValueError):
                days.add(date.fromisoformat(name))
        for day in sorted(days, reverse=True):
            for entry in self._by_day().get(day, ()):
                yield from self._index.read(entry)
            if first := self.get(day):
                yield day, first
        yield from self._index.saving()

    def record_of(self, first: FirstTry) -> Path | None:
        """Return the path of a try's record, or None if that has been deleted."""
        entry = self._index.look_at(self._library.folder("ayafuda") / Path(first.record).name)
        if entry is None or entry.heading.identity != first.identity:
            return None
        summary = self._index.summary(entry)
        whole = not summary.damaged and (summary.place or first.total is None)
        return self._index.path(entry) if whole else None

    def is_finished(self, day: date) -> bool:
        """Return True if any try at the day was finished, so that no merge shortens a streak."""
        entries = self._own_entries(day)
        if any(each.summary and each.summary.place for each in entries):
            return True
        note = self.notes.get(str(day))  # this is quicker than reading a record
        noted = note is not None and note.total is not None
        return noted or any(self._index.summary(each).place for each in entries)

    def streak(self, until: date) -> int:
        return finish(self.counting_streak(until))

    def counting_streak(self, until: date) -> Generator[None, None, int]:
        """Count, in steps, the finished days in a row that end on `until` or the day before it."""
        last = until if self.is_finished(until) else until - timedelta(1)
        days = 0
        while self.is_finished(last - timedelta(days)):
            days += 1
            yield
        return days

    def note(self, record: Record) -> None:
        """Store how a match stands, if it is its day's first try, in case its record is lost."""
        if not (day := record.day):
            return
        self._index.look_at(record.path)
        heading, first = Heading.of(record), self.get(day)
        own = FirstTry(record.path.name, record.identity, began=heading.began)
        if first and first.identity == own.identity:
            own = first
        elif heading.practice or (first and (first.total is not None or self._recorded(day))):
            return
        if record.game.finished and own.total is None:  # the record could not be written
            totals, you = record.game.totals, record.you
            own = replace(
                own, total=totals[you], place=places(totals)[you], helped=bool(record.helped)
            )
        self._store(day, own)

    def update(self, day: date, **facts: object) -> None:
        """Add a grade or the expert's score to the day's first try, if the day has one."""
        if first := self.get(day):
            self._store(day, replace(first, **facts))

    def _store(self, day: date, first: FirstTry) -> None:
        note = self.notes.get(str(day))
        if first != note and (first.total is not None or not note or note.total is None):
            self.notes.put(str(day), first)

    def _recorded(self, day: date) -> list[FirstTry]:
        """Return the tries at a day that have a record, with one for all the copies of a match."""
        library, index = self._library, self._index
        found = (index.look_at(index.path(each)) for each in self._own_entries(day))
        entries = [each for each in found if each and not index.summary(each).damaged]
        replaced = {each.heading.replaces for each in entries}
        matches: dict[str, list[Entry]] = {}
        for each in entries:
            matches.setdefault(each.heading.identity, []).append(each)
        tries = []
        for identity, copies in matches.items():
            entry = library.copy_that_counts(copies)
            if not (any(each.name in replaced for each in copies) or library.was_taken_back(entry)):
                match, helped = index.summary(entry), any(map(library.is_helped, copies))
                total = match.score if match.place else None
                began = entry.heading.began
                tries.append(
                    FirstTry(entry.name, identity, total, match.place, helped, began=began)
                )
        return tries

    def _own_entries(self, day: date) -> list[Entry]:
        return [each for each in self._by_day().get(day, ()) if not self._library.is_guest(each)]

    def _by_day(self) -> dict[date, list[Entry]]:
        entries = self._index.entries
        if self._grouped[0] is not entries:  # the index makes a new list whenever it changes
            days: dict[date, list[Entry]] = {}
            for entry in entries:
                if entry.heading.day and not entry.heading.practice:
                    days.setdefault(entry.heading.day, []).append(entry)
            self._grouped = entries, days
        return self._grouped[1]
