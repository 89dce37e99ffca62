"""Read and write a JSON file that states the version of its format."""

from pathlib import Path
from typing import Generic, TypeVar

import msgspec

from remake.storage.files import set_aside, write_atomically

FORMAT = 1
T = TypeVar("T")
Fields = dict[str, object]


class NewerError(OSError):
    def __init__(self, path: Path, fields: Fields) -> None:
        super().__init__(0, "written by a newer version of the game", str(path))
        self.fields = fields


class JsonFile(Generic[T]):
    """One JSON object on disk. It counts as damaged unless it converts to the struct `kind`."""

    def __init__(self, path: Path, kind: type[T]) -> None:
        self.path, self._kind = path.absolute(), kind
        self.damaged: Path | None = None  # where a file that was found damaged is now

    def read(self, move_damaged: bool = True) -> T | None:
        """Return the value, or None if the file is missing or damaged. A damaged one is renamed.

        Raise `OSError` if the file must not be overwritten: it has a newer format, or is
        unreadable.
        """
        try:
            fields = msgspec.json.decode(self.path.read_text("utf-8-sig"), type=Fields)
            if isinstance(version := fields.get("format"), int) and version > FORMAT:
                raise NewerError(self.path, fields)
            return self._convert(fields)
        except (FileNotFoundError, NotADirectoryError):
            return None
        except (ValueError, RecursionError, msgspec.DecodeError):
            self.damaged = self.path  # in case it cannot be moved
            if move_damaged:
                self.damaged = set_aside(self.path)
            return None

    def write(self, value: T, indent: int = -1, durable: bool = True, mode: int = 0o666) -> None:
        """Replace the file, or raise `OSError`. Call `read` first: it protects a newer file."""
        text = msgspec.json.encode({"format": FORMAT} | msgspec.to_builtins(value))
        write_atomically(self.path, msgspec.json.format(text, indent=indent) + b"\n", durable, mode)

    def _convert(self, fields: Fields) -> T:
        return msgspec.convert(fields, self._kind)
