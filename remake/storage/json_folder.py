"""A folder of small JSON files of one kind, each replaced whole."""

from contextlib import suppress
from pathlib import Path
from typing import Generic, TypeVar

from remake.storage.json_file import JsonFile
from remake.storage.recorder import Complain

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
        with suppress(OSError):
            return self._unsaved.get(name) or self._file(name).read(move_damaged=False)
        return None

    def put(self, name: str, value: T) -> None:
        file, self._unsaved[name] = self._file(name), value
        try:
            file.read()  # sets a damaged file aside, and raises for a newer one
            file.write(value, durable=self._durable)
            del self._unsaved[name]
        except OSError as error:
            self._complain(error)

    def catch_up(self) -> None:
        """Write what a full disk kept out."""
        for name, value in list(self._unsaved.items()):
            self.put(name, value)

    def _file(self, name: str) -> JsonFile[T]:
        return JsonFile(self._folder / f"{name}.json", self._kind)
