"""Split a record into lines, parse each as JSON, and explain why a line cannot be parsed."""

import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import msgspec

LARGEST_FILE = 64 * 2**20
LONGEST_LINE = 64 * 2**10
TWO_RECORDS = "a second record begins here: each needs a file of its own"

_ENDINGS = (b"\n", b"\r")
_UTF_16 = (b"\xff\xfe", b"\xfe\xff", b"{\0", b"\0{")
_JOIN_OF_FILES = re.compile(rb"(\}\s*|\xef\xbb\xbf)\{")  # two files joined with no newline


def numbered_lines(path: Path) -> Iterator[tuple[int, bytes]]:
    """Yield the number and exact bytes of each line that is not blank, or raise `OSError`."""
    if path.is_dir():
        raise OSError(0, "is a folder, not a record")
    with path.open(encoding="utf-8-sig", errors="surrogateescape", newline="") as file:
        size, stated = 0, os.fstat(file.fileno()).st_size
        for number, text in enumerate(iter(lambda: file.readline(LONGEST_LINE + 3), ""), 1):
            line = text.encode(errors="surrogateescape")
            size += len(line)
            if max(size, stated) > LARGEST_FILE:
                raise OSError(0, "the file is larger than 64 MB")
            if text.strip() or _too_long(line):
                yield number, line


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
        return msgspec.json.decode(line.decode().strip())
    except RecursionError:
        raise ValueError("the JSON is nested too deeply") from None
    except (UnicodeDecodeError, msgspec.DecodeError) as error:
        raise ValueError(_why_not_json(line, error)) from None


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
