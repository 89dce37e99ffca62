"""A small network that says at once what each move is worth."""

from __future__ import annotations

from functools import cache
from pathlib import Path

import numpy as np

from remake import RESOURCES
from remake.ai.expert.encoding import MOVE_NUMBER, Array
from remake.ai.expert.features import Sight, features
from remake.ayafuda import View

WEIGHTS = RESOURCES / "weights.npz"
POINTS = 100  # one unit of the network's output

# The two outputs: a move's worth if its maker plays on as the evaluator does, and its worth if
# everybody plays on as `greedy`. The second is what the search's quick play-outs measure.
SKILLED, PLAIN = 0, 1


class Evaluator:
    def __init__(self, layers: list[Array]) -> None:
        self.layers = layers  # a matrix and a bias, in turn

    @staticmethod
    @cache
    def load(path: Path = WEIGHTS) -> Evaluator:
        with np.load(path) as stored:
            return Evaluator([stored[name] for name in stored.files])

    def save(self, path: Path) -> None:
        with path.open("wb") as file:
            np.savez(file, *self.layers)

    def activations(self, inputs: Array) -> list[Array]:
        """What every layer puts out, from the inputs to the two worths."""
        values = [inputs]
        for matrix, bias in zip(self.layers[::2], self.layers[1::2], strict=True):
            value = values[-1] @ matrix
            value += bias
            values.append(value if bias is self.layers[-1] else np.maximum(value, 0, out=value))
        return values

    def worths(self, inputs: Array) -> Array:
        """In points, by move and output. Only differences within one decision mean anything."""
        return self.activations(inputs)[-1] * POINTS

    def rate(self, view: View) -> Array:
        """The worths of `view.moves`."""
        moves = np.array([MOVE_NUMBER[move] for move in view.moves])
        return self.worths(features(Sight.of(view), np.zeros_like(moves), moves))
