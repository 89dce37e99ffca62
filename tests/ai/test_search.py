from collections import deque

import numpy as np
import pytest

from remake.ai.expert.evaluator import Evaluator
from remake.ai.expert.search import Search
from remake.ayafuda import DRAW, Move
from tests.support import cards, position

R1, R9 = map(Move.play, cards("R1 R9"))


class FixedEvaluator:
    """An evaluator that returns the given worth and predicted play-out result for each move."""

    def __init__(self, *worths):
        self._worths = np.array(worths, float)

    def rate(self, view):
        return self._worths.copy()


def searched(hand, evaluator, playouts, including=None):
    search = Search(position(hand).view(0), evaluator, np.random.default_rng(0))
    deque(search.run(playouts, including), maxlen=0)
    return search


def test_with_no_play_outs_the_evaluators_best_move_stands():
    search = searched("R1 R9", FixedEvaluator((20, 0), (30, 0), (-10, 0)), 0)
    assert (search.best, search.playouts) == (R9, 0)
    assert [search.estimate(move) for move in (R1, R9, DRAW)] == [(-10, 6), (0, 0), (-40, 12)]


def test_play_outs_overrule_an_evaluator_that_would_not_go_out():
    search = searched("R1", FixedEvaluator((-3, 0), (0, 0)), 700)
    assert searched("R1", FixedEvaluator((-3, 0), (0, 0)), 0).best == DRAW
    assert (search.best, search.playouts) == (R1, 700)
    assert search.estimate(R1).points > 10
    assert search.estimate(R1).error < 4.6


def test_a_result_that_the_evaluator_foresaw_changes_nothing():
    def lead(foreseen):
        return searched("R1", FixedEvaluator((-3, foreseen), (0, 0)), 3000).estimate(R1).points

    # The estimate moves by half of the prediction's error, so the true lead can be worked out.
    true_lead = 1000 + 2 * (lead(1000) + 3)
    assert 100 < true_lead < 900
    assert lead(true_lead) == pytest.approx(-3, abs=1)


def test_a_hopeless_move_is_played_out_only_when_it_is_asked_about():
    assert searched("R1", Evaluator.load(), 500).playouts == 0
    assert searched("R1", Evaluator.load(), 500, including=DRAW).playouts == 500


def test_too_few_play_outs_are_not_tried():
    assert searched("R1", FixedEvaluator((-3, 0), (0, 0)), 31).playouts == 0
    assert searched("R1", FixedEvaluator((-3, 0), (0, 0)), 32).playouts == 32


def test_a_move_that_was_not_played_out_keeps_the_evaluators_rating():
    search = searched("R1 R9", FixedEvaluator((-1, 0), (0, 0), (-90, -50)), 200)
    assert (search.playouts, search.estimate(DRAW)) == (200, (-90, 22))


def test_a_lead_within_the_noise_overrules_nothing():
    def search(rating):
        return searched("R1 R9", FixedEvaluator((rating, -5), (0, 0), (-900, 0)), 64)

    leads = [(each.estimate(R1), each.best) for each in map(search, np.arange(-3, 0, 0.25))]
    assert {best for lead, best in leads if lead.points < lead.error / 4} == {R9}
    assert any(abs(lead.points) < lead.error / 4 for lead, _ in leads)
