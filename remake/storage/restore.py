"""Merge a backup, another data folder or one record into the data folder. Nothing is deleted.

Everything is checked before the first write. Each write is atomic, and repeating a merge changes
nothing, so a restore that was cut short is completed by restoring again.
"""

import re
from collections import Counter
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping
from contextlib import closing, suppress
from io import BytesIO
from itertools import count, groupby
from pathlib import Path
from typing import NoReturn, TypeVar

from msgspec.structs import replace

from remake.storage.backup import FOREIGN, MANIFEST, BackupError, Manifest, Member, opened
from remake.storage.daily_results import DailyResults, FirstTry
from remake.storage.files import InUseError, each_step, finish, write_atomically
from remake.storage.formats import GAMES, NEWEST_FORMAT
from remake.storage.index import Heading, is_record_name, time_in_name
from remake.storage.json_file import Fields, JsonFile, JsonFolder, parse_file
from remake.storage.library import LastPlayed, Library, is_in_use
from remake.storage.lines import is_archive, is_cut, numbered_lines, parse
from remake.storage.records import RecordError, read_opening, reading
from remake.storage.reports import Report
from remake.storage.server_tokens import ServerTokens, StoredTokens
from remake.storage.settings import Preferences
from remake.storage.wallet import Belongings, Wallet, recount

T = TypeVar("T")
Arrivals = Counter[str]  # what came in, counted by the keys of `_ARRIVALS`

_ARRIVALS = "games", "days", "reviews", "marks", "coins", "items", "settings", "servers"
_FORMS: dict[str, type] = {
    MANIFEST: Manifest,
    "daily": FirstTry,
    "reviews": Report,
    "wallet.json": Belongings,
    "settings.json": Fields,
    "tables.json": StoredTokens,
    "last-played.json": LastPlayed,
}
_SAFE_NAME = re.compile(r"(?!(?i:con|prn|aux|nul|com\d|lpt\d) *\.)\w[\w ,.()\[\]-]{0,60}\.jsonl")


def restore(data_folder: Path, source: Path) -> Generator[float, None, Arrivals]:
    """Merge `source` into the data folder, yielding the fraction done. Return what came in.

    Raise `OSError` or `RecordError` if the source is refused, or if the disk fails.
    """
    merge = _Merge(data_folder)
    if not is_archive(source):
        try:
            yield from _at(0, reading(source))
        except RecordError as error:
            if is_record_name(source.name) or (error.line or 0) > 1:
                raise
            raise BackupError(source, *FOREIGN) from None
        yield from _at(0.5, merge.prepare())
        merge.add_file(source)
        return merge.arrivals
    with opened(source) as checking:
        members = yield from each_step(checking, lambda part: 0.1 * part)
        headings = yield from each_step(_check(source, members), lambda part: 0.1 + 0.2 * part)
        for name in "settings.json", "tables.json", "last-played.json":
            JsonFile(data_folder / name, Fields).read(move_damaged=False)  # raises if it is newer
        yield from _at(0.3, merge.prepare())
        if not (data_folder / "wallet.json").exists():  # it will be counted from these records
            for entry in merge.library.entries("erzhang"):
                yield from _at(0.3, merge.library.index.read(entry))
        members.sort(key=lambda member: (member.data_folder, _merging_order(member)))
        done = 0
        with closing(merge.open_wallet()) as wallet:
            for _, group in groupby(members, key=lambda member: member.data_folder):
                for merged in merge.add_folder(source, list(group), headings, wallet):
                    done += bool(merged)
                    yield 0.3 + 0.7 * done / len(members)
    merge.library.index.save()
    return +merge.arrivals


def keep(data_folder: Path, record: Path) -> Path:
    """Copy a record that has been read into the data folder, and return its path there."""
    merge = _Merge(data_folder)
    for _ in merge.prepare():
        pass
    return merge.add_file(record)


def sentence(say: Callable[..., str], arrivals: Arrivals) -> str:
    """Say in one sentence what came in. `say` looks up a string of the wanted language."""
    parts = [say(f"restored.{key}", n=arrivals[key]) for key in _ARRIVALS if arrivals[key]]
    if len(parts) > 1:
        parts[-2:] = [say("restored.and", first=parts[-2], last=parts[-1])]
    return (
        say("restored.all", what=say("restored.comma").join(parts))
        if parts
        else say("restored.none")
    )


