from collections import deque
from statistics import mean

import pytest

from remake.ai import decide, play_match, player
from remake.ai.coach.reasons import Why
from remake.ai.coach.review import GRADES, Review, grade, try_again
from remake.ayafuda import DRAW, Match, Score, Shuffler
from tests.support import deal, draw, match_events, play


def reviewed(events, seat=0, auto=()):
    review = Review(events, seat, auto)
    deque(review.run(), maxlen=0)
    return review


def with_a_blunder(condition):
    """Return a `greedy` round's events, up to a needless draw by seat 0 where `condition` holds."""
    for seed in range(200):
        match, shuffler = Match(), Shuffler(seed)
        events = [shuffler.due(match)]
        match.push(events[0])
        while round := match.in_play:
            view = round.view(round.turn)
            if round.turn == 0 and len(view.moves) > 1 and condition(view):
                return [*events, shuffler.event(round, 1, DRAW)]
            events.append(shuffler.event(round, 1, decide(player("greedy"), view)))
            match.push(events[-1])
    raise AssertionError("no such moment")


def test_drawing_instead_of_going_out_tops_the_review():
    events = with_a_blunder(lambda view: len(view.hand) == 1)
    worst = reviewed(events).mistakes[0]
    assert (worst.position, worst.played, worst.best.action) == (len(events) - 1, DRAW, "play")
    assert worst.reason.why is Why.GO_OUT


def test_a_move_that_a_computer_made_is_left_out():
    events = with_a_blunder(lambda view: len(view.hand) == 1)
    everything = range(len(events))
    assert [rating.position for rating in reviewed(events, auto=everything[:-1]).ratings] == [
        everything[-1]
    ]
    review = reviewed(events, auto=everything)
    assert (review.ratings, review.grade, review.loss_per_round) == ([], None, None)


def test_trying_again_rates_the_new_move_as_the_review_would():
    events = with_a_blunder(lambda view: len(view.hand) == 1)
    worst = reviewed(events, auto=range(len(events) - 1)).mistakes[0]
    *_, same = try_again(worst, DRAW)
    *_, right = try_again(worst, worst.best)
    assert (same, right.played, right.is_mistake, right.reason) == (worst, worst.best, False, None)


@pytest.fixture
def no_search(monkeypatch):
    monkeypatch.setattr("remake.ai.coach.review.PLAYOUTS", 0)


def short_match(level, seed):
    return list(play_match([player(level, seed, 0), *[player("greedy")] * 3], seed, laps=1))


@pytest.mark.parametrize(("level", "grades"), [("expert", "A"), ("greedy", "BC"), ("random", "DF")])
def test_the_levels_earn_different_grades(no_search, level, grades):
    losses = [reviewed(short_match(level, seed)).loss_per_round for seed in range(5)]
    assert grade(mean(losses))[0] in grades


def test_play_and_luck_add_up_to_the_total(no_search):
    events = short_match("random", 3)
    review = reviewed(events)
    assert review.play == -round(review.given_away) < 0
    assert review.play + review.luck == events[-1].totals[0]
    assert review.loss_per_round == round(review.given_away / (len(review.totals) - 1), 1)
    assert review.grade == grade(review.loss_per_round)

    first_score = next(i for i, event in enumerate(events) if isinstance(event, Score))
    unscored = reviewed(events[:first_score])
    assert (unscored.given_away > 0, unscored.play, unscored.luck) == (True, 0, 0)


def test_the_grades_fall_as_the_loss_grows():
    assert tuple(dict.fromkeys(grade(loss / 2) for loss in range(200))) == GRADES


def test_taking_a_large_penalty_while_holding_a_gift_tops_the_review():
    events = with_a_blunder(lambda view: view.owed >= 6 or (view.owed == 4 and len(view.hand) < 5))
    worst = reviewed(events).mistakes[0]
    assert (worst.position, worst.best.card.code[1]) == (len(events) - 1, "D")


def test_the_experts_own_games_have_almost_no_mistakes():
    review = reviewed(match_events(4, ["expert"] * 4)[:170])
    assert len(review.ratings) >= 20
    assert len(review.mistakes) <= len(review.ratings) // 20


def test_a_review_is_repeatable_and_does_not_depend_on_the_hidden_hands():
    def ratings(*hidden):
        moves = play(0, "R1"), draw(1, "Y9"), draw(2, "Y8"), draw(3, "B9"), draw(0, "B8")
        return reviewed([deal("R1 R9 RS G7 WC B2 B3", *hidden), *moves]).ratings

    assert len(ratings()) == 2
    assert ratings() == ratings("WD WD RD", "YS YS GD", "R2 R3")


def test_the_chart_has_the_totals_after_each_round():
    events = match_events(1)
    review = Review(events, 0)
    work = review.run()
    while not review.ratings:
        next(work)
    assert len(review.totals) == 1 + sum(isinstance(event, Score) for event in events)
    assert review.totals[-1] == list(events[-1].totals)
    assert 0 < review.progress < 1
