"""Plays many matches at once, because the neural network rates moves far faster in a batch."""

from collections.abc import Generator, Sequence
from itertools import islice
from typing import TypeGuard

from remake.ai.expert.evaluator import SKILLED, Evaluator
from remake.ai.expert.player import ExpertPlayer
from remake.ai.expert.tells import TellTracker, tells
from remake.ai.players import Player, decide
from remake.ayafuda import Match, Shuffler, View
from remake.ayafuda.events import MatchEvent
from remake.ayafuda.rulings import LAPS

_Request = tuple[View, bytes]  # a view for the evaluator to rate, and its tells


def play_matches(
    tables: Sequence[tuple[Sequence[Player], object]], laps: int = LAPS
) -> list[list[MatchEvent]]:
    """Play one match for each `(players, seed)` in `tables`, and return each match's events."""
    played: list[list[MatchEvent]] = [[] for _ in tables]
    matches = (
        _play_match(*table, laps, events) for table, events in zip(tables, played, strict=True)
    )
    waiting = [(match, request) for match in matches if (request := next(match))]
    while waiting:
        views, told = zip(*(request for _, request in waiting), strict=True)
        worths = iter(Evaluator.load().rate_all(views, told)[:, SKILLED].tolist())
        waiting = [
            (match, following)
            for match, (view, _) in waiting
            if (following := match.send([*islice(worths, len(view.moves))]))
        ]
    return played


def _play_match(
    players: Sequence[Player], seed: object, laps: int, events: list[MatchEvent]
) -> Generator[_Request | None, list[float], None]:
    """Play one match, and append its events to `events`.

    It yields each view whose moves need rating, and is sent their worths. Last, it yields None.
    """
    match, shuffler, tracker = Match(laps), Shuffler(seed), TellTracker()
    raters = [each if _plays_without_search(each) else None for each in players]
    while due := shuffler.due(match):
        match.push(due)
        events.append(due)
        while round := match.in_play:
            view, rater = round.view(round.turn), raters[round.turn]
            if rater is None:
                move = decide(players[round.turn], view, match)
            elif len(view.moves) == 1:
                move = view.moves[0]
            else:
                noticed = rater.notices(view)
                told = tracker.tells(view) if noticed is view else tells(noticed)
                move = rater.pick(view, (yield noticed, told))
            round.push(event := shuffler.event(round, match.rounds, move))
            events.append(event)
    yield None


def _plays_without_search(player: Player) -> TypeGuard[ExpertPlayer]:
    return (
        isinstance(player, ExpertPlayer)
        and not player.playouts
        and player.evaluator is Evaluator.load()
    )
