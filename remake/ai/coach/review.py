"""Rate a seat's decisions, from what that seat could know when it made them."""

import math
from collections.abc import Container, Generator, Iterable, Iterator
from typing import NamedTuple

import numpy as np

from remake.ai.coach.grades import grade
from remake.ai.coach.reasons import Reason, reason
from remake.ai.expert.evaluator import Evaluator
from remake.ai.expert.search import BLIND_SPOT, Search
from remake.ayafuda import Draw, End, Keep, Match, Move, Play, View
from remake.ayafuda.events import SEATS, MatchEvent

PLAYOUTS = 6000  # for a decision: a fixed amount of work, so that a record has one review


class Rating(NamedTuple):
    position: int  # how many events came before it
    round: int
    view: View
    played: Move
    best: Move
    loss: float  # expected points
    margin: float  # two standard errors, rounded up

    @property
    def is_mistake(self) -> bool:
        return self.loss > self.margin

    @property
    def reason(self) -> Reason | None:
        """Why the best move is better, if this was a mistake."""
        return reason(self.view, self.best, self.played) if self.is_mistake else None


class Review:
    """Fills in `ratings` while `run` is stepped through."""

    def __init__(self, events: Iterable[MatchEvent], seat: int, auto: Container[int] = ()) -> None:
        """`auto` has the places, among the events, of moves that a computer made for the seat."""
        self.seat = seat
        self.ratings: list[Rating] = []
        self.totals = [[0] * SEATS]  # at the start, and after each round
        self.progress = 0.0
        self._events = [event for event in events if not isinstance(event, End)]  # of any laps
        self._auto = auto

    @property
    def mistakes(self) -> list[Rating]:
        """The worst first."""
        return sorted((r for r in self.ratings if r.is_mistake), key=lambda rating: -rating.loss)

    @property
    def given_away(self) -> float:
        return sum(rating.loss for rating in self.mistakes)

    @property
    def loss_per_round(self) -> float | None:
        """Over the rounds in which the seat decided something. With none, there is no figure."""
        rounds = len({rating.round for rating in self.ratings})
        return round(self.given_away / rounds, 1) if rounds else None

    @property
    def grade(self) -> str | None:
        return None if self.loss_per_round is None else grade(self.loss_per_round)

    @property
    def play(self) -> int:
        """What the mistakes in the scored rounds took off the total: zero or less."""
        return -round(sum(each.loss for each in self.mistakes if each.round < len(self.totals)))

    @property
    def luck(self) -> int:
        """The rest of the total: what the cards and the other players brought."""
        return self.totals[-1][self.seat] - self.play

    def run(self) -> Iterator[None]:
        decisions = []
        match = Match()
        for index, event in enumerate(self._events):
            if match.round and isinstance(event, Play | Draw | Keep) and event.seat == self.seat:
                view = match.round.view(self.seat)
                if len(view.moves) > 1 and index not in self._auto:
                    decisions.append((index, match.rounds, view, Move.of(event)))
                yield
            match.push(event)
            if len(match.scores) == len(self.totals):
                self.totals.append(match.totals)
        for decision in decisions:
            self.ratings.append((yield from _rate(*decision)))
            self.progress = len(self.ratings) / len(decisions)
            yield
        self.progress = 1.0


def try_again(rating: Rating, move: Move) -> Iterator[Rating | None]:
    """Rate another move in the same position, a slice at a time. The last gives the rating."""
    if move == rating.best:  # a second search might waver, and a coach must not
        yield rating._replace(played=move, loss=0.0, margin=0.0)
    else:
        yield (yield from _rate(rating.position, rating.round, rating.view, move))


def _rate(position: int, number: int, view: View, played: Move) -> Generator[None, None, Rating]:
    search = Search(view, Evaluator.load(), np.random.default_rng(position))
    yield from search.run(PLAYOUTS, including=played)
    best = max(view.moves, key=lambda move: search.estimate(move).points)
    if best == played:
        return Rating(position, number, view, played, best, 0.0, 0.0)
    ideal, actual = search.estimate(best), search.estimate(played)
    loss = round(ideal.points - actual.points, 1)
    margin = math.ceil(2 * math.hypot(ideal.error, actual.error, BLIND_SPOT))
    return Rating(position, number, view, played, best, loss, float(margin))
