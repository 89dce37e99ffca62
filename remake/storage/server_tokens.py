"""Store in `tables.json` the person's token for each server, and their recent shared tables."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

import msgspec
from msgspec.structs import replace

from remake.storage.files import InUseError, lock
from remake.storage.json_file import FORMAT, JsonFile
from remake.storage.recorder import Complain

MOST_RECENT = 8


class Identity(msgspec.Struct, frozen=True):
    """The person's name and token at one server. The server keeps their coins under the token."""

    server: str
    name: str
    token: str | None = None
    table: str | None = None  # the code of the table at which they still have a seat
    seen: float = 0  # when this last changed, in seconds since 1970
    owed: tuple[str, ...] = ()  # tables whose records have yet to be fetched


class RecentTable(msgspec.Struct, frozen=True):
    link: str
    game: str


class StoredTokens(msgspec.Struct, frozen=True):
    """The contents of `tables.json`. Both lists have the latest entry first."""

    format: int = FORMAT
    passes: tuple[Identity, ...] = ()
    recent: tuple[RecentTable, ...] = ()


class ServerTokens:
    def __init__(self, data_folder: Path, complain: Complain) -> None:
        self._file = JsonFile(data_folder / "tables.json", StoredTokens)
        self.path, self._complain = self._file.path, complain
        self._stored = StoredTokens()  # used for this run if the file cannot be written
        self._unsaved = False
        self._lock_file: BinaryIO | None = None

    @property
    def now(self) -> StoredTokens:
        """Return the file's contents, read again because another window may have changed it."""
        with suppress(OSError):
            self._read()
        return self._stored

    def identity_for(self, server: str, name: str | None) -> Identity | None:
        """Return the stored identity to use at a server under this name, or None.

        An identity with another name is reused only if it has no seat. One with a seat belongs to
        another person at this machine.
        """
        passes = [each for each in self.now.passes if each.server == server]
        named = [each for each in passes if name in (None, each.name)]
        return next(iter(named + [each for each in passes if not each.table]), None)

    def keep(self, held: Identity, in_place_of: str | None) -> None:
        """Store an identity, replacing any with the same token or with the token `in_place_of`."""

        def change(stored: StoredTokens) -> StoredTokens:
            others = (each for each in stored.passes if each.token not in (held.token, in_place_of))
            return replace(stored, passes=(held, *others))

        self._change(change)

    def claim(self) -> bool:
        """Lock the tokens. Return False if another running copy of the game has locked them."""
        try:
            if not self._lock_file:
                file = self.path.with_suffix(".lock").open("ab")
                lock(file)
                self._lock_file = file
        except OSError as error:
            return not isinstance(error, InUseError)
        return True

    def close(self) -> None:
        if self._lock_file:
            self._lock_file.close()

    def note_visit(self, visit: RecentTable) -> None:
        def change(stored: StoredTokens) -> StoredTokens:
            others = (each for each in stored.recent if each.link != visit.link)
            return replace(stored, recent=(visit, *others)[:MOST_RECENT])

        self._change(change)

    def _change(self, change: Callable[[StoredTokens], StoredTokens]) -> None:
        try:
            try:
                self._read()
            finally:
                self._stored, self._unsaved = change(self._stored), True
            self._file.write(self._stored, indent=2, mode=0o600)  # a token is a secret
            self._unsaved = False
        except OSError as error:
            self._complain(error)

    def _read(self) -> None:
        if (stored := self._file.read()) and not self._unsaved:
            self._stored = stored
