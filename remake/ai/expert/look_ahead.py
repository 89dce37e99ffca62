"""The expert's search plays each move a few turns ahead, and has the evaluator rate the result.

It starts with one batch of the quick search, which is all that an IIci has time for. That search
plays whole rounds, whose results are mostly luck. A rating made a few turns later has only about a
tenth of their variance, so it is better at finding the evaluator's mistakes.
"""

import sys
from collections.abc import Generator, Iterator

import numpy as np
from numpy.typing import ArrayLike

from remake.ai.expert.batch_engine import HORIZON, NOBODY
from remake.ai.expert.encoding import MOVE_NUMBER, PASS, Array
from remake.ai.expert.endgame import ENDGAME_PLAYOUTS, MatchScore, endgame_bonuses
from remake.ai.expert.evaluator import Evaluator
from remake.ai.expert.likely_hands import likely_hands
from remake.ai.expert.rating_engine import RatingEngine
from remake.ai.expert.search import BATCH, FEWEST_GUESSES, MOST_RIVALS, Search
from remake.ai.expert.tells import PLAYS, tells, unpack
from remake.ayafuda import View
from remake.ayafuda.rulings import HAND_SIZE

# A browser's NumPy rates moves twenty times as slowly, so there the quick search goes on instead.
IN_A_BROWSER = sys.platform == "emscripten"
TURNS = 3  # how many of the player's turns a short play-out has
LATER_WEIGHT = 0.75  # each rating in a play-out leaves this share of the weight to later ones
CARDS_IN_A_SLICE = 600  # one slice of work rates hands that hold about this many cards in all

RATING_IN_GUESSES = 50  # the evaluator's rating counts for as much as this many guessed deals
USUAL_SPREAD = 60.0  # points by which one guess's result is assumed to vary, until it is measured
# This share of a measured correction is applied when 0, 1, 2 or 3 opponents have been seen to play
# differently from `greedy`. The hands and moves of such opponents are harder to guess.
CORRECTION_SHARES = 0.85, 0.7, 0.55, 0.45


