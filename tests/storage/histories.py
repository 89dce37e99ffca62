"""These helpers write data folders as a person's play would leave them, and sum them up."""

import json
from datetime import UTC, date, datetime, timedelta
from functools import cache

import pytest

from remake import erzhang
from remake.ai import play_match
from remake.ai.simulation import seat_players
from remake.ayafuda import Start
from remake.storage.backup import back_up
from remake.storage.daily_results import DailyResults
from remake.storage.files import finish
from remake.storage.library import Library
from remake.storage.restore import restore
from remake.storage.statistics import Statistics
from remake.storage.wallet import read_belongings
from tests.support import START, write

TODAY = date(2026, 12, 30)
LEVELS = ["person", "greedy", "greedy", "greedy"]


@cache
def events_of(seed, own_level="greedy", laps=1):
    players = seat_players((own_level, "greedy", "greedy", "greedy"), seed, 0)
    return list(play_match(players, seed, laps=laps))


def at(hour):
    return datetime(2026, 12, 20, tzinfo=UTC) + timedelta(hours=hour)


def match(folder, hour, seed=0, events=None, own_level="greedy", name=None, **start):
    """Write a match of one lap that began at that hour, or only its first `events` events."""
    start = Start(
        2, "ayafuda", START.players, at(hour).isoformat(), seed, levels=LEVELS, laps=1, **start
    )
    path = folder / "records/ayafuda" / (name or f"{at(hour):%Y-%m-%d_%H%M%S}.jsonl")
    return write(path, *events_of(seed, own_level)[:events], start=start)


def visit(folder, hour, coins, item=None, wallet=True):
    """Write a visit to the Erzhang room that began with `coins`, and a wallet of release 2."""
    start = erzhang.Start(1, "erzhang", ("You", "阿松"), at(hour).isoformat(), 1, coins=(coins, 9))
    bought = [erzhang.Coins(0, -2000, "shop", item)] if item else []
    path = folder / "records/erzhang" / f"{at(hour):%Y-%m-%d_%H%M%S}.jsonl"
    write(path, erzhang.Shuffle(), *bought, start=start)
    if wallet:
        items = [item] if item else []
        fields = {"format": 1, "coins": coins - 2000 * len(items), "items": items}
        (folder / "wallet.json").write_text(json.dumps(fields))
    return path


def totals(folder):
    library = Library(folder)
    statistics, days = Statistics(library), DailyResults(library, pytest.fail)
    list(statistics.run())
    results, wallet, last = statistics.overall, read_belongings(library), library.last_match()
    tries = filter(None, days.first_tries())
    return {
        "matches": results.matches,
        "places": results.places,
        "rounds": results.rounds,
        "points": results.points,
        "streak": days.streak(TODAY),
        "coins": wallet.coins,
        "items": sorted(wallet.items),
        "go_on": last and last.name,
        "days": {day: (first.total, first.helped) for day, first in tries},
    }


def contents(folder):
    """Return every file of a folder but the index and the locks, which are not the person's."""
    files = (path for path in folder.rglob("*") if path.is_file())
    kept = (path for path in files if path.name != "index.json" and path.suffix != ".lock")
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in kept}


def backed_up(folder):
    finish(back_up(folder, out := folder.with_name(f"{folder.name}.zip")))
    return out


def merge(folder, *sources):
    return [dict(finish(restore(folder, source))) for source in sources][-1]
