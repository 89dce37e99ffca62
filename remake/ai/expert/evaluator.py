"""The evaluator: a small neural network that estimates each move's worth in points."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache, cached_property
from pathlib import Path

import numpy as np

from remake import RESOURCES
from remake.ai.expert.encoding import MOVE_NUMBER, Array
from remake.ai.expert.features import ViewArrays, features
from remake.ayafuda import View

WEIGHTS = RESOURCES / "weights.npz"
POINTS = 100  # the points that an output of 1 stands for
_ROUNDER = 1.5 * 2**36  # adding this to a double rounds it to a multiple of 2**-16

# The network has two outputs. `SKILLED` is a move's worth if the player goes on following the
# network. `PLAIN` is its worth if everybody then plays like `greedy`, as in the quick search.
SKILLED, PLAIN = 0, 1


class Evaluator:
    """A fully connected network, whose inputs describe the position that a move leaves."""

    def __init__(self, layers: list[Array]) -> None:
        self.layers = layers  # each layer's matrix, followed by its bias

    @staticmethod
    @cache
    def load(path: Path = WEIGHTS) -> Evaluator:
        with np.load(path) as stored:
            return Evaluator([stored[name] for name in stored.files])

    def save(self, path: Path) -> None:
        with path.open("wb") as file:
            np.savez(file, *self.layers)

    def activations(self, inputs: Array) -> list[Array]:
        """Return the inputs followed by each layer's outputs, which training needs."""
        values = [inputs]
        for matrix, bias in zip(self.layers[::2], self.layers[1::2], strict=True):
            value = values[-1] @ matrix
            value += bias
            values.append(value if bias is self.layers[-1] else np.maximum(value, 0, out=value))
        return values

    def worths(self, inputs: Array) -> Array:
        """Return the network's two outputs in points, for each row of inputs."""
        return self.activations(inputs)[-1] * POINTS

    def rate(self, view: View) -> Array:
        """Return the network's two outputs in points, for each of the view's legal moves."""
        return self.rate_all([view])

    def rate_all(self, views: Sequence[View], told: Sequence[bytes] = ()) -> Array:
        """Return the network's two outputs in points, for every legal move of these views.

        The result is the same to the last bit on any machine. A matrix product adds in an order
        that varies, so every factor is first rounded to a multiple of 2**-16, which makes the sums
        exact. `told` may hold each view's result from `tells`, to save computing it again.
        """
        moves = np.array([MOVE_NUMBER[move] for view in views for move in view.moves])
        rows = np.repeat(np.arange(len(views)), [len(view.moves) for view in views])
        values: Array = features(ViewArrays.of(views, told), rows, moves).astype(float)
        layers = self._layers_on_grid
        for matrix, bias in zip(layers[::2], layers[1::2], strict=True):
            values = _on_grid(values) @ matrix
            values += bias
            if bias is not layers[-1]:
                np.maximum(values, 0, out=values)
        return values * POINTS

    @cached_property
    def _layers_on_grid(self) -> list[Array]:
        return [_on_grid(layer.astype(float)) for layer in self.layers]


def _on_grid(values: Array) -> Array:
    """Round the values in place to multiples of 2**-16, and return them."""
    values += _ROUNDER
    values -= _ROUNDER
    return values
