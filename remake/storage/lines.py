"""Split a record into lines, parse each as JSON, and explain why a line cannot be parsed."""

import re
from collections.abc import Iterator
from contextlib import suppress
from io import TextIOWrapper
from pathlib import Path
from typing import Any, BinaryIO

import msgspec

LARGEST_FILE = 64 * 2**20
LONGEST_LINE = 64 * 2**10
DEEPEST = 32  # lists and objects within each other
TWO_RECORDS = "a second record begins here: each needs a file of its own"

_TOO_LARGE = "the file is larger than 64 MB"
_TOO_DEEP = f"the JSON is nested too deeply: the limit is {DEEPEST} levels"
_ENDINGS = (b"\n", b"\r")
_UTF_16 = (b"\xff\xfe", b"\xfe\xff", b"{\0", b"\0{")
_JOIN_OF_FILES = re.compile(rb"(\}\s*|\xef\xbb\xbf)\{")  # two files joined with no newline


def is_archive(path: Path) -> bool:
    """Return True for a folder or a zip file, and False for what should be read as a record."""
    with suppress(OSError):
        if path.is_dir() or path.suffix.lower() == ".zip":
            return True
        if path.is_file():
            with path.open("rb") as file:
                return file.read(2) == b"PK"
    return False


def open_record(path: Path) -> BinaryIO:
    if path.is_dir():
        raise OSError(0, "is a folder, not a record")
    if path.stat().st_size > LARGEST_FILE:
        raise OSError(0, _TOO_LARGE)
    return path.open("rb")


def numbered_lines(file: BinaryIO) -> Iterator[tuple[int, bytes]]:
    """Yield the number and exact bytes of each line, or raise `OSError`. Close the file at the end.

    Blank lines are left out, but one in every few thousand is yielded as `b""`, so that a caller
    can pause in a long run of them.
    """
    with TextIOWrapper(file, "utf-8-sig", "surrogateescape", newline="") as lines:
        size = 0
        for number, text in enumerate(iter(lambda: lines.readline(LONGEST_LINE + 3), ""), 1):
            line = text.encode(errors="surrogateescape")
            size += len(line)
            if size > LARGEST_FILE:  # a pipe has no size that could be checked at the start
                raise OSError(0, _TOO_LARGE)
            if text.strip() or _too_long(line):
                yield number, line
            elif number % 2000 == 0:
                yield number, b""


def is_cut(line: bytes) -> bool:
    """Return True if the line looks cut short by a crash, and not whole or merely mistyped."""
    if line.endswith(_ENDINGS) or _too_long(line):
        return False
    if line.endswith(b"\0"):  # a power cut leaves zero bytes
        return True
    if line.rstrip().endswith(b"}") and _is_truncated(line + b"!!!!"):
        return False  # the line is whole, but a missing quotation mark leaves a string open
    # A line that was cut just after a minus sign counts as truncated only once a digit is added.
    return _is_truncated(line) or _is_truncated(line + b"0")


def parse(line: bytes) -> Any:
    """Parse one line as JSON, or raise `ValueError` with a cause that a player can understand."""
    if _too_long(line):
        raise ValueError("the line is longer than 64 KB")
    try:
        value = msgspec.json.decode(line.decode().strip())
    except RecursionError:
        raise ValueError(_TOO_DEEP) from None
    except (UnicodeDecodeError, msgspec.DecodeError) as error:
        raise ValueError(_why_not_json(line, error)) from None
    if len(line) > 2 * DEEPEST and line.count(b"[") + line.count(b"{") > DEEPEST:
        _check_depth(value, DEEPEST)
    return value


def _check_depth(value: object, levels: int) -> None:
    if isinstance(value, list | dict):
        if not levels:
            raise ValueError(_TOO_DEEP)
        for part in value.values() if isinstance(value, dict) else value:
            _check_depth(part, levels - 1)


def _why_not_json(line: bytes, error: Exception) -> str:
    if line.startswith(_UTF_16):
        return "this is UTF-16, not UTF-8: save the record as UTF-8"
    if is_cut(line):
        return "the first line was cut off, so there is no game to read"
    if isinstance(error, UnicodeDecodeError):
        return "this is not UTF-8 text"
    if line.strip() in (b"{", b"["):
        return "this JSON is pretty-printed, but a record has one whole object on each line"
    if _is_truncated(line.strip()):
        return "the line ends before its JSON does: a quotation mark or a bracket is left open"
    return TWO_RECORDS if b'"start"' in line and _JOIN_OF_FILES.search(line) else str(error)


def _is_truncated(text: bytes) -> bool:
    try:
        msgspec.json.decode(text.decode(errors="replace"))
    except (msgspec.DecodeError, RecursionError) as error:
        return "truncated" in str(error)
    return False


def _too_long(line: bytes) -> bool:
    return len(line.rstrip(b"\r\n")) > LONGEST_LINE
