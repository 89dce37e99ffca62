"""Teach the evaluator from nothing: play, try every alternative, fit, and play again."""

from collections import deque
from collections.abc import Iterator
from concurrent.futures import Executor, Future
from itertools import pairwise

import numpy as np

from remake.ai.expert.encoding import Array
from remake.ai.expert.evaluator import POINTS, Evaluator
from remake.ai.expert.features import features
from remake.ai.training.self_play import Lessons, SelfPlay, lessons

HIDDEN = (96, 48)
ROUNDS_A_LESSON = 1000
DECISIONS_A_BATCH = 1024
TOP_RATE = 0.002
COOLING = 7 / 9  # the rate ends at about a twentieth of its top
# People do not play like `greedy`, so a quarter of the lessons is against others.
OPPONENTS = ("greedy", "greedy", "greedy", "random", "greedy", "greedy", "greedy", "expert")
IN_FLIGHT = 3  # lessons being played at once; fixed, so that the result is the same on any machine
REMEMBERED = 60  # lessons kept, to be studied once more


def untrained(random: np.random.Generator) -> Evaluator:
    table, only = SelfPlay.deal(1, random), np.zeros(1, np.intp)
    inputs = features(table.sight(only), *table.options(only)).shape[1]
    layers: list[Array] = []
    for ins, outs in pairwise((inputs, *HIDDEN, 2)):
        layers += [random.normal(0, ins**-0.5, (ins, outs)), np.zeros(outs)]
    return Evaluator([layer.astype(np.float32) for layer in layers])


def train(count: int, seed: int, workers: Executor) -> Iterator[Evaluator]:
    """Give the evaluator as it stands after each of `count` lessons."""
    random = np.random.default_rng(seed)
    student = Adam(untrained(random))
    playing: deque[Future[Lessons]] = deque()
    remembered: deque[Lessons] = deque(maxlen=REMEMBERED)
    for done in range(count):
        while (number := done + len(playing)) < min(done + IN_FLIGHT, count):
            opponents = OPPONENTS[number % len(OPPONENTS)]
            task = (student.evaluator, opponents, ROUNDS_A_LESSON, [seed, number])
            playing.append(workers.submit(lessons, *task))
        remembered.append(playing.popleft().result())
        for lesson in remembered[-1], remembered[random.integers(len(remembered))]:
            student.study(lesson, TOP_RATE * (1 - COOLING * done / count) ** 2)
        yield student.evaluator


def gradients(evaluator: Evaluator, batch: Lessons) -> list[Array]:
    """Of the squared error, once each decision's mean error is taken away: that is mostly luck."""
    values = evaluator.activations(batch.inputs)
    error = values[-1] - batch.results / POINTS
    sizes = np.diff(batch.starts, append=len(error))
    means = np.add.reduceat(error, batch.starts) / sizes[:, None].astype(np.float32)
    error = (error - np.repeat(means, sizes, 0)) / len(error)
    slopes: list[Array] = []
    for value, matrix in zip(values[-2::-1], evaluator.layers[-2::-2], strict=True):
        slopes += [error.sum(0), value.T @ error]
        error = error @ matrix.T * (value > 0)
    return slopes[::-1]


class Adam:
    def __init__(self, evaluator: Evaluator) -> None:
        self.evaluator = evaluator
        self._means = [np.zeros_like(layer) for layer in evaluator.layers]
        self._squares = [np.zeros_like(layer) for layer in evaluator.layers]
        self._steps = 0

    def study(self, lesson: Lessons, rate: float) -> None:
        for starts in np.array_split(
            np.append(lesson.starts, len(lesson.inputs)),
            len(lesson.starts) // DECISIONS_A_BATCH + 1,
        ):
            rows = slice(starts[0], starts[-1])
            batch = Lessons(lesson.inputs[rows], lesson.results[rows], starts[:-1] - starts[0])
            self._descend(gradients(self.evaluator, batch), rate)

    def _descend(self, slopes: list[Array], rate: float) -> None:
        self._steps += 1
        rate *= (1 - 0.999**self._steps) ** 0.5 / (1 - 0.9**self._steps)
        layers = []
        for layer, slope, mean, square in zip(
            self.evaluator.layers, slopes, self._means, self._squares, strict=True
        ):
            mean += 0.1 * (slope - mean)
            square += 0.001 * (slope * slope - square)
            # The slight decay keeps rare inputs from learning noise.
            layers.append(layer * (1 - 0.02 * rate) - rate * mean / (np.sqrt(square) + 1e-8))
        self.evaluator = Evaluator(layers)  # a new one: workers may still be sent the old
