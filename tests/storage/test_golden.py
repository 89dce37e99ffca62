"""Files that earlier releases stored still open. Add to `tests/golden`, but never rewrite it."""

import json
import shutil
from datetime import date

import msgspec
import pytest

from remake.ayafuda import Draw, Keep, Match, Play
from remake.storage import read_record
from remake.storage.daily_results import DailyResults
from remake.storage.json_file import JsonFolder
from remake.storage.library import Library
from remake.storage.recorder import Recorder
from remake.storage.reports import Report
from remake.storage.settings import Preferences, Settings
from remake.storage.wallet import Belongings, Wallet
from tests.support import GOLDEN

TOTALS = json.loads((GOLDEN / "totals.json").read_text())


@pytest.mark.parametrize("name", sorted(path.name for path in GOLDEN.glob("*.jsonl")))
def test_a_golden_record_gives_its_totals(name):
    assert read_record(GOLDEN / name).game.totals == TOTALS[name]


def rules_met(round, event):
    if isinstance(event, Play):
        code = event.card.code
        yield code if not event.card.color else "number" if event.card.is_number else code[1]
        if round.drawn or round.owed:
            yield "drawn and played" if round.drawn else "added"
        if round.blank:
            yield "on a blank"
    elif isinstance(event, Keep):
        yield "kept"
    elif isinstance(event, Draw):
        hand = round.hands[event.seat]
        yield "four" if round.must_take_four else f"owed {min(round.owed, 6)}"
        if len(event.cards) < round.owed:
            yield "short"
        elif not event.cards:
            yield "nothing"
        if 0 < len(round.pile) < len(event.cards):
            yield "refill in a penalty"
        if len(hand) == 1 and not hand[0].is_number:
            yield "lone action card"
    elif hasattr(event, "deltas"):
        yield "dealer wins" if event.winner == round.dealer else "dealer loses"


def test_the_golden_records_cover_every_rule():
    met = set()
    for record in map(read_record, GOLDEN.glob("match-*.jsonl")):
        match = Match()
        for event in record.events:
            met.update(rules_met(match.round, event))
            match.push(event)
        if match.finished:
            met.add("end")
    assert met == {
        *("number", "R", "S", "D", "WC", "WD", "drawn and played", "added", "on a blank", "kept"),
        *("four", "owed 0", "owed 2", "owed 4", "owed 6", "short", "nothing"),
        *("refill in a penalty", "lone action card", "dealer wins", "dealer loses", "end"),
    }


def test_settings_and_a_wallet_of_format_1_open_whole(tmp_path):
    for name in "settings.json", "wallet.json":
        shutil.copy(GOLDEN / name, tmp_path)
    settings = Settings(False, "iici", "greedy", "zh", None, True, True, "fast", "worth")
    assert Preferences(tmp_path, {}, pytest.fail).now == settings
    wallet = Belongings(1, 52_400, 31, ("back_gold", "cloth_red"), "back_gold", "cloth_red")
    assert Wallet(tmp_path, pytest.fail).now == wallet


def test_a_data_folder_of_version_2_0_opens_whole(tmp_path):
    """The folder has a daily deal with a hint and a take-back, its review, and an Erzhang round."""
    folder = shutil.copytree(GOLDEN / "data-2.0", tmp_path / "data", copy_function=shutil.copyfile)
    library = Library(folder)
    days = DailyResults(library, pytest.fail)
    left, played = sorted(library.records("ayafuda"))
    opened = {
        "settings.json": Preferences(folder, {}, pytest.fail).now,
        "wallet.json": Wallet(folder, pytest.fail).now,
        "daily/2026-12-26.json": days.get(date(2026, 12, 26)),
        f"reviews/{played.stem}.json": JsonFolder(folder / "reviews", Report, pytest.fail).get(
            played.stem
        ),
    }
    for name, value in opened.items():
        stored = json.loads((GOLDEN / "data-2.0" / name).read_bytes())
        assert stored.items() <= ({"format": 1} | json.loads(msgspec.json.encode(value))).items()

    # These files name a match by its identity, so the way to work that out must not change.
    record, first = read_record(played), days.get(date(2026, 12, 26))
    assert (record.identity, record.game.totals[0]) == (first.identity, -768)
    assert (record.helped, library.unfinished()) == ({"hint", "take_back"}, None)
    record = read_record(left)
    record.helped.clear()
    library.mark_if_helped(record, Recorder(left, pytest.fail))
    assert record.helped == {"hint", "looked"}
