"""The quick search corrects the evaluator, by playing moves out on guesses at the hidden cards.

In a play-out everybody plays like the `greedy` player, so its result is not the move's true worth.
But the evaluator also predicts that result. If the play-outs go better than predicted, the
evaluator has missed something good about the move, and its rating is raised. If they go worse, it
is lowered. The noisier the results are, the smaller the correction is.

Hints and reviews use only this search.
"""

from __future__ import annotations  # which keeps `numpy.random` out of a page's first download

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from remake.ai.expert.batch_engine import HORIZON
from remake.ai.expert.encoding import MOVE_NUMBER, Array
from remake.ai.expert.evaluator import PLAIN, SKILLED, Evaluator
from remake.ai.expert.likely_hands import likely_hands
from remake.ayafuda import Move, View

BATCH = 768  # play-outs at once: in a larger batch each is cheaper, but a slice takes longer
MOST_RIVALS = 3  # a rival is a move that is compared with the evaluator's choice
FEWEST_GUESSES = 16  # below this, a variance cannot be trusted

# These three are errors in the gap between two moves' worths, in points.
EVALUATOR_ERROR = 4.0  # the evaluator's typical error on a close call
ERROR_BY_GAP = 0.2  # how much that error grows for each point of the gap
PLAYOUT_BIAS = 2.0  # the error that remains after any number of play-outs
# Only this share of a measured correction is applied. The rest is error, caused by the play-outs'
# crude moves and by wrong guesses at the hands.
CORRECTION_SHARE = 0.5
LEAD_TO_OVERRULE = 0.25  # the standard errors by which a move must beat the evaluator's choice


class Estimate(NamedTuple):
    """How many points better a move is than the move that the neural network rated highest."""

    points: float
    error: float  # one standard error


class Search:
    """The quick search for one move. Stop it at any time, and `best` is the best move so far."""

    def __init__(
        self,
        view: View,
        evaluator: Evaluator,
        random: np.random.Generator,
        bonuses: ArrayLike = 0,
    ) -> None:
        """Rate the view's moves, adding `bonuses` (the player's style, in points) to them."""
        self.view = view
        self.playouts = 0
        self._random = random
        self._moves = np.array([MOVE_NUMBER[move] for move in view.moves])
        worths = evaluator.rate(view)
        worths[:, SKILLED] += np.asarray(bonuses)
        self._first = int(worths[:, SKILLED].argmax())
        worths -= worths[self._first]
        self._rated, self._predicted = worths[:, SKILLED], worths[:, PLAIN]
        self._rating_errors = EVALUATOR_ERROR + ERROR_BY_GAP * np.maximum(
            -self._rated, abs(self._predicted)
        )
        self._rating_errors[self._first] = 0
        self._guesses, self._sums, self._squares = np.zeros((3, len(view.moves)))
        self._points, self._errors = self._rated, self._rating_errors
        self.best = view.moves[self._first]

    def estimate(self, move: Move) -> Estimate:
        index = self.view.moves.index(move)
        return Estimate(float(self._points[index]), float(self._errors[index]))

    def run(self, limit: float, including: Move | None = None) -> Iterator[None]:
        """Search until `limit` play-outs are done or no move can beat the network's choice.

        It yields after each slice of work. The move `including` is tried even if it cannot win.
        """
        while rivals := self._rivals(including):
            tried = [self._first, *rivals]
            count = int(min(BATCH, limit - self.playouts)) // len(tried)
            if count < FEWEST_GUESSES:
                return
            yield
            guesses = yield from likely_hands(self.view, count, self._random)
            yield
            engine = guesses.after_each(self._moves[tried])
            yield
            yield from engine.play_out(engine.greedy, HORIZON)
            points = engine.points(self.view.seat).reshape(len(tried), count)
            self.playouts += points.size
            self._add_results(rivals, points[1:] - points[0])

    def _rivals(self, including: Move | None) -> list[int]:
        """Return the indices of the moves that may still beat the evaluator's choice."""
        upper_bounds = self._points + 2 * self._errors
        rivals = [
            int(index)
            for index in np.argsort(-upper_bounds)[:MOST_RIVALS]
            if upper_bounds[index] > 0
        ]
        if including is not None:
            index = self.view.moves.index(including)
            if index not in (self._first, *rivals):
                rivals.append(index)
        return rivals

    def _add_results(self, rivals: list[int], leads: Array) -> None:
        self._guesses[rivals] += leads.shape[1]
        self._sums[rivals] += leads.sum(1)
        self._squares[rivals] += (leads * leads).sum(1)
        guesses = np.maximum(self._guesses, 1)
        measured = self._sums / guesses
        # One extreme result is assumed, so that a few equal results do not look certain.
        noise = (self._squares - self._sums * measured + 100**2) / guesses**2 + PLAYOUT_BIAS**2
        variance = self._rating_errors**2
        trust = np.where(self._guesses > 0, CORRECTION_SHARE * variance / (variance + noise), 0)
        self._points = self._rated + trust * (measured - self._predicted)
        self._errors = self._rating_errors * np.sqrt(1 - trust)
        self.best = self.view.moves[int((self._points - LEAD_TO_OVERRULE * self._errors).argmax())]
