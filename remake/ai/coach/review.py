"""Rates each of a seat's decisions from what that seat could know, and grades the match."""

import math
from bisect import insort
from collections.abc import Callable, Container, Generator, Iterable, Iterator
from typing import NamedTuple

import numpy as np

from remake.ai.coach.reasons import Reason, reason
from remake.ai.expert.evaluator import SKILLED, Evaluator
from remake.ai.expert.search import PLAYOUT_BIAS, Search
from remake.ayafuda import Draw, End, Keep, Match, Move, Play, Score, View
from remake.ayafuda.events import SEATS, MatchEvent

# The most points that mistakes may cost in an average round, for each grade.
LIMITS = {
    "A+": 1,
    "A": 3,
    "A-": 5,
    "B+": 8,
    "B": 11,
    "B-": 15,
    "C+": 19,
    "C": 24,
    "C-": 30,
    "D": 38,
}
GRADES = (*LIMITS, "F")  # the best first
PLAYOUTS = 6000  # for each decision; it is fixed, so that a record always gets the same review


def grade(loss_per_round: float) -> str:
    return next((grade for grade, limit in LIMITS.items() if loss_per_round <= limit), GRADES[-1])


class Decision(NamedTuple):
    """A turn on which a seat had several legal moves: what it saw, and the move that it made."""

    position: int  # how many of the match's events came before it
    round: int
    view: View
    played: Move


class Rating(NamedTuple):
    """The coach's verdict on one decision: the best move, and the cost of the move played."""

    position: int
    round: int
    view: View
    played: Move
    best: Move
    loss: float  # the points that `played` is expected to cost, compared with `best`
    margin: float  # the uncertainty of the loss: two standard errors, rounded up

    @property
    def is_mistake(self) -> bool:
        return self.loss > self.margin

    @property
    def reason(self) -> Reason | None:
        """Why the best move is better than the move played, or None if there was no mistake."""
        return reason(self.view, self.best, self.played) if self.is_mistake else None


class Review:
    """The ratings of one seat's decisions in a match. They are filled in as `run` is iterated."""

    def __init__(
        self,
        events: Iterable[MatchEvent],
        seat: int,
        unrated: Container[int] = (),
        known: dict[Decision, Rating] | None = None,
        stored: Callable[[Decision], Rating | None] = lambda decision: None,
    ) -> None:
        """Prepare a review, which skips the events whose index is in `unrated`.

        `known` is a cache of ratings, which the review both reads and adds to. `stored` gives a
        decision's rating from an earlier review, if there was one.
        """
        self.seat = seat
        self.ratings: list[Rating] = []  # in the order of play
        self.totals = [[0] * SEATS]  # at the start, and after each round
        self.progress = 0.0
        # Drop the `End` event, so that a match of any length replays under the two-lap rules.
        self._events = [event for event in events if not isinstance(event, End)]
        self._unrated, self._known = unrated, {} if known is None else known
        self._stored = stored
        self._scored = 0  # the seat's points in the rounds that are rated

    @property
    def mistakes(self) -> list[Rating]:
        """The ratings of the moves that were mistakes, the most costly first."""
        return sorted((r for r in self.ratings if r.is_mistake), key=lambda rating: -rating.loss)

    @property
    def given_away(self) -> float:
        return sum(rating.loss for rating in self.mistakes)

    @property
    def loss_per_round(self) -> float | None:
        """The points lost to mistakes per rated round, or None if no round has been rated."""
        rounds = len({rating.round for rating in self.ratings})
        return round(self.given_away / rounds, 1) if rounds else None

    @property
    def grade(self) -> str | None:
        return None if self.loss_per_round is None else grade(self.loss_per_round)

    @property
    def play(self) -> int:
        """The points that mistakes cost in the finished rounds. It is zero or negative."""
        return -round(sum(each.loss for each in self.mistakes if each.round < len(self.totals)))

    @property
    def luck(self) -> int:
        """The points that the seat could have expected in the rated rounds without mistakes."""
        return self._scored - self.play

    def run(self) -> Iterator[None]:
        """Rate every decision, the likeliest mistakes first, yielding after each slice of work."""
        decisions = yield from self._decisions()
        first_guesses = {}
        for decision in decisions:
            if rating := self._known.get(decision) or self._stored(decision):
                self.ratings.append(rating)
            else:
                first_guesses[decision] = _guess_loss(decision)
            yield
        for decision in sorted(first_guesses, key=lambda each: -first_guesses[each]):
            rating = self._known[decision] = yield from _rate(*decision)
            insort(self.ratings, rating, key=lambda each: each.position)
            self.progress = len(self.ratings) / len(decisions)
            yield
        self.progress = 1.0

    def _decisions(self) -> Generator[None, None, list[Decision]]:
        """Replay the match, yielding often. Fill in `totals`, and return the decisions to rate."""
        decisions, match = [], Match()
        for index, event in enumerate(self._events):
            rated = index not in self._unrated
            if match.round and isinstance(event, Play | Draw | Keep) and event.seat == self.seat:
                view = match.round.view(self.seat)
                if len(view.moves) > 1 and rated:
                    decisions.append(Decision(index, match.rounds, view, Move.of(event)))
                yield
            match.push(event)
            if isinstance(event, Score):
                self.totals.append(match.totals)
                self._scored += event.deltas[self.seat] if rated else 0
        return decisions


def try_again(rating: Rating, move: Move) -> Iterator[Rating | None]:
    """Rate `move` in the position of `rating`. Yield None while working, then the new rating."""
    if move == rating.best:  # a second search might contradict the advice already given
        yield rating._replace(played=move, loss=0.0, margin=0.0)
    else:
        yield (yield from _rate(rating.position, rating.round, rating.view, move))


def _guess_loss(decision: Decision) -> float:
    """Estimate the points that the move cost, using only the neural network, which is quick."""
    worths = Evaluator.load().rate(decision.view)[:, SKILLED]
    return float(worths.max() - worths[decision.view.moves.index(decision.played)])


def _rate(position: int, number: int, view: View, played: Move) -> Generator[None, None, Rating]:
    search = Search(view, Evaluator.load(), np.random.default_rng(position))
    yield from search.run(PLAYOUTS, including=played)
    best = max(view.moves, key=lambda move: search.estimate(move).points)
    if best == played:
        return Rating(position, number, view, played, best, 0.0, 0.0)
    ideal, actual = search.estimate(best), search.estimate(played)
    loss = round(ideal.points - actual.points, 1)
    margin = math.ceil(2 * math.hypot(ideal.error, actual.error, PLAYOUT_BIAS))
    return Rating(position, number, view, played, best, loss, float(margin))