def _check(source: Path, members: list[Member]) -> Generator[float, None, dict[Member, Heading]]:
    """Refuse a source that is newer or not of this game. Return the heading of each record."""
    headings, is_ours = {}, False
    for done, member in enumerate(members):
        if member.kind == "records":
            try:
                opening = read_opening(Path(member.path.name), BytesIO(member.read()))
                headings[member], is_ours = Heading.of(opening), True
            except RecordError as error:
                if "is newer" in error.cause:
                    cause = f"its {member.path.name} was written by a newer version of the game"
                    raise BackupError(source, cause, "newer") from None
                if member.path.parent.name in GAMES:  # a damaged record is the person's too
                    headings[member] = Heading(
                        member.path.parent.name, time_in_name(member.path.name)
                    )
        elif member.kind in _FORMS and _parse(source, member, _FORMS[member.kind]) is not None:
            # Many programs have a settings.json or a tables.json.
            is_ours |= member.kind in (MANIFEST, "wallet.json", "daily")
        yield done / len(members)
    if not is_ours:
        raise BackupError(source, *FOREIGN)
    return headings


class _Merge:
    def __init__(self, data_folder: Path) -> None:
        self.arrivals = Arrivals()
        self.library = Library(data_folder)
        self._folder, self._index = data_folder, self.library.index
        self._days = DailyResults(self.library, _fail, durable=False)
        self._reports = JsonFolder(self.library.reviews, Report, _fail)
        self._copies: dict[str, list[Path]] = {}  # the records here, by identity
        self._new_days: set[str] = set()

    def prepare(self) -> Iterator[None]:
        yield from self._index.scan()
        for entry in self._index.entries:
            self._copies.setdefault(entry.heading.identity, []).append(self._index.path(entry))

    def add_file(self, path: Path) -> Path:
        """Store one record. It may be a friend's, so the wallet and Go On stay as they are."""
        data, heading = path.read_bytes(), Heading.of(read_opening(path))
        for copy in self._copies.get(heading.identity, ()):
            if heading.shared and _continues(copy.read_bytes(), data, you=None):
                return copy  # the same game, as the person saw it from their own seat
        if heading.own_visit:
            with suppress(InUseError), closing(self.open_wallet()) as wallet:
                wallet.change()  # or else it would be counted from this record
        last = self.library.note_of_last_match()
        kept = self.add_record(path.name, data, heading)
        entry = self._index.look_at(kept)
        if last and last.when <= heading.began and entry and self._index.summary(entry).place:
            self.library.last_played.write(replace(last, when=heading.began + 1))
        return kept

    def open_wallet(self) -> Wallet:
        """Open the wallet, and date it before records of other devices' visits arrive."""
        wallet = Wallet(self._folder, _fail, self.library)
        dated = wallet.now.dated(entry.heading for entry in self.library.entries("erzhang"))
        if dated != wallet.now:
            wallet.change(visited=dated.visited)
        return wallet

    def add_folder(
        self, source: Path, members: list[Member], headings: dict[Member, Heading], wallet: Wallet
    ) -> Iterator[bool | None]:
        """Merge the files of one data folder. Yield True after each, and None between steps."""
        paths: dict[str, Path] = {}  # where each match is now, by the stem that it had
        visits, has_wallet = [], False
        for member in members:
            form, name = _FORMS.get(member.kind), member.path.stem
            value = _parse(source, member, form) if form else None
            if heading := headings.get(member):
                path = self.add_record(member.path.name, member.read(), heading)
                if heading.game == "ayafuda":
                    paths[name] = path
                else:
                    visits.append(path)
            elif member.kind == "looked":
                self._add_mark(member.path.name)
            elif isinstance(value, Belongings):
                has_wallet = True
                self._add_wallet(wallet, value.dated(headings[m] for m in members if m in headings))
            elif isinstance(value, Report) and name in paths:
                self._add_report(paths[name].stem, value)
            elif isinstance(value, FirstTry):
                self._add_day(name, value)
            elif isinstance(value, LastPlayed):
                path = paths.get(Path(value.record).stem)
                self._add_last_played(replace(value, record=path.name) if path else value)
            elif isinstance(value, StoredTokens):
                with closing(ServerTokens(self._folder, _fail)) as tokens:
                    self.arrivals["servers"] += tokens.merge(value)
            elif isinstance(value, dict) and "format" in value:
                self.arrivals["settings"] |= Preferences(self._folder, {}, _fail).merge(value)
            yield True
        if not has_wallet:
            entries = [entry for path in visits if (entry := self._index.look_at(path))]
            for entry in entries:
                yield from self._index.read(entry)
            self._add_wallet(wallet, _beside(wallet.now, recount(self._index, entries)))

    def add_record(self, name: str, data: bytes, heading: Heading) -> Path:
        """Store a record unless it is here already, and return the path of the copy that has it."""
        copies = self._copies.setdefault(heading.identity, [])
        texts = {path: path.read_bytes() for path in copies}
        for path, text in texts.items():
            if text == data or (_continues(text, data) and _is_whole(text)):
                return path
        self.arrivals["games"] += 1
        if heading.day and not (heading.practice or self._days.notes.get(str(heading.day))):
            self._count_day(str(heading.day))
        for path, text in texts.items():
            if _continues(data, text) and _is_whole(data) and not is_in_use(path):
                write_atomically(path, data)
                return path
        first = self.library.folder(heading.game) / (
            name if _SAFE_NAME.fullmatch(name) else f"restored-{heading.identity[:8]}.jsonl"
        )
        names = (first.with_stem(f"{first.stem}_{n}") if n > 1 else first for n in count(1))
        copies.append(path := next(each for each in names if not each.exists()))
        write_atomically(path, data, durable=False)  # the source still has it after a power cut
        self._index.add(path, heading)
        return path

    def _count_day(self, day: str) -> None:
        self._new_days.add(day)
        self.arrivals["days"] = len(self._new_days)

    def _add_mark(self, name: str) -> None:
        if not (self.library.marks / name).exists():
            write_atomically(self.library.marks / name, b"", durable=False)
            self.arrivals["marks"] += 1

    def _add_wallet(self, wallet: Wallet, other: Belongings) -> None:
        before, merged = wallet.now, wallet.now.merged(other)
        if merged != before:
            wallet.now = merged
            wallet.change()
            self.arrivals["coins"] |= (merged.coins, merged.rounds) != (before.coins, before.rounds)
            self.arrivals["items"] += len(merged.items) - len(before.items)

    def _add_report(self, name: str, other: Report) -> None:
        here = self._reports.get(name)
        if (merged := here.merged(other) if here else other) != here:
            self._reports.put(name, merged)
            self.arrivals["reviews"] += 1

    def _add_day(self, day: str, other: FirstTry) -> None:
        here = self._days.notes.get(day)
        if (merged := here.merged(other) if here else other) != here:
            self._days.notes.put(day, merged)
            self._count_day(day)

    def _add_last_played(self, other: LastPlayed) -> None:
        here = self.library.last_played.read()
        if here is None or (other.when, other.identity) > (here.when, here.identity):
            self.library.last_played.write(other)


