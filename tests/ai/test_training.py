from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from remake.ai.expert.encoding import BIT, COPIES, NUMBERS, PASS, tally
from remake.ai.expert.evaluator import PLAIN, POINTS, SKILLED, Evaluator
from remake.ai.training.course import Adam, gradients, train, untrained
from remake.ai.training.self_play import SelfPlay, careless, finish, lessons, skilled


def dealt(count):
    return SelfPlay.deal(count, np.random.default_rng(1))


def test_a_deal_has_the_whole_deck_and_a_number_on_the_field():
    table = dealt(40)
    assert (BIT[table.field] & NUMBERS).all()
    assert (table.sizes == 7).all()
    assert np.bincount(table.dealer).tolist() == [10] * 4
    for hands, pile, field in zip(table.hands, table.pile, table.field, strict=True):
        assert (hands.sum(0) + tally([*pile, field]) == COPIES).all()


def test_the_evaluator_beats_greedy_and_greedy_beats_careless_play():
    """On the same deals. The true gaps are about 30, and one standard error about 4."""
    policies = skilled(Evaluator.load()), SelfPlay.greedy, careless(np.random.default_rng(2))
    best, middling, worst = (
        finish(dealt(3000), 0, own, SelfPlay.greedy).mean() for own in policies
    )
    assert best - 18 > middling > worst + 18


def test_careless_play_picks_any_card_that_fits_and_draws_only_when_it_must():
    table, rounds = dealt(300), np.arange(300)
    moves = careless(np.random.default_rng(2))(table, rounds)
    assert {*zip(rounds, moves, strict=True)} <= {*zip(*table.options(rounds), strict=True)}
    assert ((moves == PASS) == (table.playable(rounds) == 0)).all()
    assert 0.2 < (moves == table.greedy(rounds)).mean() < 0.7


@pytest.fixture(scope="module")
def lesson():
    return lessons(Evaluator.load(), "greedy", 150, [0])


def centred(lesson, values):
    return np.concatenate([part - part.mean(0) for part in np.split(values, lesson.starts[1:])])


@pytest.mark.parametrize("output", [SKILLED, PLAIN])
def test_the_lessons_bear_out_what_the_shipped_evaluator_says(lesson, output):
    said = centred(lesson, Evaluator.load().worths(lesson.inputs))[:, output]
    found = centred(lesson, lesson.results)[:, output]
    assert 0.6 < said @ found / (said @ said) < 1.4


def test_study_lessens_the_error(lesson):
    def error():
        return centred(lesson, student.evaluator.worths(lesson.inputs) - lesson.results).std()

    student = Adam(untrained(np.random.default_rng(0)))
    before = error()
    for _ in range(10):
        student.study(lesson, 0.002)
    assert error() < min(before, centred(lesson, lesson.results).std())


def test_the_gradients_are_those_of_the_centred_error():
    evaluator = untrained(np.random.default_rng(0))
    batch = lessons(evaluator, "random", 3, [0])
    evaluator.layers = [layer.astype(float) for layer in evaluator.layers]

    def error():
        errors = evaluator.activations(batch.inputs)[-1] - batch.results / POINTS
        decisions = np.split(errors, batch.starts[1:])
        return sum(((d - d.mean(0)) ** 2).sum() for d in decisions) / 2 / len(errors)

    for layer, slope in zip(evaluator.layers, gradients(evaluator, batch), strict=True):
        steepest, before = np.unravel_index(abs(slope).argmax(), slope.shape), error()
        layer[steepest] += 1e-6
        assert (error() - before) / 1e-6 == pytest.approx(slope[steepest], rel=1e-2, abs=1e-5)


def test_training_is_repeatable_and_its_weights_load(tmp_path, monkeypatch):
    monkeypatch.setattr("remake.ai.training.course.ROUNDS_A_LESSON", 4)
    with ThreadPoolExecutor(1) as pool:
        (first, last), (_, again) = train(2, 1, pool), train(2, 1, pool)
    last.save(tmp_path / "weights")
    loaded = Evaluator.load(tmp_path / "weights")
    assert all(map(np.array_equal, loaded.layers, again.layers))
    assert not np.array_equal(first.layers[0], last.layers[0])
