"""The `backup`, `restore` and `stats` commands, which save, merge and sum up a data folder."""

from argparse import Namespace

from remake.cli.output import complain, data_folder, print_json, with_progress
from remake.storage.backup import back_up
from remake.storage.daily_results import DailyResults, today
from remake.storage.files import printable
from remake.storage.library import Library
from remake.storage.restore import restore, sentence
from remake.storage.statistics import Statistics
from remake.storage.wallet import read_belongings
from remake.toolbox.strings import Strings


def run_backup(arguments: Namespace) -> int:
    records = with_progress(back_up(data_folder(arguments), arguments.out))
    games = Strings("en")("restored.games", n=records)
    print(printable(f"{arguments.out}: backed up {games}. Keep it as private as a password."))
    return 0


def run_restore(arguments: Namespace) -> int:
    arrivals = with_progress(restore(data_folder(arguments), arguments.source))
    print(sentence(Strings("en"), arrivals))
    return 0


def run_stats(arguments: Namespace) -> int:
    library = Library(data_folder(arguments))
    statistics = Statistics(library)
    with_progress(statistics.progress for _ in statistics.run())
    results, wallet, match = statistics.overall, read_belongings(library), library.last_match()
    totals = {
        "matches": results.matches,
        "places": results.places,
        "rounds": results.rounds,
        "points": results.points,
        "streak": DailyResults(library, complain).streak(today()),
        "coins": wallet.coins,
        "items": sorted(wallet.items),
        "go_on": printable(match.name) if match else None,
    }
    if arguments.json:
        print_json(totals)
        return 0
    for key, value in totals.items():
        text = ", ".join(map(str, value)) if isinstance(value, list) else value
        print(printable(f"{key.replace('_', ' ')}: {'none' if text in (None, '') else text}"))
    return 0
