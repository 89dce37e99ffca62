"""The `restore` command merges a backup, a data folder or a record into the data folder."""

from argparse import Namespace

from remake.cli.output import data_folder, with_progress
from remake.storage.restore import restore, sentence
from remake.toolbox.strings import Strings


def run(arguments: Namespace) -> int:
    arrivals = with_progress(restore(data_folder(arguments), arguments.source))
    print(sentence(Strings("en"), arrivals))
    return 0
