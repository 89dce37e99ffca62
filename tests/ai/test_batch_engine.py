"""The NumPy engine is held to the real one."""

from concurrent.futures import ThreadPoolExecutor
from random import Random

import numpy as np
import pytest

from remake.ai import decide, player
from remake.ai.expert.encoding import MOVE_NUMBER, PASS, tally
from remake.ai.expert.evaluator import POINTS, Evaluator
from remake.ai.expert.features import Sight
from remake.ai.training.course import gradients, train, untrained
from remake.ai.training.self_play import SelfPlay, lessons
from remake.ayafuda import DRAW, Draw, Move, Round, Shuffler

ONE = np.zeros(1, np.intp)


@pytest.mark.parametrize("seed", range(25))
def test_it_follows_the_rules_move_for_move(seed):
    random, shuffler = Random(seed), Shuffler(seed)
    round = Round(shuffler.deal(1))
    start, events = round.copy(), []
    while round.winner is None and len(round.pile) > 16:
        plays = [move for move in round.legal_moves() if move != DRAW or random.random() < 0.2]
        events.append(shuffler.event(round, 1, random.choice(plays or [DRAW])))
        round.push(events[-1])

    round = start
    pile = [card for event in events if isinstance(event, Draw) for card in event.cards]
    hands = np.array([[tally(hand) for hand in round.hands]])
    table = SelfPlay.at(round.view(round.turn), hands, np.array([[*pile, 0]]))
    for event in events:
        view = round.view(round.turn)
        assert set(table.options(ONE)[1]) == {MOVE_NUMBER[move] for move in view.moves}
        assert table.greedy(ONE)[0] == MOVE_NUMBER[decide(player("greedy"), view)]
        for ours, real in zip(table.sight(ONE), Sight.of(view), strict=True):
            assert (ours == real).all()
        for _ in getattr(event, "cards", "1"):
            table.step(ONE, np.array([MOVE_NUMBER[Move.of(event)]]))
        round.push(event)
    deltas = (0,) * 4 if round.winner is None else round.score().deltas
    assert tuple(table.points(seat)[0] for seat in range(4)) == deltas


def test_drawing_and_keeping_share_a_number_that_no_play_has():
    assert sorted(MOVE_NUMBER.values()) == [*range(PASS), PASS, PASS]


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
