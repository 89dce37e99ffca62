"""`tables.json`: what gets the person back to a shared table, and the tables last visited."""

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
    """Who the person is at one server. Their coins there go with the token."""

    server: str
    name: str
    token: str | None = None
    table: str | None = None  # where they still sit
    seen: float = 0  # when this last changed, in seconds since 1970
    owed: tuple[str, ...] = ()  # tables whose records have yet to be fetched


class RecentTable(msgspec.Struct, frozen=True):
    link: str
    game: str


class Kept(msgspec.Struct, frozen=True):
    """The latest come first."""

    format: int = FORMAT
    passes: tuple[Identity, ...] = ()
    recent: tuple[RecentTable, ...] = ()


class ServerTokens:
    def __init__(self, data_folder: Path, complain: Complain) -> None:
        self._file = JsonFile(data_folder / "tables.json", Kept)
        self.path, self._complain = self._file.path, complain
        self._kept = Kept()  # which serves for this run if the file cannot be written
        self._unsaved = False
        self._claim: BinaryIO | None = None

    @property
    def now(self) -> Kept:
        """Read afresh, since another window may share the folder."""
        with suppress(OSError):
            self._read()
        return self._kept

    def pass_for(self, server: str, name: str | None) -> Identity | None:
        """A seat that is held under another name is somebody else's, at this same machine."""
        passes = [each for each in self.now.passes if each.server == server]
        named = [each for each in passes if name in (None, each.name)]
        return next(iter(named + [each for each in passes if not each.table]), None)

    def keep(self, held: Identity, in_place_of: str | None) -> None:
        """`in_place_of` is the token that the pass had before."""

        def change(kept: Kept) -> Kept:
            others = (each for each in kept.passes if each.token not in (held.token, in_place_of))
            return replace(kept, passes=(held, *others))

        self._change(change)

    def claim(self) -> bool:
        """False if another running copy of the game has come to a table first."""
        try:
            if not self._claim:
                file = self.path.with_suffix(".lock").open("ab")
                lock(file)
                self._claim = file
        except OSError as error:
            return not isinstance(error, InUseError)
        return True

    def close(self) -> None:
        if self._claim:
            self._claim.close()

    def note_visit(self, visit: RecentTable) -> None:
        def change(kept: Kept) -> Kept:
            others = (each for each in kept.recent if each.link != visit.link)
            return replace(kept, recent=(visit, *others)[:MOST_RECENT])

        self._change(change)

    def _change(self, change: Callable[[Kept], Kept]) -> None:
        try:
            try:
                self._read()
            finally:
                self._kept, self._unsaved = change(self._kept), True
            self._file.write(self._kept, indent=2, mode=0o600)  # a token is a secret
            self._unsaved = False
        except OSError as error:
            self._complain(error)

    def _read(self) -> None:
        if (stored := self._file.read()) and not self._unsaved:
            self._kept = stored
