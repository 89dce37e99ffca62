from functools import cache
from itertools import pairwise

import numpy as np
import pytest

from remake.ai import decide, player
from remake.ai.expert.encoding import WORTH, tally
from remake.ai.expert.likely_hands import likely_hands
from remake.ai.expert.tells import DRAWS, NO_COLOR, PLAYS, TellTracker, opponents, tells, unpack
from remake.ayafuda import CARDS, Match, Round
from remake.storage import read_record
from remake.storage.files import finish
from tests.support import GOLDEN, after, deal, draw, play


@cache
def moments(name):
    match, found = Match(), []
    for event in read_record(GOLDEN / f"{name}.jsonl").events:
        match.push(event)
        found += [match.in_play.copy()] if match.in_play else []
    return found


def ruled_out(round, seat, reading):
    view = round.view((seat - 1) % 4)
    return {card.code for card in CARDS if not unpack(tells(view)).might[0, 0, reading, card]}


def test_a_draw_rules_out_what_fits_and_a_play_what_is_dearer():
    round = after(Round(deal("R8", "G1")), play(0, "R8"), draw(1, "Y9"))
    assert ruled_out(round, 0, DRAWS) == set()
    assert ruled_out(round, 0, PLAYS) == {"R9", "RR", "RS", "RD", "G7", "B7", "Y7"}
    fitting = {f"R{glyph}" for glyph in "0123456789RSD"} | {"G8", "B8", "Y8", "WC", "WD"}
    assert ruled_out(round, 1, DRAWS) == ruled_out(round, 1, PLAYS) == fitting


def test_a_named_colour_is_remembered():
    round = after(Round(deal("WC")), play(0, "WC", "B"))
    assert unpack(tells(round.view(3))).named.tolist() == [[2, NO_COLOR, NO_COLOR]]


def test_greedy_is_never_read_wrongly_and_random_only_by_its_plays():
    for name, surprising in ("match-greedy", [False, False]), ("match-random", [False, True]):
        surprises = np.zeros(2)
        for round in moments(name):
            told = unpack(tells(view := round.view(0)))
            surprises += told.surprises.sum((0, 1))
            for seat, might in zip(opponents(view), told.might[0], strict=True):
                hand = round.hands[seat]
                if not (round.drawn and seat == round.turn):
                    assert (tally(hand) <= might[PLAYS if "greedy" in name else DRAWS]).all()
        assert (surprises > 0).tolist() == surprising


@pytest.mark.parametrize("name", ["match-random", "match-dry-pile"])
def test_a_tracker_that_follows_a_match_reads_what_a_fresh_one_would(name):
    tracker, views = TellTracker(), [round.view(round.turn) for round in moments(name)]
    for view in *views[:400:2], *views[400:0:-9]:
        assert tracker.tells(view) == tells(view)


def test_a_tracker_reads_each_move_once_even_after_the_pile_is_refilled(monkeypatch):
    rounds = [round for round in moments("match-dry-pile")[:256] if len(round.history) < 256]
    assert any(len(a.pile) < len(b.pile) for a, b in pairwise(rounds))
    tracker, starts, begin = TellTracker(), [], TellTracker._begin
    monkeypatch.setattr(TellTracker, "_begin", lambda *given: starts.append(begin(*given)))
    for round in rounds:
        tracker.tells(round.view(0))
    assert len(starts) < 5


def test_a_made_up_view_with_fewer_cards_than_were_drawn_is_still_read():
    round = after(Round(deal("RD R1", "G1")), play(0, "RD"), draw(1, "Y9 Y8"))
    view = round.view(2)._replace(hand_sizes=(6, 1, 7, 7))
    assert decide(player("expert", 1, 100), view) in view.moves


def test_guessed_hands_are_worth_about_what_the_true_ones_are():
    rounds = moments("match-greedy")[::7]
    true = sum(card.worth for round in rounds for hand in round.hands[1:] for card in hand)
    tables = (finish(likely_hands(r.view(0), 16, np.random.default_rng(1))) for r in rounds)
    guess = sum((table.hands[:, 1:] @ WORTH).sum() / 16 for table in tables)
    assert guess == pytest.approx(true, rel=0.12)
