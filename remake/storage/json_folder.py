"""A folder of small JSON files of one kind, each replaced whole."""

from contextlib import suppress
from pathlib import Path
from typing import Generic, TypeVar

import msgspec

from remake.storage.files import NewerError, is_newer, set_aside, write_atomically
from remake.storage.recorder import Complain

FORMAT = 1
T = TypeVar("T")


class JsonFolder(Generic[T]):
    """What cannot be written holds for this run. A damaged file is set aside, never overwritten."""

    def __init__(
        self, folder: Path, kind: type[T], complain: Complain, durable: bool = False
    ) -> None:
        """`durable` is for what cannot be worked out again, since a flush may cost a frame."""
        self._folder, self._kind, self._complain = folder.absolute(), kind, complain
        self._durable = durable
        self._unsaved: dict[str, T] = {}

    def names(self) -> list[str]:
        """In order. No file is opened."""
        names = set(self._unsaved)
        with suppress(OSError):
            names |= {path.stem for path in self._folder.glob("*.json")}
        return sorted(names)

    def get(self, name: str) -> T | None:
        with suppress(OSError, ValueError):
            return self._unsaved.get(name) or self._read(name)
        return None

    def put(self, name: str, value: T) -> None:
        path, self._unsaved[name] = self._folder / f"{name}.json", value
        try:
            try:
                self._read(name)
            except FileNotFoundError:
                pass
            except ValueError:
                set_aside(path)
            text = msgspec.json.encode({"format": FORMAT} | msgspec.to_builtins(value))
            write_atomically(path, text + b"\n", self._durable)
            del self._unsaved[name]
        except OSError as error:
            self._complain(error)

    def catch_up(self) -> None:
        """Write what a full disk kept out."""
        for name, value in list(self._unsaved.items()):
            self.put(name, value)

    def _read(self, name: str) -> T:
        path = self._folder / f"{name}.json"
        try:
            stored = msgspec.json.decode(path.read_text("utf-8-sig"), type=dict)
            if is_newer(stored, FORMAT):
                raise NewerError(path)
            return msgspec.convert(stored, self._kind)
        except (msgspec.DecodeError, RecursionError) as error:
            raise ValueError(error) from None
