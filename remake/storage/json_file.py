"""Read and write JSON files that state the version of their format."""

from contextlib import suppress
from pathlib import Path
from typing import Generic, TypeVar

import msgspec

from remake.storage.files import Complain, set_aside, write_atomically

FORMAT = 1
T = TypeVar("T")
Fields = dict[str, object]


class NewerError(OSError):
    why = "newer"  # as in `BackupError`

    def __init__(self, path: Path, fields: Fields) -> None:
        super().__init__(0, "written by a newer version of the game", str(path))
        self.fields = fields


def parse_file(data: bytes, kind: type[T], path: Path) -> T:
    """Convert the bytes of the file at `path`. Raise `NewerError`, or `ValueError` if damaged."""
    try:
        fields = msgspec.json.decode(data.decode("utf-8-sig"), type=Fields)
        if isinstance(version := fields.get("format"), int) and version > FORMAT:
            raise NewerError(path, fields)
        return msgspec.convert(fields, kind)
    except UnicodeDecodeError:
        raise ValueError("this is not UTF-8 text") from None
    except RecursionError:
        raise ValueError("the JSON is nested too deeply") from None
    except msgspec.DecodeError as error:
        raise ValueError(str(error)) from None


class JsonFile(Generic[T]):
    """One JSON object on disk. It counts as damaged unless it converts to the struct `kind`."""

    def __init__(self, path: Path, kind: type[T]) -> None:
        self.path, self._kind = path.absolute(), kind
        self.damaged: Path | None = None  # where a file that was found damaged is now
        self.cause = ""  # what was wrong with it

    def read(self, move_damaged: bool = True) -> T | None:
        """Return the value, or None if the file is missing or damaged. A damaged one is renamed.

        Raise `OSError` if the file must not be overwritten: it has a newer format, or is
        unreadable.
        """
        try:
            return parse_file(self.path.read_bytes(), self._kind, self.path)
        except (FileNotFoundError, NotADirectoryError):
            return None
        except ValueError as error:
            self.damaged, self.cause = self.path, str(error)  # the path, in case it cannot be moved
            if move_damaged:
                self.damaged = set_aside(self.path)
            return None

    def write(self, value: T, indent: int = -1, durable: bool = True, mode: int = 0o666) -> None:
        """Replace the file, or raise `OSError`. Call `read` first: it protects a newer file."""
        text = msgspec.json.encode({"format": FORMAT} | msgspec.to_builtins(value))
        write_atomically(self.path, msgspec.json.format(text, indent=indent) + b"\n", durable, mode)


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
            names |= {path.stem for path in self._folder.glob("[!.]*.json")}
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
