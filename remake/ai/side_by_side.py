"""Many matches at once, because the evaluator rates a hundred views far faster than one by one."""

from collections.abc import Generator, Sequence
from itertools import islice
from typing import TypeGuard

from remake.ai.expert.evaluator import SKILLED, Evaluator
from remake.ai.expert.player import ExpertPlayer
from remake.ai.expert.tells import Watcher, tells
from remake.ai.players import Player, last_thought
from remake.ayafuda import Match, Shuffler, View
from remake.ayafuda.events import MatchEvent
from remake.ayafuda.rulings import LAPS

_Question = tuple[View, bytes]  # a view to rate, and its tells


def play_matches(
    tables: Sequence[tuple[Sequence[Player], object]], laps: int = LAPS
) -> list[list[MatchEvent]]:
    """What `play_match` gives for each table's players and seed."""
    played: list[list[MatchEvent]] = [[] for _ in tables]
    matches = (_asking(*table, laps, events) for table, events in zip(tables, played, strict=True))
    asking = [(match, question) for match in matches if (question := next(match))]
    while asking:
        views, told = zip(*(question for _, question in asking), strict=True)
        worths = iter(Evaluator.load().rate_all(views, told)[:, SKILLED].tolist())
        asking = [
            (match, following)
            for match, (view, _) in asking
            if (following := match.send([*islice(worths, len(view.moves))]))
        ]
    return played


def _asking(
    players: Sequence[Player], seed: object, laps: int, events: list[MatchEvent]
) -> Generator[_Question | None, list[float], None]:
    """Plays into `events`. It yields each view that needs the evaluator's worths, and last None."""
    match, shuffler, watcher = Match(laps), Shuffler(seed), Watcher()
    raters = [each if _only_rates(each) else None for each in players]
    while due := shuffler.due(match):
        match.push(due)
        events.append(due)
        while round := match.in_play:
            view, rater = round.view(round.turn), raters[round.turn]
            if rater is None:
                move = last_thought(players[round.turn], view)
            elif len(view.moves) == 1:
                move = view.moves[0]
            else:
                noticed = rater.notices(view)
                told = watcher.tells(view) if noticed is view else tells(noticed)
                move = rater.pick(view, (yield noticed, told))
            round.push(event := shuffler.event(round, match.rounds, move))
            events.append(event)
    yield None


def _only_rates(player: Player) -> TypeGuard[ExpertPlayer]:
    return (
        isinstance(player, ExpertPlayer)
        and not player.playouts
        and player.evaluator is Evaluator.load()
    )
