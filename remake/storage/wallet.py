"""Store the person's Erzhang coins and items in `wallet.json`."""

import os
from contextlib import suppress
from datetime import datetime
from io import FileIO
from pathlib import Path
from typing import Annotated, NamedTuple

import msgspec
from msgspec.structs import replace

from remake.erzhang import Coins, Round, Session
from remake.erzhang.bets import NEWCOMER_COINS
from remake.nicknames import YOU
from remake.storage.files import InUseError, lock
from remake.storage.json_file import FORMAT, JsonFile
from remake.storage.library import Library
from remake.storage.recorder import Complain
from remake.storage.records import Record, RecordError, read_in_steps

_Count = Annotated[int, msgspec.Meta(ge=0, le=10**15)]


class Belongings(msgspec.Struct, frozen=True):
    format: int
    coins: _Count
    rounds: _Count = 0
    items: tuple[str, ...] = ()
    back: str = "back_waves"
    cloth: str = "cloth_blue"
    regulars: dict[str, _Count] = {}  # the coins of each computer player, by name


_NEWCOMER = Belongings(FORMAT, NEWCOMER_COINS)


class Wallet:
    """The person's coins and items, which only one running copy of the game may use at a time.

    Bets are never written. The file changes only when a round is settled or an item is bought, in
    one atomic write, so a crash at any moment neither creates nor loses a coin.
    """

    def __init__(self, data_folder: Path, complain: Complain) -> None:
        """Lock and read the wallet. Raise `OSError` if it is in use, newer or unreadable."""
        self._file = JsonFile(data_folder / "wallet.json", Belongings)
        self.path, self._complain = self._file.path, complain
        self._lock_path = self.path.with_suffix(".lock")
        self._lock_file: FileIO | None = None
        self._closed = False
        try:
            self._lock()
        except InUseError:
            raise
        except OSError as error:
            complain(error)
        try:
            self._saved = self._file.read()
        except OSError:
            self._unlock()
            raise
        self.now = self._saved or _from_records(data_folder)
        self.damaged = self._file.damaged
        # True if the file was missing, and the records showed that there had been one.
        self.recounted = not (self._saved or self.damaged) and self.now != _NEWCOMER
        if self.damaged or self.recounted:
            self.change()

    def change(self, **changes: object) -> None:
        self.now = replace(self.now, **changes)
        try:
            if self._lock_file is None or not self._lock_path.exists():
                self._lock_again()
            self._file.write(self.now)
            self._saved = self.now
        except OSError as error:
            self._complain(error)

    def catch_up(self) -> None:
        """Write the wallet again if the last write failed or the file has been deleted."""
        if self.now != (self._saved if os.path.exists(self.path) else _NEWCOMER):  # noqa: PTH110
            self.change()

    def close(self) -> None:
        if not self._closed:
            self.catch_up()
        self._closed = True
        self._unlock()

    def _lock(self) -> None:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        file = FileIO(self._lock_path, "a")
        lock(file)
        self._lock_file = file

    def _unlock(self) -> None:
        if self._lock_file:
            self._lock_file.close()
        self._lock_file = None

    def _lock_again(self) -> None:
        """Take the lock that could not be taken at the start, or whose file has been deleted."""
        self._unlock()
        self._lock()
        with suppress(OSError):
            if self._file.read() in (None, self._saved):
                return
        self._unlock()
        raise InUseError(self.path)  # another running copy has changed the wallet meanwhile


def _from_records(data_folder: Path) -> Belongings:
    """Rebuild a lost wallet from the Erzhang records, which hold every win, loss and purchase."""
    visits: dict[str, _Visit] = {}  # by identity; the longest copy of each record
    for path in Library(data_folder).records("erzhang"):
        record = None
        with suppress(RecordError):  # what comes before a damaged line still counts
            for record in read_in_steps(path):  # noqa: B007
                pass
        if record and _is_own_visit(record):
            visit = _Visit.of(record)
            if visit.events >= visits.get(record.identity, visit).events:
                visits[record.identity] = visit
    if not visits:
        return _NEWCOMER
    last = max(visits.values())
    rounds = sum(visit.rounds for visit in visits.values())
    items = tuple(sorted({item for visit in visits.values() for item in visit.items}))
    counted = Belongings(FORMAT, last.coins, rounds, items)
    return counted if counted == _NEWCOMER else replace(counted, regulars=dict(last.regulars))


def _is_own_visit(record: Record) -> bool:
    """Return True if the record is of the person playing Erzhang alone, with their own wallet.

    A simulation's record has no date, and a shared room's has no seed.
    """
    start = record.start
    if not (isinstance(record.game, Session) and start.players):
        return False
    unshared = start.players[0] == YOU and start.you is None
    return unshared or (start.date is not None and start.seed is not None)


class _Visit(NamedTuple):
    """What one Erzhang record says about the wallet. Visits sort by the date in the record."""

    began: float
    name: str
    events: int
    coins: int
    rounds: int  # only the rounds in which the person bet or was the banker
    items: list[str]
    regulars: list[tuple[str, int]]

    @staticmethod
    def of(record: Record) -> "_Visit":
        began, events = 0.0, record.events
        coins, *others = record.game.totals
        with suppress(TypeError, ValueError, OSError):
            began = datetime.fromisoformat(record.start.date).timestamp()
        rounds = sum(isinstance(event, Round) and 0 in event.players for event in events)
        own = (event for event in events if isinstance(event, Coins) and event.player == 0)
        items = [str(event.item) for event in own if event.item]
        regulars = list(zip(record.start.players[1:], others, strict=False))
        return _Visit(began, record.path.name, len(events), coins, rounds, items, regulars)
