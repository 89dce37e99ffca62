"""Checks that `remake.ai` refuses bad arguments, and that a player always stops thinking."""

from itertools import islice
from types import SimpleNamespace

import pytest

from remake.ai import LEVELS, decide, play_match, player
from remake.ayafuda import DRAW, RuleError
from tests.support import position


def test_an_unknown_level_is_refused():
    with pytest.raises(RuleError, match="is not a level: choose from random, greedy"):
        player("master")


@pytest.mark.parametrize("level", LEVELS)
def test_asking_for_a_move_out_of_turn_is_refused(level):
    with pytest.raises(RuleError, match="not its turn"):
        decide(player(level), position("R1").view(1))


def test_a_player_that_yields_no_move_is_refused():
    with pytest.raises(RuleError, match="thought of no move"):
        decide(SimpleNamespace(think=lambda view: iter(())), position("R1 R9").view(0))


@pytest.mark.parametrize("count", [3, 5])
def test_a_match_without_exactly_four_players_is_refused(count):
    with pytest.raises(RuleError):
        next(play_match([player("greedy")] * count, 1))


def test_an_expert_with_no_limit_stops_between_two_equal_moves():
    view = position("R1 R2 G1 G2 B3").view(0)
    slices = len(list(islice(player("expert", 1).think(view), 5000)))
    assert 500 < slices < 5000


def test_a_view_whose_only_move_is_a_draw_is_accepted():
    assert decide(player("greedy"), position("G1 G2").view(0)) == DRAW