def _merging_order(member: Member) -> int:
    """Order the files so that a restore can stop anywhere.

    No match is ever here without its mark of help, and the wallet is not counted again from half
    of the records. Reviews come after the records, whose new names they need.
    """
    return {"looked": 0, "wallet.json": 1, "records": 2}.get(member.kind, 3)


def _beside(here: Belongings, counted: Belongings) -> Belongings:
    """Fill in, from the wallet here, what a wallet that was counted from records cannot tell."""
    if (counted.visited, counted.coins) == (here.visited, here.coins):
        counted = replace(counted, rounds=here.rounds)
    return replace(counted, back=here.back, cloth=here.cloth)


def _is_whole(record: bytes) -> bool:
    try:
        finish(reading(Path(), file=BytesIO(record)))
    except RecordError:
        return False
    return True


def _continues(longer: bytes, shorter: bytes, **ignored: None) -> bool:
    """Return True if one record begins with all of another, however each was saved.

    `ignored` names more keys of the first line that may differ.
    """
    if longer.startswith(shorter):
        return True
    with suppress(ValueError):
        events, beginning = _events(longer, ignored), _events(shorter, ignored)
        return events[: len(beginning)] == beginning
    return False


def _events(data: bytes, ignored: Mapping[str, None]) -> list[object]:
    lines = (line for _, line in numbered_lines(BytesIO(data)) if line and not is_cut(line))
    events = [parse(line.lower()) for line in lines]  # the case of a card's code means nothing
    for first in events[:1]:
        if isinstance(first, dict):  # copies of one game may differ in these
            first.update(format=NEWEST_FORMAT, owner=None, **ignored)
    return events


def _parse(source: Path, member: Member, form: type[T]) -> T | None:
    """Return a side file's value, or None if it is damaged. The records tell most of it again."""
    with suppress(ValueError):
        return parse_file(member.read(), form, source)
    return None


def _fail(error: OSError) -> NoReturn:
    raise error


def _at(part: float, steps: Iterable[object]) -> Iterator[float]:
    return (part for _ in steps)
