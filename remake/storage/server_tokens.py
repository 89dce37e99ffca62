"""Store in `tables.json` the person's token for each server, and their recent shared tables."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import reduce
from pathlib import Path
from typing import BinaryIO

import msgspec
from msgspec.structs import replace

from remake.storage.files import Complain, InUseError, lock
from remake.storage.json_file import FORMAT, JsonFile

MOST_RECENT = 8


class Identity(msgspec.Struct, frozen=True, omit_defaults=True):
    """The person's name and token at one server. The server keeps their coins under the token."""

    server: str  # the address at which the token was issued
    name: str
    token: str | None = None
    table: str | None = None  # the code of the table at which they still have a seat
    seen: float = 0  # when this last changed, in seconds since 1970
    fetched: int = 0  # the server's number for the latest record that has been fetched
    coins_before_stake: int | None = None  # set until they are told how a bet that they left ended
    reached_at: str | None = None  # the address at which the server was last reached
    also_at: tuple[str, ...] = ()  # the addresses at which it was reached before that
    flag: str | None = None  # the `--name` of the window that it belongs to

    @property
    def addresses(self) -> set[str]:
        return {self.server, self.reached_at or self.server, *self.also_at}


class RecentTable(msgspec.Struct, frozen=True):
    link: str
    game: str


class StoredTokens(msgspec.Struct, frozen=True):
    """The contents of `tables.json`. Both lists have the latest entry first."""

    format: int = FORMAT
    passes: tuple[Identity, ...] = ()
    recent: tuple[RecentTable, ...] = ()


Change = Callable[[StoredTokens], StoredTokens]


class ServerTokens:
    def __init__(self, data_folder: Path, complain: Complain, flag: str | None = None) -> None:
        """Use `tables.json`. `flag` is this window's `--name`, which tells its person apart."""
        self.flag = flag
        self._file = JsonFile(data_folder / "tables.json", StoredTokens)
        # The last good copy, since the tokens are the only key to a person's coins.
        self._spare = JsonFile(data_folder / "tables-spare.json", StoredTokens)
        self.path, self._complain = self._file.path, complain
        self._stored = StoredTokens()  # as last read or written
        self._unsaved: list[Change] = []
        self._lock_file: BinaryIO | None = None

    @property
    def now(self) -> StoredTokens:
        """Return the file's contents, read again because another window may have changed it."""
        with suppress(OSError):
            self._read()
        return self._with_unsaved()

    def take_damage(self) -> Path | None:
        """Return where the file was put if it was found damaged since the last call."""
        damaged, self._file.damaged = self._file.damaged, None
        return damaged

    def identities(self, server: str, name: str | None) -> list[Identity]:
        """Return the stored identities that this window may use, this server's own first.

        Those with this nickname come before the others, and the one used last comes first.
        One that is seated under another name may belong to another person at this machine. It is
        offered only if its `--name` matches this window's and, when neither has one, no other
        window is playing.
        """
        passes = _latest_first(self.now.passes)
        named = [each for each in passes if name in (None, each.name)]
        renamed = [
            each
            for each in passes
            if each.table and each not in named and each.flag == self.flag
            if self.flag or self.claim()
        ]
        unseated = [each for each in passes if not each.table and each not in named]
        return sorted(named + renamed + unseated, key=lambda each: server not in each.addresses)

    def identity_for(self, server: str, name: str | None) -> Identity | None:
        """Return the best stored name and token that have been used at this address, or None."""
        found = self.identities(server, name)
        return next((each for each in found if server in each.addresses), None)

    def keep(self, held: Identity) -> None:
        """Store an identity, in place of any with the same token."""

        def change(stored: StoredTokens) -> StoredTokens:
            others = (each for each in stored.passes if each.token != held.token)
            return replace(stored, passes=(held, *others))

        self._change(change)

    def merge(self, other: StoredTokens) -> int:
        """Add the tokens and recent tables of a backup, and return how many tokens were new."""

        def change(stored: StoredTokens) -> StoredTokens:
            passes: dict[str | None, Identity] = {}
            for each in _latest_first(stored.passes + other.passes):
                passes.setdefault(each.token, each)
            recent = tuple(dict.fromkeys(stored.recent + other.recent))[:MOST_RECENT]
            return replace(stored, passes=tuple(passes.values()), recent=recent)

        before = self.now
        if change(before) != before:
            self._change(change)
        return len(_tokens(other) - _tokens(before))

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
        if self._unsaved:
            self._save()
        if self._lock_file:
            self._lock_file.close()

    def note_visit(self, visit: RecentTable) -> None:
        def change(stored: StoredTokens) -> StoredTokens:
            others = (each for each in stored.recent if each.link != visit.link)
            return replace(stored, recent=(visit, *others)[:MOST_RECENT])

        self._change(change)

    def _change(self, change: Change) -> None:
        self._unsaved.append(change)
        self._save()

    def _save(self) -> None:
        try:
            self._read()
            stored = self._with_unsaved()
            self._file.write(stored, indent=2, mode=0o600)  # a token is a secret
            self._stored, self._unsaved = stored, []
            self._keep_spare()
        except OSError as error:
            self._complain(error)

    def _read(self) -> None:
        existed = self.path.exists()
        if stored := self._file.read():
            self._stored = stored
            with suppress(OSError):
                self._keep_spare()
        elif existed and (last_good := self._stored if self._stored.passes else self._spare.read()):
            self._stored = last_good
            self._file.write(last_good, indent=2, mode=0o600)

    def _keep_spare(self) -> None:
        if _tokens(self._stored) != _tokens(self._spare.read() or StoredTokens()):
            self._spare.write(self._stored, indent=2, mode=0o600)

    def _with_unsaved(self) -> StoredTokens:
        return reduce(lambda stored, change: change(stored), self._unsaved, self._stored)


def _latest_first(passes: Iterable[Identity]) -> list[Identity]:
    return sorted(passes, key=lambda each: -each.seen)


def _tokens(stored: StoredTokens) -> set[str | None]:
    return {each.token for each in stored.passes}
