from collections import Counter
from itertools import islice
from random import Random

import numpy as np
import pytest

from remake.ai import decide, player
from remake.ai.expert.tells import opponents, tells, unpack
from remake.ayafuda import DRAW, Match
from remake.storage import read_record
from tests.support import GOLDEN, after, draw, match_events, play, position


def choice(level, round, seed=0, playouts=0):
    return str(decide(player(level, seed, playouts), round.view(round.turn)))


@pytest.mark.parametrize(
    ("hand", "move"),
    [
        ("R9 G7 WD", "play G7"),
        ("RR RS RD", "play RD"),
        ("WC WD B1", "play WD B"),
        ("WC G1 G2 Y1", "play WC G"),
        ("WC G1 B1", "play WC B"),
        ("WC WC", "play WC Y"),
        ("G1 G2", "draw"),
    ],
)
def test_greedy_plays_its_dearest_card_and_a_four_colour_card_last(hand, move):
    assert choice("greedy", position(hand)) == move


def test_greedy_breaks_a_tie_in_worth_by_the_later_colour():
    assert choice("greedy", position("R6 G3", field="R3")) == "play G3"


@pytest.mark.parametrize("level", ["random", "greedy"])
def test_the_yardsticks_play_a_drawn_card_and_add_a_gift(level):
    assert choice(level, after(position("G1 G2"), draw(0, "R8"))) == "play R8"
    assert choice(level, after(position("RD G2", "BD R1"), play(0, "RD"))) == "play BD"


def test_random_picks_evenly_among_distinct_cards():
    round = position("R1 R1 WC G2")
    picks = Counter(choice("random", round, seed) for seed in range(1000))
    assert set(picks) == {"play R1", *(f"play WC {color}" for color in "RGBY")}
    assert 440 < picks["play R1"] < 560


@pytest.mark.parametrize("playouts", [0, 800])
@pytest.mark.parametrize(
    ("round", "move"),
    [
        (position("R1"), "play R1"),
        (position("WC G1"), "play WC G"),
        (position("RS R1"), "play RS"),
        (position("RD R1 Y8 Y9", "G5"), "play RD"),
        (after(position("RD B1", "GD G1", dealer=0), play(0, "RD")), "play GD"),
    ],
    ids=["go out", "name one's own colour", "keep a number", "stop the next", "add a gift"],
)
def test_the_expert_finds_an_obviously_best_move(round, move, playouts):
    assert choice("expert", round, playouts=playouts) == move


def test_a_forced_move_takes_no_thought():
    assert list(player("expert").think(position("G1 G2").view(0))) == [DRAW]


def test_the_expert_has_a_legal_answer_after_every_slice():
    view = position("R1 R9 G7 WC B2").view(0)
    answers = list(islice(player("expert", 1).think(view), 200))
    assert len(answers) > 20
    assert set(answers) <= set(view.moves)


def test_the_hidden_cards_never_change_a_decision():
    match, random = Match(), Random(1)
    for event in match_events(2)[:60]:
        if round := match.in_play:
            twin, others = round.copy(), [seat for seat in range(4) if seat != round.turn]
            hidden = [card for seat in others for card in twin.hands[seat]] + twin.pile
            random.shuffle(hidden)
            for seat in others:
                twin.hands[seat] = [hidden.pop() for _ in twin.hands[seat]]
            twin.pile = hidden
            assert choice("expert", twin, playouts=300) == choice("expert", round, playouts=300)
        match.push(event)


def test_in_a_very_long_round_a_view_stays_small_and_the_expert_still_moves():
    match = after(Match(), *read_record(GOLDEN / "match-dry-pile.jsonl").events[:600])
    view = match.round.view(match.round.turn)
    assert len(view.history) == 256 < len(match.round.history)
    assert (
        unpack(tells(view)).might.max((0, 2, 3)) <= np.take(view.hand_sizes, opponents(view))
    ).all()
    assert decide(player("expert", 1, playouts=200), view) in view.moves
