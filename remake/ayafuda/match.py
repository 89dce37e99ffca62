"""The rules of a match: rounds are played until the deal has gone round the table `laps` times."""

from __future__ import annotations

import copy
from collections.abc import Sequence

from remake.ayafuda.events import SEATS, Deal, End, MatchEvent, Play, Score
from remake.ayafuda.round import Round
from remake.ayafuda.rulings import LAPS
from remake.events import RuleError


class Match:
    def __init__(self, laps: int = LAPS) -> None:
        if not 1 <= laps <= LAPS:
            raise RuleError(f"a match has from 1 to {LAPS} laps, not {laps}")
        self.laps = laps
        self.round: Round | None = None  # a finished round stays here until the next deal
        self.scores: list[Score] = []
        self.totals = [0] * SEATS
        self.rounds = 0
        self.dealer: int | None = None  # the current round's dealer, or between rounds the next's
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
        return self.deals_passed == self.laps * SEATS

    @property
    def in_play(self) -> Round | None:
        """Return the current round if it is waiting for a move, or else None."""
        return self.round if self.round and self.round.winner is None else None

    def push(self, event: MatchEvent) -> None:
        """Apply an event, or raise `RuleError` and change nothing."""
        if self.finished:
            raise RuleError("the match has ended")
        if type(event) is Play and self.round and self.round.winner is None:
            self.round.push(event)  # the usual case first, for speed
        elif isinstance(event, Deal):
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
            raise RuleError(f"the deal has gone round {self._how_often}: the match must end")
        if self.dealer not in (None, deal.dealer):
            raise RuleError(f"the dealer is seat {self.dealer}, not seat {deal.dealer}")
        self.round = Round(deal)
        self.dealer = deal.dealer
        self.rounds += 1

    def _score(self, score: Score, played: Round) -> None:
        due = played.score()
        if (score.winner, tuple(score.deltas)) != (due.winner, due.deltas):
            raise RuleError(f"wrong score: seat {due.winner} wins, with deltas {list(due.deltas)}")
        self.scores.append(score)
        self.totals = [sum(pair) for pair in zip(self.totals, score.deltas, strict=True)]
        if score.winner != played.dealer:
            self.dealer = (played.dealer + 1) % SEATS
            self.deals_passed += 1

    def _end(self, end: End) -> None:
        if not self.all_dealt:
            raise RuleError(f"the match cannot end: the deal must go round {self._how_often}")
        if list(end.totals) != self.totals:
            raise RuleError(f"wrong totals: they are {self.totals}")
        self.finished = True

    @property
    def _how_often(self) -> str:
        return "once" if self.laps == 1 else "twice"


def places(totals: Sequence[int]) -> list[int]:
    """Return each seat's place, counting from 1. Seats with equal totals share a place."""
    return [1 + sum(other > total for other in totals) for total in totals]
