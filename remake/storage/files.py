"""Lock files, replace them atomically, and turn file errors into printable text."""

import errno
import os
import re
import shutil
import sys
import tempfile
import time
from collections.abc import Callable, Generator, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import IO, NamedTuple, TypeVar
from weakref import WeakValueDictionary

T = TypeVar("T")
Step = TypeVar("Step")
Other = TypeVar("Other")
Complain = Callable[[OSError], object]  # tells the person that something could not be saved

RETRY_PAUSES = (0.01, 0.02, 0.04, 0.08, 0.15, 0.3)  # seconds between tries at renaming a file
_locked_in_page: WeakValueDictionary[int, IO[bytes]] = WeakValueDictionary()  # by inode


class InUseError(OSError):
    def __init__(self, path: object) -> None:
        super().__init__(0, "in use by another running copy of the game", str(path))


def lock(file: IO[bytes]) -> None:
    """Lock an open file until it is closed. If it is taken, close it and raise `InUseError`.

    The lock only excludes other callers of `lock`. The file can still be read. On a network
    share that has no locks, the file is used without one.
    """
    try:
        if sys.platform == "win32":
            import msvcrt  # each system has only one of these two modules

            # A Windows lock also blocks reading, so lock a byte far beyond the file's end.
            os.lseek(file.fileno(), 2**30, os.SEEK_SET)
            msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
        elif sys.platform == "emscripten":  # a page has no locks, but only one tab may write
            inode = os.fstat(file.fileno()).st_ino
            if inode in _locked_in_page and not _locked_in_page[inode].closed:
                raise BlockingIOError
            _locked_in_page[inode] = file
        else:
            import fcntl

            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        file.close()
        raise InUseError(file.name) from None
    except OSError:
        pass


@contextmanager
def replacing(path: Path, durable: bool = True) -> Iterator[Path]:
    """Yield a temporary path, which replaces `path` only if the `with` block succeeds.

    If `durable`, the data is flushed so that it survives a power cut. A symbolic link stays a link,
    and the old file's permissions are kept.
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
    """Rename a damaged file to an unused `NAME.damaged-N`, and return the new path."""
    names = (path.with_name(f"{path.name}.damaged-{number}") for number in count(1))
    return _move(path, next(name for name in names if not name.exists()))


def _move(path: Path, target: Path) -> Path:
    """Rename a file, retrying because Windows refuses while a virus scanner has it open."""
    for pause in RETRY_PAUSES:
        with suppress(PermissionError):
            return path.replace(target)
        time.sleep(pause)
    return path.replace(target)


def finish(steps: Generator[object, None, T]) -> T:
    """Run work that is divided into steps to its end, and return its result."""
    while True:
        try:
            next(steps)
        except StopIteration as end:
            result: T = end.value
            return result


def each_step(
    steps: Generator[Step, None, T], change: Callable[[Step], Other]
) -> Generator[Other, None, T]:
    """Run the same steps to the same result, but yield `change` of what each step yields."""
    while True:
        try:
            step = next(steps)
        except StopIteration as end:
            result: T = end.value
            return result
        yield change(step)


def cause(error: OSError) -> str:
    """Return the message of an `OSError` with a lower-case first letter, to follow a colon."""
    # Windows has two sets of messages, so a missing file would be described in two ways.
    missing = isinstance(error, FileNotFoundError)
    text = os.strerror(errno.ENOENT) if missing else error.strerror or str(error)
    return text[:1].lower() + text[1:]


def printable(text: object) -> str:
    """Escape the control characters in a text, so that it is safe to print in a terminal."""
    return "".join(
        char if char.isprintable() or char == "\u3000" else ascii(char)[1:-1] for char in str(text)
    )


class FileKind(NamedTuple):
    name: str
    signature: bytes  # a regular expression for the file's first bytes


PICTURE = FileKind("a PNG picture", rb"\x89PNG")
FILM = FileKind("a GIF", rb"GIF8")
WEIGHTS = FileKind("a file of weights", rb"(?s)PK.{28}\w+\.npy")


def check_output(path: Path, kind: FileKind) -> None:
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
    check_output(path, kind)
    if _is_stream(path):
        yield path
    else:
        with replacing(path) as draft:
            yield draft


def _is_stream(path: Path) -> bool:
    """Return True for a pipe or a device, which must be written to and never replaced."""
    return path.exists() and not path.is_file()
