"""Rate a seat's decisions, from what that seat could know when it made them."""

import math
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from remake.ai.expert.evaluator import Evaluator
from remake.ai.expert.search import BLIND_SPOT, Search
from remake.ayafuda import Draw, Keep, Match, Move, Play, View
from remake.ayafuda.events import MatchEvent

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


class Review:
    """Fills in `ratings` while `run` is stepped through."""

    def __init__(self, events: Iterable[MatchEvent], seat: int) -> None:
        self.seat = seat
        self.ratings: list[Rating] = []
        self.totals = [[0, 0, 0, 0]]  # at the start, and after each round
        self.progress = 0.0
        self._events = list(events)

    @property
    def mistakes(self) -> list[Rating]:
        """The worst first."""
        return sorted((r for r in self.ratings if r.is_mistake), key=lambda rating: -rating.loss)

    @property
    def given_away(self) -> float:
        return sum(rating.loss for rating in self.mistakes)

    def run(self) -> Iterator[None]:
        decisions = []
        match = Match()
        for index, event in enumerate(self._events):
            if match.round and isinstance(event, Play | Draw | Keep) and event.seat == self.seat:
                view = match.round.view(self.seat)
                if len(view.moves) > 1:
                    decisions.append((index, match.rounds, view, Move.of(event)))
                yield
            match.push(event)
            if len(match.scores) == len(self.totals):
                self.totals.append(match.totals)
        for index, round, view, played in decisions:
            search = Search(view, Evaluator.load(), np.random.default_rng(index))
            yield from search.run(PLAYOUTS, including=played)
            self.ratings.append(Rating(index, round, view, played, *_verdict(search, played)))
            self.progress = len(self.ratings) / len(decisions)
            yield
        self.progress = 1.0


def _verdict(search: Search, played: Move) -> tuple[Move, float, float]:
    best = max(search.view.moves, key=lambda move: search.estimate(move).points)
    if best == played:
        return best, 0.0, 0.0
    ideal, actual = search.estimate(best), search.estimate(played)
    margin = 2 * math.hypot(ideal.error, actual.error, BLIND_SPOT)
    return best, round(ideal.points - actual.points, 1), float(math.ceil(margin))
