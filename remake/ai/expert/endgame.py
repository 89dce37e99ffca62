"""Makes the expert play for first place, and not only for points, at the end of a match.

The evaluator predicts points, but near the end it also matters who wins or pays them. So each move
is played out to the end of the round many times, and we estimate the chance of winning the match
after each result. If a move raises that chance by more than its points alone would, it gets a
bonus.
"""

from collections.abc import Generator
from typing import NamedTuple

import numpy as np

from remake.ai.expert.batch_engine import HORIZON, NOBODY, BatchEngine
from remake.ai.expert.encoding import Array
from remake.ai.expert.likely_hands import likely_hands
from remake.ai.expert.search import BATCH
from remake.ayafuda import Match, View
from remake.ayafuda.events import SEATS

LAST_DEALS = 2  # earlier in a match, playing for points is nearly as good
ENDGAME_PLAYOUTS = 2 * BATCH
SWING = 150.0  # with one deal left, a lead of this many points multiplies the odds by e
POINT_AS_CHANCE = 0.0001  # so that points still count once the match is decided
BONUS_SHARE = 0.45  # only this share of a bonus is used, since play-outs are noisy and crude


class MatchScore(NamedTuple):
    """The standings of a match, which everybody at the table knows."""

    totals: tuple[int, ...]
    deals_left: int  # how many more times the deal must pass on before the match ends

    @property
    def is_late(self) -> bool:
        return self.deals_left <= LAST_DEALS

    @staticmethod
    def of(match: Match) -> "MatchScore":
        return MatchScore(tuple(match.totals), match.laps * SEATS - match.deals_passed)


def endgame_bonuses(
    view: View, moves: Array, score: MatchScore, random: np.random.Generator
) -> Generator[None, None, Array]:
    """Return each move's bonus in points for its effect on the chance of winning the match.

    The bonuses are relative to the first move. The generator yields often while it works.
    """
    batches = []
    for _ in range(ENDGAME_PLAYOUTS // BATCH):
        guesses = yield from likely_hands(view, BATCH // len(moves), random)
        yield
        engine = guesses.after_each(moves)
        yield
        yield from engine.play_out(engine.greedy, HORIZON)
        results = [_chance_of_first(engine, view.seat, score), engine.points(view.seat)]
        batches.append(np.reshape(results, (2, len(moves), -1)))
    both = np.concatenate(batches, 2)
    chances, points = both - both[:, :1]
    chance_a_point = max((chances * points).sum() / ((points * points).sum() + 1), 0)
    unexplained = (chances - chance_a_point * points).mean(1)
    return np.asarray(BONUS_SHARE * unexplained / (chance_a_point + POINT_AS_CHANCE))


def _chance_of_first(engine: BatchEngine, seat: int, score: MatchScore) -> Array:
    """Estimate the seat's chance of winning the match, given the result of each round played."""
    totals = np.column_stack([engine.points(each) for each in range(SEATS)]) + score.totals
    deal_stays = (engine.winner == engine.dealer) | (engine.winner == NOBODY)
    deals_left = np.where(deal_stays, score.deals_left, score.deals_left - 1)
    swing = np.maximum(SWING * np.sqrt(deals_left), 1)
    odds = np.exp((totals - totals.max(1, keepdims=True)) / swing[:, None])
    return np.asarray(odds[:, seat] / odds.sum(1))
