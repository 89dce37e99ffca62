"""The `verify` command, which checks records against the rules and prints their totals."""

import glob
import os
from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path

from remake.cli.output import complain, load
from remake.storage import RecordError
from remake.storage.files import printable


def _expanded(paths: list[Path]) -> Iterator[Path]:
    """Expand `*` and `?` in paths, which Windows shells do not do. Brackets stay literal."""
    for path in paths:
        pattern = str(path).replace("[", "[[]")
        found = [] if os.path.lexists(path) else glob.glob(pattern)  # noqa: PTH207
        yield from map(Path, sorted(found) or [str(path)])


def run_verify(arguments: Namespace) -> int:
    status = 0
    for path in _expanded(arguments.files):
        try:
            record = load(path)
        except RecordError as error:
            status = complain(error)
            continue
        game, pairs = record.game, zip(record.names(), record.game.totals, strict=True)
        state = "finished" if game.finished else "unfinished"
        rounds = "1 round" if game.rounds == 1 else f"{game.rounds} rounds"
        totals = ", ".join(f"{name} {total}" for name, total in pairs)
        print(printable(f"{path}: ok, {record.start.game}, {rounds}, {state}: {totals}"))
    return status
