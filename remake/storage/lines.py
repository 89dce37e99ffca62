"""A record's lines as text: their limits, a last one cut off, and why one is not JSON."""

import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import msgspec

LARGEST_FILE = 64 * 2**20
LONGEST_LINE = 64 * 2**10
JOINED = "a second record begins here: each needs a file of its own"

_ENDINGS = (b"\n", b"\r")
_UTF_16 = (b"\xff\xfe", b"\xfe\xff", b"{\0", b"\0{")
_SEAM = re.compile(rb"(\}\s*|\xef\xbb\xbf)\{")  # where one file's last line meets another's first


def numbered_lines(path: Path) -> Iterator[tuple[int, bytes]]:
    """Those that are not blank, byte for byte and with their endings. Raises `OSError`."""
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
    """Whether a crash cut this last line short. A whole line with a typing error is not cut."""
    if line.endswith(_ENDINGS) or _too_long(line):
        return False
    if line.endswith(b"\0"):  # what a power cut leaves
        return True
    if line.rstrip().endswith(b"}") and _stops_short(line + b"!!!!"):
        return False  # it only lacks a quotation mark, so that its end seems to be in a string
    return _stops_short(line) or _stops_short(line + b"0")  # as a number does after its sign


def parse(line: bytes) -> Any:
    """Raises `ValueError`, with the cause in a person's words."""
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
    if _stops_short(line.strip()):
        return "the line ends before its JSON does: a quotation mark or a bracket is left open"
    return JOINED if b'"start"' in line and _SEAM.search(line) else str(error)


def _stops_short(text: bytes) -> bool:
    try:
        msgspec.json.decode(text.decode(errors="replace"))
    except (msgspec.DecodeError, RecursionError) as error:
        return "truncated" in str(error)
    return False


def _too_long(line: bytes) -> bool:
    return len(line.rstrip(b"\r\n")) > LONGEST_LINE
