"""Compares the NumPy engine with the real rules."""

from collections import deque
from random import Random

import numpy as np
import pytest

from remake.ai import decide, player
from remake.ai.expert.encoding import MOVE_NUMBER, PASS, tally
from remake.ai.expert.features import ViewArrays
from remake.ai.training.self_play import SelfPlay
from remake.ayafuda import DRAW, Draw, Move, Round, Shuffler

ONE = np.zeros(1, np.intp)


@pytest.mark.parametrize("seed", range(25))
def test_the_batch_engine_follows_the_rules_move_for_move(seed):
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
        for ours, real in zip(table.view_arrays(ONE), ViewArrays.of([view]), strict=True):
            assert (ours == real).all()
        for _ in getattr(event, "cards", "1"):
            table.step(ONE, np.array([MOVE_NUMBER[Move.of(event)]]))
        round.push(event)
    deltas = (0,) * 4 if round.winner is None else round.score().deltas
    assert tuple(table.points(seat)[0] for seat in range(4)) == deltas


def test_rounds_side_by_side_go_as_each_would_alone():
    table, every = SelfPlay.deal(12, np.random.default_rng(1)), np.arange(12)

    def played(rounds):
        """Return the hands after 40 steps in which every drawn card is kept."""
        some = table.select(rounds)
        deque(some.play_out(lambda r: np.where(some.drawn[r], PASS, some.greedy(r)), 40), maxlen=0)
        return some.hands

    assert (played(every) == np.vstack([played(every[[one]]) for one in every])).all()


def test_drawing_and_keeping_share_a_number_that_no_play_has():
    assert sorted(MOVE_NUMBER.values()) == [*range(PASS), PASS, PASS]
