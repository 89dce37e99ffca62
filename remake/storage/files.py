"""Small things that every stored file needs: a lock, an atomic write, a plain word for a fault."""

import os
import sys
import tempfile
from itertools import count
from pathlib import Path
from typing import IO, Any


class InUseError(OSError):
    def __init__(self, path: object) -> None:
        super().__init__(0, "in use by another running copy of the game", str(path))


def lock(file: IO[Any]) -> None:
    """Claim an open file until it is closed or the process dies. Readers are not kept out."""
    try:
        if sys.platform == "win32":
            import msvcrt

            # Windows locks bar reading too, so lock a byte far beyond the end.
            os.lseek(file.fileno(), 2**30, os.SEEK_SET)
            msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        file.close()
        raise InUseError(file.name) from None


def write_atomically(path: Path, data: bytes) -> None:
    """Whenever the process dies, the file is wholly old or wholly new."""
    path.parent.mkdir(parents=True, exist_ok=True)
    handle, draft = tempfile.mkstemp(dir=path.parent, prefix=path.name, suffix=".tmp")
    try:
        with os.fdopen(handle, "wb") as file:
            file.write(data)
            file.flush()
            os.fsync(handle)
        Path(draft).replace(path)
    finally:
        Path(draft).unlink(missing_ok=True)


def set_aside(path: Path) -> Path:
    """Move a damaged file to a name that is not taken."""
    names = (path.with_name(f"{path.name}.damaged-{number}") for number in count(1))
    return path.rename(next(name for name in names if not name.exists()))


def cause(error: OSError) -> str:
    return (error.strerror or str(error)).lower()


def printable(text: object) -> str:
    """Text from a file, with nothing left in it that a terminal would obey."""
    return "".join(
        char if char.isprintable() or char == "\u3000" else ascii(char)[1:-1] for char in str(text)
    )
