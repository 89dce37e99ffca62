"""Checks that `remake.ai` refuses bad arguments, and that a player always stops thinking."""

import math
from itertools import islice

import pytest

from remake.ai import LEVELS, decide, play_match, player
from remake.ayafuda import DRAW, KEEP, Move, RuleError
from tests.support import cards, position

VIEW = position("R1 R9 G7").view(0)


@pytest.mark.parametrize("level", ["master", "", "Expert", None, 1, ["expert"]])
def test_an_unknown_level_is_refused_and_is_still_a_key_error(level):
    with pytest.raises(RuleError, match="is not a level: choose from random, greedy") as caught:
        player(level)
    assert isinstance(caught.value, KeyError)


@pytest.mark.parametrize("playouts", [-1, math.nan, True, "5", None])
def test_play_outs_that_are_not_a_number_from_zero_up_are_refused(playouts):
    with pytest.raises(RuleError, match="play-outs"):
        player("expert", 1, playouts)


@pytest.mark.parametrize("level", LEVELS)
def test_asking_for_a_move_out_of_turn_is_refused(level):
    for view in position("R1").view(1), None:
        with pytest.raises(RuleError):
            decide(player(level), view)
        with pytest.raises(RuleError):
            next(player(level).think(view))


@pytest.mark.parametrize(
    "change",
    [
        {"seat": -1},
        {"dealer": 7},
        {"hand": (1, 9, 20)},
        {"hand": cards("B1")},
        {"discards": ("R1",)},
        {"field": 7},
        {"drawn": "R1"},
        {"color": None},
        {"owed": -2},
        {"direction": 0},
        {"hand_sizes": (7, 7, 7)},
        {"history": (None,)},
        {"moves": KEEP},
        {"moves": (Move("nonsense"),)},
    ],
    ids=str,
)
def test_a_view_that_no_round_gives_is_refused(change):
    with pytest.raises(RuleError):
        decide(player("greedy"), VIEW._replace(**change))


def test_an_object_that_yields_no_move_is_refused_as_a_player():
    class Silent:
        def think(self, view):
            yield from ()

    for nobody in None, "expert", Silent, Silent():
        with pytest.raises(RuleError):
            decide(nobody, VIEW)


def test_a_match_without_exactly_four_players_is_refused():
    one = player("greedy")
    for players in [one] * 3, [one] * 5, [one] * 3 + [None], "four", None, one:
        with pytest.raises(RuleError):
            play_match(players, 1)


def test_an_expert_with_no_limit_stops_between_two_equal_moves():
    view = position("R1 R2 G1 G2 B3").view(0)
    slices = len(list(islice(player("expert", 1).think(view), 5000)))
    assert 500 < slices < 5000


def test_a_view_whose_only_move_is_a_draw_is_accepted():
    assert decide(player("greedy"), position("G1 G2").view(0)) == DRAW
