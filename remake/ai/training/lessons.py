"""Makes training data: the result of every legal move, at each decision of the seat in training."""

from collections import deque
from typing import NamedTuple

import numpy as np

from remake.ai.expert.batch_engine import HORIZON, NOBODY, BatchEngine
from remake.ai.expert.encoding import Array
from remake.ai.expert.evaluator import Evaluator
from remake.ai.expert.features import features
from remake.ai.training.self_play import SelfPlay, Style
from remake.ayafuda.events import SEATS

LEARNER = 0
# A move is followed for this many of the learner's decisions. The evaluator estimates the rest.
LOOK_AHEAD = 2
LONGEST = 120  # only this many steps of a round are learnt from
RANDOM_MOVES = 0.05  # the share of the learner's moves made at random, to reach bad positions
# The learner's opponents, and how often it meets them.
TABLES = {
    (Style.GREEDY,) * 3: 10,
    (Style.RANDOM,) * 3: 2,
    (Style.EXPERT,) * 3: 1,
    (Style.ATTACKING, Style.HOARDING, Style.SHEDDING): 1,
    (Style.IMPATIENT, Style.SHEDDING, Style.RANDOM): 1,
    (Style.IMPATIENT, Style.EXPERT, Style.GREEDY): 1,
}


class Lesson(NamedTuple):
    """Training data with a row for each legal move. The rows of one decision are adjacent."""

    inputs: Array
    results: Array  # points, in the order of the evaluator's outputs
    starts: Array  # each decision's first row


def lesson(evaluator: Evaluator, count: int, seed: list[int]) -> Lesson:
    """Play `count` rounds, and return the result of every move that the learning seat could make.

    All of a decision's moves are tried on the same hands and pile, which cancels much of the luck.
    """
    random = np.random.default_rng(seed)
    engine = _decisions(evaluator, count, random)
    decisions = random.permutation(len(engine))
    rows, moves = engine.options(decisions)
    inputs = features(engine.view_arrays(decisions), rows, moves)

    branches, every = engine.select(decisions[rows]), np.arange(len(rows))
    branches.step(every, moves)
    results = [_look_ahead(branches.select(every), evaluator, random), _plain_result(branches)]
    starts = np.flatnonzero(np.diff(rows, prepend=-1))
    return Lesson(np.ascontiguousarray(inputs), np.column_stack(results).astype(np.float32), starts)


def _deciding(engine: SelfPlay, rounds: Array) -> Array:
    return np.asarray((engine.turn[rounds] == LEARNER) & (engine.playable(rounds) > 0))


def _decisions(evaluator: Evaluator, count: int, random: np.random.Generator) -> SelfPlay:
    """Play `count` rounds, and return every position in which the learning seat had a choice."""
    engine, moments = SelfPlay.deal(count, random), []
    others = random.choice(np.repeat(list(TABLES), list(TABLES.values()), 0), count)
    engine.styles[:, LEARNER] = Style.EXPERT
    engine.styles[:, np.arange(SEATS) != LEARNER] = random.permuted(others, axis=1)

    def choose(rounds: Array) -> Array:
        deciding, moves = _deciding(engine, rounds), engine.in_style(rounds, evaluator, random)
        moments.append(engine.select(rounds[deciding]))
        at_random = deciding & (random.random(len(rounds)) < RANDOM_MOVES)
        moves[at_random] = engine.random_moves(rounds[at_random], random)
        return moves

    deque(engine.play_out(choose, LONGEST), maxlen=0)
    return SelfPlay.join(moments)


def _look_ahead(engine: SelfPlay, evaluator: Evaluator, random: np.random.Generator) -> Array:
    """Play each round a little further, and return the evaluator's estimate of its result.

    That is far less noisy than the result of a round played to its end.
    """
    rounds, decided = np.arange(len(engine)), np.zeros(len(engine), np.intp)
    for _ in range(LONGEST):
        rounds = rounds[engine.winner[rounds] == NOBODY]
        decided[rounds] += _deciding(engine, rounds)
        rounds = rounds[decided[rounds] < LOOK_AHEAD]
        if not len(rounds):
            break
        engine.step(rounds, engine.in_style(rounds, evaluator, random))
    results, stopped = engine.points(LEARNER), np.flatnonzero(decided == LOOK_AHEAD)
    results[stopped] = engine.rate(stopped, evaluator).max(1)
    return results


def _plain_result(engine: SelfPlay) -> Array:
    """Return the learning seat's points in each round, when all play on as the `greedy` player."""
    plain = BatchEngine.__new__(BatchEngine)
    vars(plain).update(vars(engine))
    deque(plain.play_out(plain.greedy, HORIZON), maxlen=0)
    return plain.points(LEARNER)
