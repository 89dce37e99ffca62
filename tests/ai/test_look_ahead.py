import time
from collections import deque

import numpy as np
import pytest

from remake.ai import decide, play_match, player
from remake.ai.coach.hints import hints
from remake.ai.expert.endgame import ENDGAME_PLAYOUTS, MatchScore
from remake.ai.expert.evaluator import Evaluator
from remake.ai.expert.look_ahead import LookAhead, look_ahead
from remake.ai.expert.player import ExpertPlayer
from remake.ai.expert.search import BATCH
from remake.ai.training.self_play import SelfPlay
from remake.ayafuda import DRAW, Move, Shuffler
from remake.referee.ayafuda.referee import MatchReferee, Occupant, Pace
from tests.support import cards, position

R1, R9 = map(Move.play, cards("R1 R9"))


class MisratingEvaluator(Evaluator):
    """The real evaluator, except that it gives these worths to the moves being decided on."""

    def __init__(self, *worths):
        super().__init__(Evaluator.load().layers)
        self._worths = worths

    def rate(self, view):
        return np.column_stack([self._worths] * 2).astype(float)


def searched(round, evaluator, playouts, score=None, bonuses=0):
    search = LookAhead(round.view(0), evaluator, np.random.default_rng(0), bonuses)
    deque(search.run(playouts, score), maxlen=0)
    return search


def test_the_search_overrules_an_evaluator_that_would_not_go_out_and_then_stops():
    assert searched(position("R1"), MisratingEvaluator(-3, 0), 0).best == DRAW
    search = searched(position("R1"), MisratingEvaluator(-3, 0), 5000)
    assert (search.best, search.playouts) == (R1, BATCH)


def test_a_move_that_is_clearly_best_needs_no_play_outs():
    assert searched(position("R1"), Evaluator.load(), 5000).playouts == 0


def test_the_search_corrects_a_wrong_rating_but_not_a_habit():
    round = position("R1 R9 G2 G3 B4")  # the two red cards are worth about the same
    habit = searched(round, MisratingEvaluator(-25, 0, -99), BATCH + 300, bonuses=[30, 0, 0])
    assert (habit.best, habit.playouts > 0) == (R1, True)
    misled = MisratingEvaluator(25, 0, -99)
    by_limit = [searched(round, misled, n, bonuses=[-15, 0, 0]).best for n in (BATCH, BATCH + 300)]
    assert by_limit == [R1, R9]  # the quick search alone trusts the rating too much


def test_in_a_browser_the_quick_search_takes_all_the_play_outs(monkeypatch):
    monkeypatch.setattr("remake.ai.expert.look_ahead.IN_A_BROWSER", True)
    monkeypatch.delattr("remake.ai.expert.look_ahead.look_ahead")
    assert searched(position("R1 R9 G2 G3 B4"), MisratingEvaluator(0, 0, -99), 900).playouts == 900


def test_looking_ahead_gives_the_evaluators_usual_result_with_far_less_luck():
    """The evaluator wins about 35 points a round from `greedy`, with a deviation of about 200."""
    table = SelfPlay.deal(600, np.random.default_rng(1))

    def looking():
        yield (yield from look_ahead(table, 0, Evaluator.load()))

    results = deque(looking(), maxlen=1)[0]
    assert 22 < results.mean() < 48
    assert results.std() < 90


@pytest.mark.parametrize(
    ("dealer", "totals", "deals_left", "move"),
    [
        (1, (0, 0, 0, 0), 1, R1),
        (1, (0, -200, 400, -200), 1, DRAW),
        (0, (0, -200, 400, -200), 1, R1),
        (1, (0, -200, 400, -200), 3, R1),
    ],
    ids=[
        "a small win is enough",
        "a small win would end the match in second place",
        "the dealer goes out and deals again",
        "the match is not near its end",
    ],
)
def test_the_expert_goes_out_unless_that_loses_the_match(dealer, totals, deals_left, move):
    view = position("R1", "G1", "B1", "Y1").view(0)._replace(dealer=dealer)
    *_, chosen = player("expert", 1, 2400).think(view, MatchScore(totals, deals_left))
    assert chosen == move
    assert decide(player("expert", 1, 2400), view) == [*hints(view, 1)][-1] == R1


def test_the_standings_are_ignored_when_there_are_too_few_play_outs_for_them():
    score = MatchScore((0, 0, 0, 0), 1)
    for limit, used in (ENDGAME_PLAYOUTS - 1, 0), (ENDGAME_PLAYOUTS, ENDGAME_PLAYOUTS):
        assert searched(position("R1"), Evaluator.load(), limit, score).playouts == used


def test_in_a_match_the_expert_is_told_the_totals_and_the_deals_left(monkeypatch):
    told = []

    def think(self, view, score):
        told.append(score)
        return player("greedy").think(view)

    monkeypatch.setattr(ExpertPlayer, "think", think)
    events = list(play_match([player("expert"), *[player("greedy")] * 3], 1, laps=1))
    before_last = np.subtract(events[-1].totals, events[-2].deltas)
    assert (told[0], told[-1]) == (((0, 0, 0, 0), 4), (tuple(before_last), 1))

    told.clear()
    experts, pace = [Occupant("", player("expert"))] * 4, lambda: Pace(1, 1)
    MatchReferee(experts, Shuffler(1), time.monotonic, pace, [].append, events[:-3], laps=1)
    assert told == [(tuple(before_last), 1)]
