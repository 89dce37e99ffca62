"""The promise that old files keep opening. Add to `tests/golden`; never rewrite what is there."""

import json
import shutil

import pytest

from remake.ayafuda import Draw, Keep, Match, Play
from remake.storage import read_record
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
        yield "drawn and played" * bool(round.drawn) or "added" * bool(round.owed)
        yield "on a blank" * round.blank
    elif isinstance(event, Keep):
        yield "kept"
    elif isinstance(event, Draw):
        hand = round.hands[event.seat]
        yield "four" * round.must_take_four or f"owed {min(round.owed, 6)}"
        yield "short" * (len(event.cards) < round.owed) or "nothing" * (not event.cards)
        yield "refill in a penalty" * (0 < len(round.pile) < len(event.cards))
        yield "lone action card" * (len(hand) == 1 and not hand[0].is_number)
    elif hasattr(event, "deltas"):
        yield "dealer wins" if event.winner == round.dealer else "dealer loses"


def test_the_golden_records_cover_every_rule():
    met = set()
    for record in map(read_record, GOLDEN.glob("match-*.jsonl")):
        match = Match()
        for event in record.events:
            met.update(rules_met(match.round, event))
            match.push(event)
        met.add("end" * match.finished)
    assert met - {""} == {
        *("number", "R", "S", "D", "WC", "WD", "drawn and played", "added", "on a blank", "kept"),
        *("four", "owed 0", "owed 2", "owed 4", "owed 6", "short", "nothing"),
        *("refill in a penalty", "lone action card", "dealer wins", "dealer loses", "end"),
    }


def test_settings_and_a_wallet_of_format_1(tmp_path):
    for name in "settings.json", "wallet.json":
        shutil.copy(GOLDEN / name, tmp_path)
    settings = Settings(False, "iici", "greedy", "zh", None, True, True, "fast", "worth")
    assert Preferences(tmp_path, {}, pytest.fail).now == settings
    wallet = Belongings(1, 52_400, 31, ("back_gold", "cloth_red"), "back_gold", "cloth_red")
    assert Wallet(tmp_path, pytest.fail).now == wallet
