"""Trains the neural network from random weights, on batches of self-play data called lessons."""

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
RATE_DECAY = 0.9  # the learning rate ends at a hundredth of `TOP_RATE`
# These weigh the errors of the network's two outputs. `WITHIN` is for the differences between one
# decision's moves, which decide the move. `OF_MEAN` is for their mean, which the look-ahead uses.
WITHIN, OF_MEAN = np.array([[1, 0.15], [0.25, 0]], np.float32)
IN_FLIGHT = 3  # lessons being played at once; fixed, so that the result is the same on any machine
LESSONS_KEPT = 20  # how many of the latest lessons are kept, to be fitted again
LESSONS_REPEATED = 2  # how many kept lessons are fitted again with each new one


def untrained(random: np.random.Generator) -> Evaluator:
    engine, only = SelfPlay.deal(1, random), np.zeros(1, np.intp)
    inputs = features(engine.view_arrays(only), *engine.options(only)).shape[1]
    layers: list[Array] = []
    for ins, outs in pairwise((inputs, *HIDDEN, 2)):
        layers += [random.normal(0, ins**-0.5, (ins, outs)), np.zeros(outs)]
    return Evaluator([layer.astype(np.float32) for layer in layers])


def train(count: int, seed: int, workers: Executor) -> Iterator[Evaluator]:
    """Train a new network on `count` batches of self-play data, and yield it after each."""
    random = np.random.default_rng(seed)
    optimizer = Adam(untrained(random))
    playing: deque[Future[Lesson]] = deque()
    kept: deque[Lesson] = deque(maxlen=LESSONS_KEPT)
    for done in range(count):
        while (number := done + len(playing)) < min(done + IN_FLIGHT, count):
            task = (optimizer.evaluator, ROUNDS_A_LESSON, [seed, number])
            playing.append(workers.submit(lesson, *task))
        kept.append(playing.popleft().result())
        for place in -1, *random.integers(len(kept), size=LESSONS_REPEATED):
            optimizer.fit(kept[place], TOP_RATE * (1 - RATE_DECAY * done / count) ** 2)
        yield optimizer.evaluator


def gradients(evaluator: Evaluator, batch: Lesson) -> list[Array]:
    """Return the gradient of the batch's weighted squared error, for each matrix and bias."""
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
    """The Adam optimizer, which improves an evaluator by gradient descent."""

    def __init__(self, evaluator: Evaluator) -> None:
        self.evaluator = evaluator
        self._means = [np.zeros_like(layer) for layer in evaluator.layers]
        self._squares = [np.zeros_like(layer) for layer in evaluator.layers]
        self._steps = 0

    def fit(self, lesson: Lesson, rate: float) -> None:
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
        self.evaluator = Evaluator(layers)  # a new one, since a worker may still need the old
