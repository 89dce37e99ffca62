"""The person's coins and items in the Erzhang room."""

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
from remake.storage.files import InUseError, lock
from remake.storage.json_file import FORMAT, JsonFile
from remake.storage.library import Library
from remake.storage.recorder import Complain
from remake.storage.records import Record, RecordError, reading


class Belongings(msgspec.Struct, frozen=True):
    format: int
    coins: Annotated[int, msgspec.Meta(ge=0, le=10**15)]
    rounds: Annotated[int, msgspec.Meta(ge=0, le=10**15)] = 0
    items: tuple[str, ...] = ()
    back: str = "back_waves"
    cloth: str = "cloth_blue"
    regulars: dict[str, Annotated[int, msgspec.Meta(ge=0, le=10**15)]] = {}  # their coins, by name


_NEWCOMER = Belongings(FORMAT, NEWCOMER_COINS)


class Wallet:
    """Held by one running copy at a time.

    Stakes never reach the file. It changes only when a round is settled or an item is bought,
    in one atomic write, so a kill at any moment neither makes nor loses a coin.
    """

    def __init__(self, data_folder: Path, complain: Complain) -> None:
        """Raises `OSError` if the wallet is in use, or is there but must not be written over."""
        self._file = JsonFile(data_folder / "wallet.json", Belongings)
        self.path, self._complain = self._file.path, complain
        self._lock_path = self.path.with_suffix(".lock")
        self._claim: FileIO | None = None
        self._closed = False
        try:
            self._take_claim()
        except InUseError:
            raise
        except OSError as error:
            complain(error)
        try:
            self._saved = self._file.read()
        except OSError:
            self._let_go()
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
            if self._claim is None or not self._lock_path.exists():
                self._claim_late()
            self._file.write(self.now)
            self._saved = self.now
        except OSError as error:
            self._complain(error)

    def catch_up(self) -> None:
        """Write what a full disk kept out, or a file that has been deleted."""
        if self.now != (self._saved if os.path.exists(self.path) else _NEWCOMER):  # noqa: PTH110
            self.change()

    def close(self) -> None:
        if not self._closed:
            self.catch_up()
        self._closed = True
        self._let_go()

    def _take_claim(self) -> None:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        claim = FileIO(self._lock_path, "a")
        lock(claim)
        self._claim = claim

    def _let_go(self) -> None:
        if self._claim:
            self._claim.close()
        self._claim = None

    def _claim_late(self) -> None:
        """The folder could not be written when we came in, or has been deleted since."""
        self._let_go()
        self._take_claim()
        with suppress(OSError):
            if self._file.read() in (None, self._saved):
                return
        self._let_go()
        raise InUseError(self.path)  # another copy has had these coins since


def _from_records(data_folder: Path) -> Belongings:
    """Every change of coins and every purchase is also in a visit's record."""
    visits: dict[str, _Visit] = {}  # of copies, the longest
    for path in Library(data_folder).records("erzhang"):
        record = None
        with suppress(RecordError):  # what comes before a damaged line still counts
            for record in reading(path):  # noqa: B007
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
    """A simulation has no date, and a shared room, whose coins are its own, has no seed."""
    start = record.start
    if not (isinstance(record.game, Session) and start.players):
        return False
    unshared = start.players[0] == "You" and start.you is None
    return unshared or (start.date is not None and start.seed is not None)


class _Visit(NamedTuple):
    """In order of time, by the record's own word: files' times change when they are copied."""

    began: float
    name: str
    events: int
    coins: int
    rounds: int  # those in which the person had something at stake
    items: list[str]
    regulars: list[tuple[str, int]]

    @staticmethod
    def of(record: Record) -> "_Visit":
        began, events, (coins, *others) = 0.0, record.events, record.game.totals
        with suppress(TypeError, ValueError, OSError):
            began = datetime.fromisoformat(record.start.date).timestamp()
        rounds = sum(isinstance(event, Round) and 0 in event.players for event in events)
        own = (event for event in events if isinstance(event, Coins) and event.player == 0)
        items = [str(event.item) for event in own if event.item]
        regulars = list(zip(record.start.players[1:], others, strict=False))
        return _Visit(began, record.path.name, len(events), coins, rounds, items, regulars)
