"""Pictures, films and weights, written without harm to the file that has their name."""

import errno
import os
import re
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from remake.storage.files import replacing


class Kind(NamedTuple):
    name: str
    opening: bytes  # a pattern for a file's first bytes


PICTURE = Kind("a PNG picture", rb"\x89PNG")
FILM = Kind("a GIF", rb"GIF8")
WEIGHTS = Kind("a file of weights", rb"(?s)PK.{28}\w+\.npy")


def check(path: Path, kind: Kind) -> None:
    """Raises `OSError` unless a file of that kind may be written there."""
    try:
        if path.suffix.lower() == ".jsonl":
            raise OSError(0, "that is a record's name; choose another")
        if path.is_dir():
            raise OSError(0, "is a folder; give a file's name")
        if path.is_file():
            with path.open("r+b") as file:
                opening = file.read(100)
            if opening and not re.match(kind.opening, opening):
                raise OSError(0, f"is not {kind.name}, so it is left alone; choose another name")
        if not path.parent.is_dir():
            raise OSError(errno.ENOENT, os.strerror(errno.ENOENT))
        if not _is_stream(path):
            tempfile.TemporaryFile(dir=path.resolve().parent).close()
    except OSError as error:
        error.filename = str(path)
        raise


@contextmanager
def exporting(path: Path, kind: Kind) -> Iterator[Path]:
    """Where to write. Unless the block ends well, `path` stays as it was. Raises `OSError`."""
    check(path, kind)
    if _is_stream(path):
        yield path
    else:
        with replacing(path) as draft:
            yield draft


def _is_stream(path: Path) -> bool:
    """A pipe or a device, such as standard output, is written to and never replaced."""
    return path.exists() and not path.is_file()
