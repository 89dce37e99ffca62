"""The person's coins and items in the Erzhang room."""

from contextlib import suppress
from io import FileIO
from pathlib import Path
from typing import Annotated, Any

import msgspec
from msgspec.structs import replace

from remake.erzhang.bets import NEWCOMER_COINS
from remake.storage.files import InUseError, lock, set_aside, write_atomically
from remake.storage.library import Library
from remake.storage.recorder import Complain
from remake.storage.records import RecordError, read_record

FORMAT = 1


class Belongings(msgspec.Struct, frozen=True):
    format: int
    coins: Annotated[int, msgspec.Meta(ge=0, le=10**15)]
    rounds: Annotated[int, msgspec.Meta(ge=0, le=10**15)] = 0
    items: tuple[str, ...] = ()
    back: str = "back_waves"
    cloth: str = "cloth_blue"
    regulars: dict[str, Annotated[int, msgspec.Meta(ge=0, le=10**15)]] = {}  # their coins, by name


class Wallet:
    """Held by one running copy at a time.

    Stakes never reach the file. It changes only when a round is settled or an item is bought,
    in one atomic write, so a kill at any moment neither makes nor loses a coin.
    """

    def __init__(self, data_folder: Path, complain: Complain) -> None:
        """Raises `OSError` if the wallet is in use, or is there but must not be written over."""
        self.path = data_folder / "wallet.json"
        self.damaged: Path | None = None  # where an unreadable file was put
        self._complain = complain
        self._claim: FileIO | None = None
        try:
            self._take_claim()
        except InUseError:
            raise
        except OSError as error:
            complain(error)
        try:
            self.now = self._found = self._read()
        except OSError:
            self.close()
            raise
        if self.damaged:
            self.change()

    def change(self, **changes: Any) -> None:
        self.now = replace(self.now, **changes)
        try:
            if self._claim is None:  # the folder could not be written when we came in
                self._claim_late()
            write_atomically(self.path, msgspec.json.encode(self.now) + b"\n")
        except OSError as error:
            self._complain(error)

    def close(self) -> None:
        if self._claim:
            self._claim.close()
        self._claim = None

    def _take_claim(self) -> None:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        claim = FileIO(self.path.with_suffix(".lock"), "a")
        lock(claim)
        self._claim = claim

    def _claim_late(self) -> None:
        self._take_claim()
        with suppress(OSError):
            if self._read() == self._found:
                return
        self.close()
        raise InUseError(self.path)  # another copy has had these coins since

    def _read(self) -> Belongings:
        try:
            stored = msgspec.json.decode(self.path.read_text("utf-8-sig"), type=dict[str, Any])
            if isinstance(stored.get("format"), int) and stored["format"] > FORMAT:
                raise OSError(0, "written by a newer version of the game", str(self.path))
            return msgspec.convert(stored, Belongings)
        except (FileNotFoundError, NotADirectoryError):
            return Belongings(FORMAT, NEWCOMER_COINS)
        except (ValueError, RecursionError, msgspec.DecodeError):
            self.damaged = set_aside(self.path)
            return _from_records(self.path.parent)


def _from_records(data_folder: Path) -> Belongings:
    """Every change of coins and every purchase is also in a session's record."""
    coins, rounds, items = NEWCOMER_COINS, 0, set()
    for path in reversed(Library(data_folder).records("erzhang")):
        with suppress(RecordError, IndexError):
            record = read_record(path)
            coins, rounds = record.game.totals[0], rounds + record.game.rounds
            items |= {str(event.item) for event in record.events if getattr(event, "item", None)}
    return Belongings(FORMAT, coins, rounds, tuple(sorted(items)))
