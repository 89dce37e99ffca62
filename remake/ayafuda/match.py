"""A match: rounds, until the deal has gone round the table twice."""

from __future__ import annotations

import copy
from collections.abc import Sequence

from remake.ayafuda.events import SEATS, Deal, End, MatchEvent, Score
from remake.ayafuda.round import Round
from remake.events import RuleError

LAPS = 2


class Match:
    def __init__(self) -> None:
        self.round: Round | None = None  # stays on the table, scored, until the next deal
        self.scores: list[Score] = []
        self.totals = [0] * SEATS
        self.rounds = 0
        self.dealer: int | None = None  # of the round in play, or else of the next
        self.deals_passed = 0
        self.finished = False

    def copy(self) -> Match:
        twin = copy.copy(self)
        twin.round = self.round and self.round.copy()
        twin.scores = self.scores[:]
        return twin

    @property
    def between_rounds(self) -> bool:
        return len(self.scores) == self.rounds

    @property
    def all_dealt(self) -> bool:
        return self.deals_passed == LAPS * SEATS

    @property
    def in_play(self) -> Round | None:
        """The round, while it waits for somebody's move."""
        return self.round if self.round and self.round.winner is None else None

    def push(self, event: MatchEvent) -> None:
        """Apply an event, or raise `RuleError` and change nothing."""
        if self.finished:
            raise RuleError("the match has ended")
        if isinstance(event, Deal):
            self._deal(event)
        elif isinstance(event, End):
            self._end(event)
        elif self.round is None or self.between_rounds:
            raise RuleError("no round is being played")
        elif isinstance(event, Score):
            self._score(event, self.round)
        else:
            self.round.push(event)

    def _deal(self, deal: Deal) -> None:
        if not self.between_rounds:
            raise RuleError("the round has not been scored yet")
        if self.all_dealt:
            raise RuleError("the deal has gone round twice: the match must end")
        if self.dealer not in (None, deal.dealer):
            raise RuleError(f"the dealer is seat {self.dealer}, not seat {deal.dealer}")
        self.round = Round(deal)
        self.dealer = deal.dealer
        self.rounds += 1

    def _score(self, score: Score, played: Round) -> None:
        due = played.score()
        if score != due:
            raise RuleError(f"wrong score: seat {due.winner} wins, with deltas {list(due.deltas)}")
        self.scores.append(score)
        self.totals = [sum(pair) for pair in zip(self.totals, score.deltas, strict=True)]
        if score.winner != played.dealer:
            self.dealer = (played.dealer + 1) % SEATS
            self.deals_passed += 1

    def _end(self, end: End) -> None:
        if not self.all_dealt:
            raise RuleError("the match cannot end before the deal has gone round twice")
        if list(end.totals) != self.totals:
            raise RuleError(f"wrong totals: they are {self.totals}")
        self.finished = True


def places(totals: Sequence[int]) -> list[int]:
    """Each seat's place, from 1. Equal totals share one."""
    return [1 + sum(other > total for other in totals) for total in totals]
