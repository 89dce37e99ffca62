"""Saves a picture, a film or trained weights, replacing a file only if it has the same format."""

import errno
import os
import re
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from remake.storage.files import replacing


class FileKind(NamedTuple):
    name: str
    signature: bytes  # a regular expression for the file's first bytes


PICTURE = FileKind("a PNG picture", rb"\x89PNG")
FILM = FileKind("a GIF", rb"GIF8")
WEIGHTS = FileKind("a file of weights", rb"(?s)PK.{28}\w+\.npy")


def check(path: Path, kind: FileKind) -> None:
    """Raise `OSError` if `path` cannot be written, or already holds a different kind of file."""
    try:
        if path.suffix.lower() == ".jsonl":
            raise OSError(0, "that is a record's name; choose another")
        if path.is_dir():
            raise OSError(0, "is a folder; give a file's name")
        if path.is_file():
            with path.open("r+b") as file:
                opening = file.read(100)
            if opening and not re.match(kind.signature, opening):
                raise OSError(0, f"is not {kind.name}, so it is left alone; choose another name")
        if not path.parent.is_dir():
            raise OSError(errno.ENOENT, os.strerror(errno.ENOENT))
        if not _is_stream(path):
            tempfile.TemporaryFile(dir=path.resolve().parent).close()
    except OSError as error:
        error.filename = str(path)
        raise


@contextmanager
def exporting(path: Path, kind: FileKind) -> Iterator[Path]:
    """Yield a path to write to, which replaces `path` only if the `with` block succeeds."""
    check(path, kind)
    if _is_stream(path):
        yield path
    else:
        with replacing(path) as draft:
            yield draft


def _is_stream(path: Path) -> bool:
    """Return True for a pipe or a device, which must be written to and never replaced."""
    return path.exists() and not path.is_file()
