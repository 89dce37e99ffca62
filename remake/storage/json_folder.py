"""Store values of one type in a folder, each in a small JSON file of its own."""

from contextlib import suppress
from pathlib import Path
from typing import Generic, TypeVar

from remake.storage.json_file import JsonFile
from remake.storage.recorder import Complain

T = TypeVar("T")


class JsonFolder(Generic[T]):
    """Named values on disk. A value that cannot be written is kept in memory for this run."""

    def __init__(
        self, folder: Path, kind: type[T], complain: Complain, durable: bool = False
    ) -> None:
        """Use `folder`. `durable` flushes each write, which is safer but may delay a frame."""
        self._folder, self._kind, self._complain = folder.absolute(), kind, complain
        self._durable = durable
        self._unsaved: dict[str, T] = {}

    def names(self) -> list[str]:
        """Return the sorted names of all the values, without opening any file."""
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
        """Try again to write the values that could not be saved."""
        for name, value in list(self._unsaved.items()):
            self.put(name, value)

    def _file(self, name: str) -> JsonFile[T]:
        return JsonFile(self._folder / f"{name}.json", self._kind)
