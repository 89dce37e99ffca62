"""Check records against the rules."""

from argparse import Namespace

from remake.cli.output import complain, load
from remake.storage import RecordError
from remake.storage.files import printable


def run(arguments: Namespace) -> int:
    status = 0
    for path in arguments.files:
        try:
            record = load(path)
        except RecordError as error:
            status = complain(error)
            continue
        game, pairs = record.game, zip(record.start.players, record.game.totals, strict=True)
        state = "finished" if game.finished else "unfinished"
        rounds = f"{game.rounds} round{'s' * (game.rounds != 1)}"
        totals = ", ".join(f"{name} {total}" for name, total in pairs)
        print(printable(f"{path}: ok, {record.start.game}, {rounds}, {state}: {totals}"))
    return status
