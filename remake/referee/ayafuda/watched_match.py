"""Works out what each seat may know of a match, for live tables and for replays."""

from typing import Any

from remake.ayafuda import Deal, Draw, Keep, Match, Round, Score
from remake.ayafuda.events import SEATS, MatchEvent
from remake.events import Ready
from remake.referee.ayafuda.commands import offer
from remake.referee.ayafuda.events import Hands, SeenDeal, SeenDraw, SeenEvent, SeenScore
from remake.referee.ayafuda.view import MatchView, Phase
from remake.referee.messages import Participant

LAST_MOVES = 7
LAST_DISCARDS = 3
_OFFERS_A_ROUND = 10**7  # more moves than a record can hold
_OFFERS_A_MATCH = 10**11


class WatchedMatch:
    """Wraps a match, and gives each seat only the events and the view that the seat may know.

    A drawn card that can be played stays secret until it is played or kept. Until then, the other
    seats see the round as it was before the draw. They are then told of the draw but never of a
    keep, so a kept card looks the same as one that could not be played.
    """

    def __init__(self, match: Match, number: int = 0) -> None:
        """Wrap a match, whose `number` tells it apart from other matches at the same table."""
        self.match = match
        self._first_offer = number * _OFFERS_A_MATCH
        self._before_draw: Round | None = None
        self._last: MatchEvent | None = None
        self._revealed_draw: SeenDraw | None = None  # a secret draw that the last event revealed

    @property
    def phase(self) -> Phase:
        match = self.match
        if not match.rounds:
            return "gathering"
        if match.finished:
            return "ended"
        return "scored" if match.between_rounds else "playing"

    def push(self, event: MatchEvent) -> None:
        """Apply an event, or raise `RuleError` and change nothing."""
        round = self.match.round
        before = round.copy() if round and isinstance(event, Draw) else None
        self.match.push(event)
        self._last = event
        self._revealed_draw = (
            SeenDraw(self._before_draw.turn, count=1) if self._before_draw else None
        )
        self._before_draw = before if round and round.drawn else None

    def told(self, seat: int | None, all_hands: bool = False) -> list[SeenEvent]:
        """Return what a seat is told of the match's latest event. A seat of None is a watcher."""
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
        if own or not self._revealed_draw:
            return [event]
        return [self._revealed_draw] if isinstance(event, Keep) else [self._revealed_draw, event]

    def round_for(self, seat: int | None) -> Round | None:
        """Return the round as `seat` knows it, without a draw that another has yet to finish."""
        before = self._before_draw
        return before if before and before.turn != seat else self.match.round

    def offer_number(self, seat: int | None) -> int:
        """Return the turn number that this seat's move commands must carry as their `at`.

        The number never repeats at a table, and does not reveal that another seat has drawn.
        """
        round = self.round_for(seat)
        moves = 2 * len(round.history) if round else 0
        if round and round.drawn:
            moves += 1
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
            fields |= _public_fields(round)
            fields["deals_passed"] = match.deals_passed
            if match.between_rounds and round.winner != round.dealer:
                fields["deals_passed"] -= 1  # the match has already counted this round's pass
            fields["hands"] = _hands(round) if all_hands else None
        return MatchView(
            phase=self.phase,
            round=match.rounds,
            players=players,
            totals=tuple(match.totals),
            laps=match.laps,
            scores=tuple(match.scores),
            **fields,
            **self.private_fields(round, seat, players),
        )

    def private_fields(
        self, round: Round | None, seat: int | None, players: tuple[Participant, ...]
    ) -> dict[str, Any]:
        """Return the fields in which this seat's view differs from a watcher's."""
        if round is None or seat is None:
            return {"you": seat}
        fields: dict[str, Any] = {"you": seat, "hand": tuple(round.hands[seat])}
        if round.winner is not None:
            if self.phase == "scored" and any(p.player == seat and not p.ready for p in players):
                fields["moves"] = (Ready(),)
        elif round.turn == seat and not round.must_take_four:  # that penalty is drawn for them
            at, refusals = self.offer_number(seat), map(round.refusal, fields["hand"])
            fields["drawn"] = round.drawn
            fields["moves"] = tuple(offer(move, at) for move in round.legal_moves())
            fields["refusals"] = tuple(why.name.lower() if why else None for why in refusals)
        return fields


def _public_fields(round: Round) -> dict[str, Any]:
    over = round.winner is not None
    return {
        "turn": None if over else round.turn,
        "hand_sizes": tuple(map(len, round.hands)),
        "field": round.field,
        "discards": tuple(round.discards[-LAST_DISCARDS:]),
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
