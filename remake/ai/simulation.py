"""Matches among computer players, and what they add up to."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from remake.ai.players import Player, check_player, last_thought, player
from remake.ayafuda import Match, Score, Shuffler, places
from remake.ayafuda.events import SEATS, MatchEvent
from remake.ayafuda.malformed import malformed
from remake.ayafuda.rulings import LAPS


def play_match(players: Sequence[Player], seed: object, laps: int = LAPS) -> Iterator[MatchEvent]:
    if not (isinstance(players, Sequence | dict) and len(players) == SEATS):
        raise malformed(players, "a player for each seat")
    for seat in range(SEATS):
        check_player(players[seat])
    return _events(players, Match(laps), Shuffler(seed))


def _events(players: Sequence[Player], match: Match, shuffler: Shuffler) -> Iterator[MatchEvent]:
    while not match.finished:
        event: MatchEvent | None
        if round := match.in_play:
            move = last_thought(players[round.turn], round.view(round.turn))
            event = shuffler.event(round, match.rounds, move)
        else:
            event = shuffler.due(match)
        assert event is not None
        match.push(event)
        yield event


def seat_players(levels: Sequence[str], seed: object, playouts: float) -> list[Player]:
    return [player(level, f"{seed}/seat/{seat}", playouts) for seat, level in enumerate(levels)]


class Outcome(NamedTuple):
    """A match, boiled down."""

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
    mean: float
    margin: float | None  # half of a 95% interval; None from a single sample


def ratio(amounts: Sequence[float], counts: Sequence[float]) -> Figure:
    """Sum over sum. Whole matches are the samples, since a match's rounds hang together."""
    samples, mean = len(amounts), sum(amounts) / sum(counts)
    if samples < 2:
        return Figure(mean, None)
    squares = sum((a - mean * count) ** 2 for a, count in zip(amounts, counts, strict=True))
    t = 1.96 + 2.5 / (samples - 1) + 8.25 / (samples - 1) ** 3  # Student's, to within 3%
    return Figure(mean, t * math.sqrt(squares * samples / (samples - 1)) / sum(counts))


def seat_figures(outcomes: Sequence[Outcome], seat: int) -> dict[str, Figure]:
    rounds = [outcome.rounds for outcome in outcomes]
    firsts = [places(outcome.totals)[seat] == 1 for outcome in outcomes]
    return {
        "points_per_round": ratio([outcome.totals[seat] for outcome in outcomes], rounds),
        "rounds_won": ratio([outcome.wins[seat] for outcome in outcomes], rounds),
        "first_places": ratio(firsts, [1] * len(outcomes)),
    }