class LookAhead:
    """The expert's search for one move. Stop it at any time, and `best` is the best move so far."""

    def __init__(
        self, view: View, evaluator: Evaluator, random: np.random.Generator, bonuses: ArrayLike = 0
    ) -> None:
        """Rate the view's moves, adding `bonuses` (the player's style, in points) to them."""
        self.playouts = 0
        self._view, self._evaluator, self._random = view, evaluator, random
        self._moves = np.array([MOVE_NUMBER[move] for move in view.moves])
        self._quick = Search(view, evaluator, random, bonuses)
        self.best = self._quick.best
        self._first = view.moves.index(self.best)
        self._bonuses = np.full(len(view.moves), bonuses, float)
        self._bonuses -= self._bonuses[self._first]
        self._rated = self._quick_points() - self._bonuses
        self._for_the_match = np.zeros(len(view.moves))
        surprises = unpack(tells(view)).surprises[0, :, PLAYS]
        self._share = CORRECTION_SHARES[np.count_nonzero(surprises)]
        # For each move: the guesses that it was tried on, and the sums of the rating's errors.
        self._guesses, self._sums, self._squares = np.zeros((3, len(view.moves)))
        self._errors = np.full(len(view.moves), USUAL_SPREAD / RATING_IN_GUESSES**0.5)
        self._errors[self._first] = 0

    def run(self, limit: float, score: MatchScore | None = None) -> Iterator[None]:
        """Search until `limit` play-outs are done or one move is clearly best, yielding often.

        With a `score`, the search plays for first place in the last deals of the match.
        """
        yield from self._search_quickly(min(limit, BATCH))
        if score and score.is_late and self.playouts + ENDGAME_PLAYOUTS <= limit:
            tried = np.argsort(-self._points())[: MOST_RIVALS + 1]
            self._for_the_match[tried] = yield from endgame_bonuses(
                self._view, self._moves[tried], score, self._random
            )
            self._finish_batch(ENDGAME_PLAYOUTS)
        yield from self._search_quickly(limit) if IN_A_BROWSER else self._look_ahead(limit)

    def _search_quickly(self, limit: float) -> Iterator[None]:
        while True:
            before = self._quick.playouts
            yield from self._quick.run(before + min(BATCH, limit - self.playouts))
            if self._quick.playouts == before:
                return
            self._finish_batch(self._quick.playouts - before)

    def _look_ahead(self, limit: float) -> Iterator[None]:
        """Play the network's choice and its close rivals ahead, on the same guessed hands."""
        while rivals := self._rivals():
            tried = [self._first, *rivals]
            count = int(min(BATCH, limit - self.playouts)) // len(tried)
            if count < FEWEST_GUESSES:
                return
            yield
            guesses = yield from likely_hands(self._view, count, self._random)
            yield
            engine = RatingEngine.at(self._view, guesses.hands, guesses.pile)
            yield
            engine = engine.after_each(self._moves[tried])
            results = yield from look_ahead(engine, self._view.seat, self._evaluator)
            results = results.reshape(len(tried), count)
            self._add_results(rivals, results[1:] - results[0])
            self._finish_batch(results.size)

    def _finish_batch(self, playouts: int) -> None:
        self.playouts += playouts
        self.best = self._view.moves[self._points().argmax()]

    def _quick_points(self) -> Array:
        return np.array([self._quick.estimate(move).points for move in self._view.moves])

    def _points(self) -> Array:
        """Return how many points better each move is than the network's choice, with bonuses."""
        rated = self._rated + self._bonuses
        quick = RATING_IN_GUESSES * (self._quick_points() - rated)
        corrections = (quick + self._share * self._sums) / (RATING_IN_GUESSES + self._guesses)
        return np.asarray(rated + corrections + self._for_the_match)

    def _rivals(self) -> list[int]:
        """Return the indices of the moves that still need comparing with the evaluator's choice."""
        points = self._points()
        errors = self._share * np.maximum(self._errors, self._errors[points.argmax()])
        upper_bounds = points + 2 * errors
        close = [int(i) for i in np.argsort(-upper_bounds) if upper_bounds[i] >= points.max()]
        return [i for i in close if i != self._first][:MOST_RIVALS] if len(close) > 1 else []

    def _add_results(self, rivals: list[int], leads: Array) -> None:
        """Record `leads`: the points by which each rival move beat the network's, per guess."""
        errors = leads - self._rated[rivals, None]
        self._guesses[rivals] += leads.shape[1]
        self._sums[rivals] += errors.sum(1)
        self._squares[rivals] += (errors * errors).sum(1)
        guesses = self._guesses[rivals]
        variances = self._squares[rivals] / guesses
        self._errors[rivals] = np.sqrt(variances / (guesses + RATING_IN_GUESSES))


def look_ahead(
    engine: RatingEngine, seat: int, evaluator: Evaluator
) -> Generator[None, None, Array]:
    """Play each round on for a few of the seat's turns, and return the points that it can expect.

    The evaluator plays for the seat, and `greedy` for the others. The result is a weighted mean of
    the seat's ratings on the way, which is less noisy than the last rating alone.
    """
    results, rounds = np.zeros(len(engine)), np.arange(len(engine))
    at_once = CARDS_IN_A_SLICE // max(engine.sizes[0, seat], HAND_SIZE) + 1
    for turn in range(TURNS):
        yield from _play_until_turn(engine, rounds, seat)
        rounds = rounds[engine.winner[rounds] == NOBODY]
        worths = np.empty((len(rounds), PASS + 1))
        for start in range(0, len(rounds), at_once):
            yield
            part = slice(start, start + at_once)
            worths[part] = engine.rate(rounds[part], evaluator)
        yield
        ratings = engine.points(seat)
        ratings[rounds] = worths.max(1)
        if turn == TURNS - 1:
            results += LATER_WEIGHT**turn * ratings
        else:
            results += LATER_WEIGHT**turn * (1 - LATER_WEIGHT) * ratings
            engine.step(rounds, worths.argmax(1))
    return results


def _play_until_turn(engine: RatingEngine, rounds: Array, seat: int) -> Iterator[None]:
    """Make the `greedy` player's moves until it is `seat`'s turn, and through forced penalties."""
    for _ in range(HORIZON):
        waiting = (engine.turn[rounds] != seat) | (engine.allowed[rounds] == 0)
        rounds = rounds[waiting & (engine.winner[rounds] == NOBODY)]
        if not len(rounds):
            return
        yield
        engine.step(rounds, engine.greedy(rounds))
