"""An anytime search that corrects the evaluator where play-outs give it good reason.

Quick play-outs are played as `greedy` would, so what they measure is biased. But the evaluator
also predicts what they *will* measure. The surprise, measured less predicted, is what it has
missed about this position, and that is added to its opinion, shrunk by the noise in it.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from remake.ai.expert.batch_engine import HORIZON
from remake.ai.expert.encoding import MOVE_NUMBER, Array
from remake.ai.expert.evaluator import PLAIN, SKILLED, Evaluator
from remake.ai.expert.hidden_hands import guess_hands
from remake.ayafuda import Move, View

BATCH = 768  # play-outs side by side: more are cheaper each, but make a slice longer
MOST_RIVALS = 3
FEWEST_GUESSES = 16  # below this, a variance cannot be trusted

# In points, for the gap between two moves.
DOUBT = 4.0  # the evaluator's typical error on a close call
DOUBT_BY_GAP = 0.2  # and its growth with the gap
BLIND_SPOT = 2.0  # what no number of quick play-outs reveals
# How much of a surprise holds up when both moves are played on from the true hands. The rest
# comes of the play-outs' crudeness and of wrong guesses at the hands.
RELEVANCE = 0.5
PROOF = 0.25  # to overrule, a move must lead by this many standard errors


class Estimate(NamedTuple):
    points: float  # ahead of the evaluator's choice
    error: float  # one standard error


class Search:
    def __init__(
        self, view: View, evaluator: Evaluator, random: np.random.Generator, likings: ArrayLike = 0
    ) -> None:
        """`likings` are points that a habit adds to the worths of `view.moves`."""
        self.view = view
        self.playouts = 0
        self._random = random
        self._moves = np.array([MOVE_NUMBER[move] for move in view.moves])
        worths = evaluator.rate(view)
        worths[:, SKILLED] += np.asarray(likings)
        self._first = int(worths[:, SKILLED].argmax())
        worths -= worths[self._first]
        self._opinion, self._predicted = worths[:, SKILLED], worths[:, PLAIN]
        self._doubt = DOUBT + DOUBT_BY_GAP * np.maximum(-self._opinion, abs(self._predicted))
        self._doubt[self._first] = 0
        self._guesses, self._sums, self._squares = np.zeros((3, len(view.moves)))
        self._points, self._errors = self._opinion, self._doubt
        self.best = self.first_choice

    @property
    def first_choice(self) -> Move:
        """The evaluator's own."""
        return self.view.moves[self._first]

    def estimate(self, move: Move) -> Estimate:
        index = self.view.moves.index(move)
        return Estimate(float(self._points[index]), float(self._errors[index]))

    def run(self, limit: float, including: Move | None = None) -> Iterator[None]:
        """Work a slice at a time, until `limit` play-outs are done or no move has a chance."""
        while rivals := self._rivals(including):
            tried = [self._first, *rivals]
            count = int(min(BATCH, limit - self.playouts)) // len(tried)
            if count < FEWEST_GUESSES:
                return
            yield
            guesses = yield from guess_hands(self.view, count, self._random)
            yield
            table = guesses.select(np.tile(np.arange(count), len(tried)))
            table.step(np.arange(len(table)), self._moves[tried].repeat(count))
            yield
            yield from table.play_out(table.greedy, HORIZON)
            points = table.points(self.view.seat).reshape(len(tried), count)
            self.playouts += points.size
            self._learn(rivals, points[1:] - points[0])

    def _rivals(self, including: Move | None) -> list[int]:
        """The moves that may still beat the evaluator's choice, the likeliest first."""
        hopes = self._points + 2 * self._errors
        rivals = [int(index) for index in np.argsort(-hopes)[:MOST_RIVALS] if hopes[index] > 0]
        if including is not None:
            index = self.view.moves.index(including)
            if index not in (self._first, *rivals):
                rivals.append(index)
        return rivals

    def _learn(self, rivals: list[int], leads: Array) -> None:
        self._guesses[rivals] += leads.shape[1]
        self._sums[rivals] += leads.sum(1)
        self._squares[rivals] += (leads * leads).sum(1)
        guesses = np.maximum(self._guesses, 1)
        measured = self._sums / guesses
        # One wild result is assumed, so that a few equal ones do not pass for certainty.
        noise = (self._squares - self._sums * measured + 100**2) / guesses**2 + BLIND_SPOT**2
        trust = RELEVANCE * (self._guesses > 0) * self._doubt**2 / (self._doubt**2 + noise)
        self._points = self._opinion + trust * (measured - self._predicted)
        self._errors = self._doubt * np.sqrt(1 - trust)
        self.best = self.view.moves[int((self._points - PROOF * self._errors).argmax())]
