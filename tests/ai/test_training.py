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


def test_the_evaluator_beats_greedy_and_greedy_beats_random_play():
    """All three play the same deals. The true gaps are about 35, with a standard error of 5."""

    def points(style):
        table = dealt(2000)
        table.styles[:, 0] = style
        random = np.random.default_rng(2)
        list(table.play_out(lambda rounds: table.in_style(rounds, Evaluator.load(), random)))
        return table.points(0).mean()

    assert points(Style.EXPERT) - 18 > points(Style.GREEDY) > points(Style.RANDOM) + 18


def test_random_play_picks_any_card_that_fits_and_draws_only_when_it_must():
    table, rounds = dealt(300), np.arange(300)
    moves = table.random_moves(rounds, np.random.default_rng(2))
    assert {*zip(rounds, moves, strict=True)} <= {*zip(*table.options(rounds), strict=True)}
    assert ((moves == PASS) == (table.playable(rounds) == 0)).all()
    assert 0.2 < (moves == table.greedy(rounds)).mean() < 0.7


@pytest.fixture(scope="module")
def sample():
    return lesson(Evaluator.load(), 80, [0])


def centred(sample, values):
    return np.concatenate([part - part.mean(0) for part in np.split(values, sample.starts[1:])])


@pytest.mark.parametrize("output", [SKILLED, PLAIN])
def test_a_lessons_results_agree_with_the_shipped_evaluator(sample, output):
    said = centred(sample, Evaluator.load().worths(sample.inputs))[:, output]
    found = centred(sample, sample.results)[:, output]
    assert 0.7 < said @ found / (said @ said) < 1.3


def test_fitting_a_lesson_lessens_the_error(sample):
    optimizer = Adam(untrained(np.random.default_rng(0)))
    for _ in range(15):
        optimizer.fit(sample, 0.002)
    errors = optimizer.evaluator.worths(sample.inputs) - sample.results
    assert (centred(sample, errors).std(0) < centred(sample, sample.results).std(0)).all()


def test_under_a_constant_gradient_each_step_equals_the_learning_rate(sample, monkeypatch):
    monkeypatch.setattr(course, "gradients", lambda *_: [np.array([3.0, -0.5])])
    monkeypatch.setattr(course, "DECISIONS_A_BATCH", 10**6)
    optimizer = Adam(Evaluator([np.zeros(2)]))
    for _ in range(20):
        optimizer.fit(sample, 0.001)
    assert optimizer.evaluator.layers[0] == pytest.approx([-0.02, 0.02], rel=0.001)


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


def test_training_plays_each_lesson_once_and_its_learning_rate_falls(monkeypatch):
    played, rates = [], []
    monkeypatch.setattr(course, "lesson", lambda evaluator, count, seed: played.append(seed))
    monkeypatch.setattr(Adam, "fit", lambda self, lesson, rate: rates.append(rate))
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
