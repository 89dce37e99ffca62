"""Helpers that the commands share: find the data folder, load a record, and print errors."""

import json
import sys
from argparse import Namespace
from collections.abc import Generator
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from platformdirs import user_data_path

from remake.storage import Record, read_record
from remake.storage.files import each_step, finish, printable

T = TypeVar("T")


class CommandError(Exception):
    """A command failed. The message is printed as one line, with no traceback."""


def data_folder(arguments: Namespace) -> Path:
    chosen: Path | None = getattr(arguments, "data_dir", None)
    return (chosen or user_data_path("Ayafuda", appauthor=False)).absolute()


def complain(error: object) -> int:
    """Print an error on standard error, and return the exit status 1."""
    with suppress(OSError):  # if standard error fails, there is nowhere to report that
        print(printable(error), file=sys.stderr)
    return 1


def warn_if_cut(record: Record, path: Path) -> None:
    if record.cut_line:
        complain(f"{path}:{record.cut_line}: warning: this last line was cut off, and is dropped")


def load(path: Path) -> Record:
    record = read_record(path)
    warn_if_cut(record, path)
    return record


def print_json(value: object) -> None:
    print(json.dumps(value, ensure_ascii=False))


def with_progress(steps: Generator[float, None, T]) -> T:
    """Run steps that yield the fraction done, with a bar in a terminal. Return their result."""
    from tqdm import tqdm  # it takes a while to import, and most commands do not need it

    shape = "{percentage:3.0f}%|{bar}| {remaining}"
    with tqdm(total=1, bar_format=shape, disable=None, leave=False, delay=0.5) as bar:
        return finish(each_step(steps, lambda part: bar.update(part - bar.n)))
