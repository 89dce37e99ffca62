"""Plays matches among computer players, and sums up their results with confidence intervals."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from remake.ai.players import Player, decide, player
from remake.ayafuda import Match, RuleError, Score, Shuffler, places
from remake.ayafuda.events import SEATS, MatchEvent
from remake.ayafuda.rulings import LAPS


def play_match(players: Sequence[Player], seed: object, laps: int = LAPS) -> Iterator[MatchEvent]:
    """Yield the events of a whole match among four players, on the cards that `seed` gives."""
    if len(players) != SEATS:
        raise RuleError(f"a match needs {SEATS} players, not {len(players)}")
    match, shuffler = Match(laps), Shuffler(seed)
    while not match.finished:
        event: MatchEvent | None
        if round := match.in_play:
            move = decide(players[round.turn], round.view(round.turn), match)
            event = shuffler.event(round, match.rounds, move)
        else:
            event = shuffler.due(match)
        assert event is not None
        match.push(event)
        yield event


def seat_players(levels: Sequence[str | Player], seed: object, playouts: float) -> list[Player]:
    """Return a player for each seat. Each entry of `levels` is a level's name, or a player."""
    return [
        player(level, f"{seed}/seat/{seat}", playouts) if isinstance(level, str) else level
        for seat, level in enumerate(levels)
    ]


class Outcome(NamedTuple):
    """A match's number of rounds and of moves, and each seat's total points and rounds won."""

    rounds: int
    moves: int
    totals: list[int]
    wins: list[int]

    @staticmethod
    def of(events: Sequence[MatchEvent]) -> "Outcome":
        scores = [event for event in events if isinstance(event, Score)]
        totals = [sum(deltas) for deltas in zip(*(score.deltas for score in scores), strict=True)]
        wins = [sum(score.winner == seat for score in scores) for seat in range(len(totals))]
        return Outcome(len(scores), len(events) - 2 * len(scores) - 1, totals, wins)


class Figure(NamedTuple):
    """A measured average and its uncertainty."""

    mean: float
    margin: float | None  # half of a 95% interval; None from a single sample


class Ratio:
    """Estimates a ratio, such as points per round, and its margin, without storing samples."""

    def __init__(self) -> None:
        self.samples = 0
        self.amount: float = 0
        self.count: float = 0
        self._products: list[float] = [0, 0, 0]

    def add(self, amount: float, count: float) -> None:
        self.samples += 1
        self.amount += amount
        self.count += count
        for place, product in enumerate((amount * amount, amount * count, count * count)):
            self._products[place] += product

    @property
    def figure(self) -> Figure:
        samples, mean = self.samples, self.amount / self.count
        if samples < 2:
            return Figure(mean, None)
        amounts, mixed, counts = self._products
        squares = max(amounts - 2 * mean * mixed + mean * mean * counts, 0)
        t = 1.96 + 2.5 / (samples - 1) + 8.25 / (samples - 1) ** 3  # Student's t, to within 3%
        return Figure(mean, t * math.sqrt(squares * samples / (samples - 1)) / self.count)


class Standings:
    """Each seat's results over many matches.

    A whole match is one sample, because the rounds of a match are not independent.
    """

    def __init__(self) -> None:
        self.matches = self.rounds = self.moves = 0
        self.totals = [0] * SEATS
        self._ratios = [(Ratio(), Ratio(), Ratio()) for _ in range(SEATS)]

    def add(self, outcome: Outcome) -> None:
        self.matches += 1
        self.rounds += outcome.rounds
        self.moves += outcome.moves
        for seat, place in enumerate(places(outcome.totals)):
            points, wins, firsts = self._ratios[seat]
            self.totals[seat] += outcome.totals[seat]
            points.add(outcome.totals[seat], outcome.rounds)
            wins.add(outcome.wins[seat], outcome.rounds)
            firsts.add(place == 1, 1)

    def figures(self, seat: int) -> dict[str, Figure]:
        names = "points_per_round", "rounds_won", "first_places"
        return {name: each.figure for name, each in zip(names, self._ratios[seat], strict=True)}
