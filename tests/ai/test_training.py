from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from remake.ai.expert.encoding import BIT, COPIES, NUMBERS, PASS, tally
from remake.ai.expert.evaluator import PLAIN, POINTS, SKILLED, Evaluator
from remake.ai.training import course
from remake.ai.training.course import OF_MEAN, WITHIN, Adam, gradients, train, untrained
from remake.ai.training.lessons import lesson
from remake.ai.training.self_play import SelfPlay, Style


def dealt(count):
    return SelfPlay.deal(count, np.random.default_rng(1))


def test_a_deal_has_the_whole_deck_and_a_number_on_the_field():
    table = dealt(40)
    assert (BIT[table.field] & NUMBERS).all()
    assert (table.sizes == 7).all()
    assert np.bincount(table.dealer).tolist() == [10] * 4
    for row, field in enumerate(table.field):
        assert (table.hands[row].sum(0) + tally([*table.pile[row], field]) == COPIES).all()
        assert (table.unplayed[row] + tally([field]) == COPIES).all()


def test_the_evaluator_beats_greedy_and_greedy_beats_careless_play():
    """On the same deals. The true gaps are about 35, and one standard error about 5."""

    def points(style):
        table = dealt(2000)
        table.styles[:, 0] = style
        table.finish(Evaluator.load(), np.random.default_rng(2))
        return table.points(0).mean()

    assert points(Style.EXPERT) - 18 > points(Style.GREEDY) > points(Style.CARELESS) + 18


def test_careless_play_picks_any_card_that_fits_and_draws_only_when_it_must():
    table, rounds = dealt(300), np.arange(300)
    moves = table.careless(rounds, np.random.default_rng(2))
    assert {*zip(rounds, moves, strict=True)} <= {*zip(*table.options(rounds), strict=True)}
    assert ((moves == PASS) == (table.playable(rounds) == 0)).all()
    assert 0.2 < (moves == table.greedy(rounds)).mean() < 0.7


@pytest.fixture(scope="module")
def taught():
    return lesson(Evaluator.load(), 80, [0])


def centred(taught, values):
    return np.concatenate([part - part.mean(0) for part in np.split(values, taught.starts[1:])])


@pytest.mark.parametrize("output", [SKILLED, PLAIN])
def test_a_lesson_bears_out_what_the_shipped_evaluator_says(taught, output):
    said = centred(taught, Evaluator.load().worths(taught.inputs))[:, output]
    found = centred(taught, taught.results)[:, output]
    assert 0.7 < said @ found / (said @ said) < 1.3


def test_study_lessens_the_error(taught):
    student = Adam(untrained(np.random.default_rng(0)))
    for _ in range(15):
        student.study(taught, 0.002)
    errors = student.evaluator.worths(taught.inputs) - taught.results
    assert (centred(taught, errors).std(0) < centred(taught, taught.results).std(0)).all()


def test_under_a_steady_slope_each_step_is_the_rate(taught, monkeypatch):
    monkeypatch.setattr(course, "gradients", lambda *_: [np.array([3.0, -0.5])])
    monkeypatch.setattr(course, "DECISIONS_A_BATCH", 10**6)
    student = Adam(Evaluator([np.zeros(2)]))
    for _ in range(20):
        student.study(taught, 0.001)
    assert student.evaluator.layers[0] == pytest.approx([-0.02, 0.02], rel=0.001)


def test_the_gradients_are_those_of_the_weighed_error():
    evaluator = untrained(np.random.default_rng(0))
    batch = lesson(Evaluator.load(), 1, [0])
    evaluator.layers = [layer.astype(float) for layer in evaluator.layers]

    def error():
        errors = evaluator.activations(batch.inputs)[-1] - batch.results / POINTS
        within = centred(batch, errors)
        return (within**2 * WITHIN + (errors - within) ** 2 * OF_MEAN).sum() / 2 / len(errors)

    for layer, slope in zip(evaluator.layers, gradients(evaluator, batch), strict=True):
        steepest, before = np.unravel_index(abs(slope).argmax(), slope.shape), error()
        layer[steepest] += 1e-6
        assert (error() - before) / 1e-6 == pytest.approx(slope[steepest], rel=1e-2, abs=1e-5)


def test_a_course_plays_each_lesson_once_and_its_rate_falls(monkeypatch):
    played, rates = [], []
    monkeypatch.setattr(course, "lesson", lambda evaluator, count, seed: played.append(seed))
    monkeypatch.setattr(Adam, "study", lambda self, lesson, rate: rates.append(rate))
    with ThreadPoolExecutor(1) as pool:
        assert len(list(train(10, 7, pool))) == 10
    assert played == [[7, number] for number in range(10)]
    assert rates == sorted(rates, reverse=True)
    assert 0.01 < rates[-1] / rates[0] < 0.05


def test_training_is_repeatable_and_its_weights_load(tmp_path, monkeypatch):
    monkeypatch.setattr(course, "ROUNDS_A_LESSON", 2)
    monkeypatch.setattr("remake.ai.training.lessons.LONGEST", 20)
    with ThreadPoolExecutor(1) as pool:
        (first, last), (_, again) = train(2, 1, pool), train(2, 1, pool)
    last.save(tmp_path / "weights")
    loaded = Evaluator.load(tmp_path / "weights")
    assert all(map(np.array_equal, loaded.layers, again.layers))
    assert not np.array_equal(first.layers[0], last.layers[0])
