"""Check records against the rules."""

import glob
import os
from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path

from remake.cli.output import complain, load
from remake.storage import RecordError
from remake.storage.files import printable


def _expanded(paths: list[Path]) -> Iterator[Path]:
    """The shells of Windows leave `*` and `?` to the program. A bracket is only a bracket."""
    for path in paths:
        pattern = str(path).replace("[", "[[]")
        found = [] if os.path.lexists(path) else glob.glob(pattern)  # noqa: PTH207
        yield from map(Path, sorted(found) or [str(path)])


def run(arguments: Namespace) -> int:
    status = 0
    for path in _expanded(arguments.files):
        try:
            record = load(path)
        except RecordError as error:
            status = complain(error)
            continue
        game, pairs = record.game, zip(record.names(), record.game.totals, strict=True)
        state = "finished" if game.finished else "unfinished"
        rounds = f"{game.rounds} round{'s' * (game.rounds != 1)}"
        totals = ", ".join(f"{name} {total}" for name, total in pairs)
        print(printable(f"{path}: ok, {record.start.game}, {rounds}, {state}: {totals}"))
    return status
