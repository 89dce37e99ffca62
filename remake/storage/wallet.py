"""Store the person's Erzhang coins and items in `wallet.json`."""

import os
from collections.abc import Iterable
from contextlib import suppress
from io import FileIO
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec.structs import replace

from remake.erzhang.bets import NEWCOMER_COINS
from remake.storage.files import Complain, InUseError, lock
from remake.storage.index import Entry, Heading, Index
from remake.storage.json_file import FORMAT, JsonFile
from remake.storage.library import Library

_Count = Annotated[int, msgspec.Meta(ge=0, le=10**15)]


class Belongings(msgspec.Struct, frozen=True):
    format: int
    coins: _Count
    rounds: _Count = 0
    items: tuple[str, ...] = ()
    back: str = "back_waves"
    cloth: str = "cloth_blue"
    regulars: dict[str, _Count] = {}  # the coins of each computer player, by name
    visited: float | None = None  # when the last visit began, in seconds since 1970

    @property
    def is_used(self) -> bool:
        return bool(self.rounds or self.items or self.coins != NEWCOMER_COINS)

    def dated(self, records: Iterable[Heading]) -> "Belongings":
        """Fill in `visited`, which release 2 did not store, from the records beside the wallet."""
        if self.visited is not None or not self.is_used:
            return self
        return replace(self, visited=max((r.began for r in records if r.own_visit), default=0))

    def merged(self, other: "Belongings") -> "Belongings":
        """Return the wallet whose last visit began later, with the items of both."""
        # Two copies of one visit's wallet differ by the rounds or the purchases that followed.
        later = max(self, other, key=lambda w: (w.is_used, w.visited or 0, w.rounds, -w.coins))
        items = tuple(dict.fromkeys(later.items + self.items + other.items))
        return replace(later, items=items)


NEWCOMER = Belongings(FORMAT, NEWCOMER_COINS)


class Wallet:
    """The person's coins and items, which only one running copy of the game may use at a time.

    Bets are never written. The file changes only when a round is settled or an item is bought, in
    one atomic write, so a crash at any moment neither creates nor loses a coin.
    """

    def __init__(
        self, data_folder: Path, complain: Complain, library: Library | None = None
    ) -> None:
        """Lock and read the wallet. Raise `OSError` if it is in use, newer or unreadable."""
        self._file = JsonFile(data_folder / "wallet.json", Belongings)
        self.path, self._complain = self._file.path, complain
        self._lock_path = self.path.with_suffix(".lock")
        self._lock_file: FileIO | None = None
        self._closed = self._taken_over = False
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
        self.now = self._saved or _recount_all(library or Library(data_folder))
        self.damaged = self._file.damaged
        # True if the file was missing, and the records showed that there had been one.
        self.recounted = not (self._saved or self.damaged) and self.now != NEWCOMER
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
            self._taken_over = isinstance(error, InUseError)
            self._complain(error)

    def catch_up(self) -> None:
        """Write the wallet again if the last write failed or the file has been deleted."""
        if self.now != (self._saved if os.path.exists(self.path) else NEWCOMER):  # noqa: PTH110
            self.change()

    def close(self) -> bool:
        """Release the wallet and return True, unless it cannot be written. Then call this again."""
        if not self._closed:
            self.catch_up()
            self._closed = self._taken_over or self.now == (self._saved or NEWCOMER)
        if self._closed:
            self._unlock()
        return self._closed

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


def read_belongings(library: Library) -> Belongings:
    """Return the person's coins and items without changing or locking any file."""
    file = JsonFile(library.root.with_name("wallet.json"), Belongings)
    return file.read(move_damaged=False) or _recount_all(library)


def _recount_all(library: Library) -> Belongings:
    library.scan()
    return recount(library.index, library.entries("erzhang"))


def recount(index: Index, records: Iterable[Entry]) -> Belongings:
    """Work out a wallet from Erzhang records, which hold every win, loss and purchase."""
    own = [entry for entry in records if entry.heading.own_visit]
    own.sort(key=lambda entry: (entry.heading.began, index.summary(entry).events, entry.checksum))
    longest = {entry.heading.identity: entry for entry in own}  # of the copies of each visit
    wallet, rounds = NEWCOMER, 0
    for entry in longest.values():
        if visit := index.summary(entry).visit:
            rounds += visit.rounds
            # A look into the room from a new device says nothing about the person's coins.
            if visit.rounds or visit.items or visit.coins != NEWCOMER_COINS:
                items = tuple(sorted({*wallet.items, *visit.items}))
                wallet = Belongings(
                    FORMAT,
                    visit.coins,
                    rounds,
                    items,
                    regulars=visit.regulars,
                    visited=entry.heading.began,
                )
    return wallet
