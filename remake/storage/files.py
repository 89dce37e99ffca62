"""Small things that every stored file needs: a lock, an atomic write, a plain word for a fault."""

import os
import shutil
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import IO, Any

PAUSES = (0.01, 0.02, 0.04, 0.08, 0.15, 0.3)  # seconds, between tries at moving a file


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


@contextmanager
def replacing(path: Path, durable: bool = True) -> Iterator[Path]:
    """A draft to write, which takes the file's place only if the block ends well.

    What is `durable` outlasts a power cut too. A link stays a link, and permissions are kept.
    """
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".{os.urandom(6).hex()}.tmp")
    try:
        yield draft
        if durable:
            with draft.open("ab") as file:
                os.fsync(file.fileno())
        with suppress(OSError):
            shutil.copymode(target, draft)
        _move(draft, target)
    except OSError as error:
        error.filename = str(path)
        raise
    finally:
        with suppress(OSError):
            draft.unlink()


def write_atomically(path: Path, data: bytes, durable: bool = True, mode: int = 0o666) -> None:
    """Write a file so that a crash leaves it wholly old or wholly new. A new file gets `mode`."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with replacing(path, durable) as draft:
        draft.touch(mode)
        draft.write_bytes(data)


def set_aside(path: Path) -> Path:
    """Move a damaged file to a name that is not taken."""
    names = (path.with_name(f"{path.name}.damaged-{number}") for number in count(1))
    return _move(path, next(name for name in names if not name.exists()))


def _move(path: Path, target: Path) -> Path:
    """Windows refuses while a virus scanner or an indexer has either file open."""
    for pause in PAUSES:
        with suppress(PermissionError):
            return path.replace(target)
        time.sleep(pause)
    return path.replace(target)


def cause(error: OSError) -> str:
    text = error.strerror or str(error)
    return text[:1].lower() + text[1:]


def printable(text: object) -> str:
    """Text from a file, with nothing left in it that a terminal would obey."""
    return "".join(
        char if char.isprintable() or char == "\u3000" else ascii(char)[1:-1] for char in str(text)
    )
