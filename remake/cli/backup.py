"""The `backup` command writes the person's whole history as one zip file."""

from argparse import Namespace

from remake.cli.output import data_folder, with_progress
from remake.storage.backup import back_up
from remake.storage.files import printable
from remake.toolbox.strings import Strings


def run(arguments: Namespace) -> int:
    records = with_progress(back_up(data_folder(arguments), arguments.out))
    games = Strings("en")("restored.games", n=records)
    print(printable(f"{arguments.out}: backed up {games}. Keep it as private as a password."))
    return 0
