"""Teach the evaluator from nothing: play, try every alternative, fit, and play again."""

from collections import deque
from collections.abc import Iterator
from concurrent.futures import Executor, Future
from itertools import pairwise

import numpy as np

from remake.ai.expert.encoding import Array
from remake.ai.expert.evaluator import POINTS, Evaluator
from remake.ai.expert.features import features
from remake.ai.training.lessons import Lesson, lesson
from remake.ai.training.self_play import SelfPlay

HIDDEN = (128, 64)
ROUNDS_A_LESSON = 1000
DECISIONS_A_BATCH = 512
TOP_RATE = 0.002
COOLING = 0.9  # the rate ends at a hundredth of its top
# What an error counts for, by output: within a decision, and in the decision's mean. The mean
# chooses no move, but the look-ahead stands on it. The plain result is noisy, and matters less.
WITHIN, OF_MEAN = np.array([[1, 0.15], [0.25, 0]], np.float32)
IN_FLIGHT = 3  # lessons being played at once; fixed, so that the result is the same on any machine
REMEMBERED = 20  # lessons kept
REVISED = 2  # of those, how many are studied again with each new one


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
    playing: deque[Future[Lesson]] = deque()
    remembered: deque[Lesson] = deque(maxlen=REMEMBERED)
    for done in range(count):
        while (number := done + len(playing)) < min(done + IN_FLIGHT, count):
            task = (student.evaluator, ROUNDS_A_LESSON, [seed, number])
            playing.append(workers.submit(lesson, *task))
        remembered.append(playing.popleft().result())
        for place in -1, *random.integers(len(remembered), size=REVISED):
            student.study(remembered[place], TOP_RATE * (1 - COOLING * done / count) ** 2)
        yield student.evaluator


def gradients(evaluator: Evaluator, batch: Lesson) -> list[Array]:
    """Of the squared error, weighed by `WITHIN` and `OF_MEAN`."""
    values = evaluator.activations(batch.inputs)
    error = values[-1] - batch.results / POINTS
    sizes = np.diff(batch.starts, append=len(error))
    means = np.add.reduceat(error, batch.starts) / sizes[:, None].astype(np.float32)
    means = np.repeat(means, sizes, 0)
    error = ((error - means) * WITHIN + means * OF_MEAN) / len(error)
    slopes: list[Array] = []
    for value, matrix in zip(values[-2::-1], evaluator.layers[-2::-2], strict=True):
        slopes += [error.sum(0), value.T @ error]
        if value is not batch.inputs:
            error = error @ matrix.T * (value > 0)
    return slopes[::-1]


class Adam:
    def __init__(self, evaluator: Evaluator) -> None:
        self.evaluator = evaluator
        self._means = [np.zeros_like(layer) for layer in evaluator.layers]
        self._squares = [np.zeros_like(layer) for layer in evaluator.layers]
        self._steps = 0

    def study(self, lesson: Lesson, rate: float) -> None:
        for starts in np.array_split(
            np.append(lesson.starts, len(lesson.inputs)),
            len(lesson.starts) // DECISIONS_A_BATCH + 1,
        ):
            rows = slice(starts[0], starts[-1])
            batch = Lesson(lesson.inputs[rows], lesson.results[rows], starts[:-1] - starts[0])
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
