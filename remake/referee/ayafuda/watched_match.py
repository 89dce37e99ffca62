"""A match, and how much of it each seat may know. Live tables and replays both look through it."""

from typing import Any

from remake.ayafuda import Deal, Draw, Keep, Match, Round, Score
from remake.ayafuda.events import SEATS, MatchEvent
from remake.referee.ayafuda.commands import offer
from remake.referee.ayafuda.events import Hands, SeenDeal, SeenDraw, SeenEvent, SeenScore
from remake.referee.ayafuda.view import MatchView, Phase
from remake.referee.messages import Participant, Ready

LAST_MOVES = 7
_OFFERS_A_ROUND = 10**7  # more than fit in a record
_OFFERS_A_MATCH = 10**11


class WatchedMatch:
    """A drawn card that fits is its drawer's secret until it is played or kept.

    So long, the others go on seeing the round as it was before the draw. They then hear of the
    draw, and never of a keep: a kept card and one that did not fit look the same.
    """

    def __init__(self, match: Match, number: int = 0) -> None:
        """`number` tells apart the matches at one table."""
        self.match = match
        self._first_offer = number * _OFFERS_A_MATCH
        self._before_draw: Round | None = None
        self._last: MatchEvent | None = None
        self._untold_draw: SeenDraw | None = None  # the one that the last event has ended

    @property
    def phase(self) -> Phase:
        match = self.match
        if not match.rounds:
            return "gathering"
        return "ended" if match.finished else "scored" if match.between_rounds else "playing"

    def push(self, event: MatchEvent) -> None:
        """Apply an event, or raise `RuleError` and change nothing."""
        round = self.match.round
        before = round.copy() if round and isinstance(event, Draw) else None
        self.match.push(event)
        waited = self._before_draw
        self._last, self._untold_draw = event, SeenDraw(waited.turn, count=1) if waited else None
        self._before_draw = before if round and round.drawn else None

    def told(self, seat: int | None, all_hands: bool = False) -> list[SeenEvent]:
        """What this seat hears of the last event. A watcher has no seat."""
        event, round = self._last, self.match.round
        assert event and round
        if isinstance(event, Deal):
            hand = () if seat is None else event.hands[seat]
            return [SeenDeal(event.dealer, hand, event.field, event.hands if all_hands else None)]
        if isinstance(event, Score):
            return [_seen_score(round)]
        own = all_hands or getattr(event, "seat", None) == seat
        if isinstance(event, Draw):
            if own:
                return [SeenDraw(event.seat, event.cards)]
            return [] if self._before_draw else [SeenDraw(event.seat, count=len(event.cards))]
        if own or not self._untold_draw:
            return [event]
        return [self._untold_draw] if isinstance(event, Keep) else [self._untold_draw, event]

    def round_for(self, seat: int | None) -> Round | None:
        before = self._before_draw
        return before if before and before.turn != seat else self.match.round

    def offer_number(self, seat: int | None) -> int:
        """It counts only what this seat has seen, and never comes twice."""
        round = self.round_for(seat)
        moves = 2 * len(round.history) + bool(round.drawn) if round else 0
        return self._first_offer + self.match.rounds * _OFFERS_A_ROUND + moves

    def view(
        self,
        seat: int | None,
        players: tuple[Participant, ...],
        all_hands: bool = False,
        **fields: Any,
    ) -> MatchView:
        match = self.match
        round = match.round if all_hands else self.round_for(seat)
        if round:
            fields |= _public(round)
            passed_since = match.between_rounds and round.winner != round.dealer
            fields["deals_passed"] = match.deals_passed - passed_since
            fields["hands"] = _hands(round) if all_hands else None
        return MatchView(
            phase=self.phase,
            round=match.rounds,
            players=players,
            totals=tuple(match.totals),
            laps=match.laps,
            scores=tuple(match.scores),
            **fields,
            **self.private(round, seat, players),
        )

    def private(
        self, round: Round | None, seat: int | None, players: tuple[Participant, ...]
    ) -> dict[str, Any]:
        """Where a seat's view of this round differs from a watcher's."""
        if round is None or seat is None:
            return {"you": seat}
        fields: dict[str, Any] = {"you": seat, "hand": tuple(round.hands[seat])}
        if round.winner is not None:
            if self.phase == "scored" and any(p.player == seat and not p.ready for p in players):
                fields["moves"] = (Ready(),)
        elif round.turn == seat and not round.must_take_four:  # the referee takes the four unasked
            at, refusals = self.offer_number(seat), map(round.refusal, fields["hand"])
            fields["drawn"] = round.drawn
            fields["moves"] = tuple(offer(move, at) for move in round.legal_moves())
            fields["refusals"] = tuple(why.name.lower() if why else None for why in refusals)
        return fields


def _public(round: Round) -> dict[str, Any]:
    over = round.winner is not None
    return {
        "turn": None if over else round.turn,
        "hand_sizes": tuple(map(len, round.hands)),
        "field": round.field,
        "color": round.color,
        "blank": round.blank,
        "owed": round.owed,
        "direction": round.direction,
        "dealer": round.dealer,
        "pile": len(round.pile),
        "moves_made": len(round.history),
        "last_moves": tuple(round.history[-LAST_MOVES:]),
        "score": _seen_score(round) if over else None,
    }


def _hands(round: Round) -> Hands:
    return tuple(map(tuple, round.hands))


def _seen_score(round: Round) -> SeenScore:
    score = round.score()
    stakes = tuple(map(round.stake, range(SEATS)))
    return SeenScore(score.winner, score.deltas, _hands(round), stakes)
