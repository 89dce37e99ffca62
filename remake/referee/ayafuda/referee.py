"""Runs a match: takes the people's commands, moves the computer players, deals and records."""

import math
from collections.abc import Callable, Iterable, Sequence
from operator import add
from typing import NamedTuple

from msgspec import UNSET

from remake import ai
from remake.ai.budget import Effort, Task
from remake.ai.coach.hints import hints
from remake.ai.coach.reasons import hint_reason
from remake.ai.players import thoughts
from remake.ayafuda import DRAW, Match, Move, Round, Shuffler
from remake.ayafuda.events import MatchEvent
from remake.ayafuda.rulings import LAPS
from remake.events import Ready, RefusedError, require
from remake.nicknames import YOU
from remake.referee.ayafuda.commands import AskHint, Begin, Command, Offer, offer
from remake.referee.ayafuda.events import Hint, SeenEvent
from remake.referee.ayafuda.view import MatchView
from remake.referee.ayafuda.watched_match import WatchedMatch
from remake.referee.messages import Introduced, IsReady, NewPhase, Participant, Update
from remake.referee.seat import Inboxes

_ROUNDING_ERROR = 1e-6  # in seconds, for a clock that adds up sixtieths


class Pace(NamedTuple):
    """How long the referee waits before automatic moves, and lets computers think, in seconds."""

    pause: float  # before every move of a computer player, even a forced one
    allowance: float  # the most thinking time for one move
    automatic_four: float = 0.2  # before a person's penalty for a four-colour 贈 is drawn


class Occupant(NamedTuple):
    """The person or computer player in a seat."""

    name: str | None  # None for a person who has chosen no nickname
    computer: ai.Player | None = None
    portrait: str | None = None


class MatchReferee:
    def __init__(
        self,
        occupants: Sequence[Occupant],
        shuffler: Shuffler,
        clock: Callable[[], float],
        pace: Callable[[], Pace],
        record: Callable[[MatchEvent], None],
        events: Iterable[MatchEvent] = (),
        laps: int = LAPS,
        number: int = 0,
    ) -> None:
        """Set up a match, replaying `events`. New events go to `record` before any seat."""
        self.occupants = list(occupants)
        self._shuffler, self._clock, self._pace, self._record = shuffler, clock, pace, record
        self.watched = WatchedMatch(Match(laps), number)
        self.match = self.watched.match
        self.inboxes = Inboxes[int | None, SeenEvent]()  # by seat; watchers share the seat None
        for seat, occupant in enumerate(occupants):
            self.seat(seat, occupant)
        self.ready: set[int] = set()  # the seats that have asked for the next deal
        self._thinking: Task[Move] | None = None
        self._hinting: Task[Move] | None = None
        self.efforts: dict[int, Effort] = {}  # in each computer player's latest turn, by seat
        self._effort = Effort()  # in this turn so far
        self.turn_began = clock()
        for event in events:
            self.watched.push(event)
        self._advance()

    def introduce(self, seat: int, name: str | None, portrait: str | None) -> None:
        """Change a seat's nickname and portrait, and tell everybody."""
        self.occupants[seat] = self.occupants[seat]._replace(name=name, portrait=portrait)
        self.inboxes.tell_all(Introduced(seat))

    def seat(self, seat: int, occupant: Occupant) -> None:
        """Put a person or a computer player in a seat, which is allowed only between rounds."""
        self.occupants[seat] = occupant
        if occupant.computer:
            self.inboxes.pop(seat, None)
        else:
            self.inboxes.open(seat)

    def mark_ready(self, seat: int) -> None:
        """Note that a seated person is ready for the next deal, without dealing."""
        require(seat in self.inboxes and seat not in self.ready, "not_now")
        require(self.watched.phase == "scored", "not_now")
        self.ready.add(seat)
        self.inboxes.tell_all(IsReady(seat, True))

    def deal(self) -> None:
        self.ready.clear()
        self._add_due_event()
        self._advance()

    def stand_in(self, computer: ai.Player) -> None:
        """Let `computer` play the whole turn of the person who is to move."""
        round = self.match.in_play
        assert round
        self._make_move(_best_move(self._think(computer, round)))
        if round.drawn:
            self.stand_in(computer)

    @property
    def due(self) -> float:
        """The time on the clock at which `tick` next has a move to make."""
        round, pace = self.match.in_play, self._pace()
        if self._thinking:
            return self.turn_began + pace.pause
        if round and round.must_take_four:
            return self.turn_began + pace.automatic_four
        return math.inf

    def send(self, player: int, command: Command) -> None:
        """Carry out a command, or raise `RefusedError` and change nothing."""
        require(player in self.inboxes, "not_now")
        if isinstance(command, Offer):
            require(command.at == self.watched.offer_number(player), "stale")
            move = command.move
            require(move in self._require_turn(player).legal_moves(), "illegal")
            self._make_move(move)
        elif isinstance(command, Ready):
            self.mark_ready(player)
            if self.ready.issuperset(self.inboxes):
                self.deal()
        elif isinstance(command, Begin):
            require(self.watched.phase == "gathering", "not_now")
            self.deal()
        elif isinstance(command, AskHint):
            view, seed = self._require_turn(player).view(player), self.watched.offer_number(player)
            self._hinting = Task(hints(view, seed), self._pace().allowance)
        else:
            raise RefusedError("malformed", f"{command!r} is no command")

    def tick(self) -> None:
        round, pace = self.match.in_play, self._pace()
        if round is None:
            return
        waited = self._clock() - self.turn_began + _ROUNDING_ERROR
        if self._thinking:
            self._move_computer(round, due=waited >= pace.pause)
        elif round.must_take_four and waited >= pace.automatic_four:
            self._make_move(DRAW)
        elif self._hinting and self._hinting.done:
            move, self._hinting = _best_move(self._hinting), None
            at, view = self.watched.offer_number(round.turn), round.view(round.turn)
            self.inboxes[round.turn].append(Hint(offer(move, at), hint_reason(view, move)))

    def tasks(self) -> list[Task[Move]]:
        return [task for task in (self._thinking, self._hinting) if task]

    def view(self, player: int | None) -> MatchView:
        players = tuple(
            Participant(
                player=seat,
                name=name or YOU,
                unnamed=name is None or UNSET,
                computer=computer is not None,
                ready=seat in self.ready,
                portrait=portrait,
            )
            for seat, (name, computer, portrait) in enumerate(self.occupants)
        )
        return self.watched.view(player, players)

    def update(self, player: int) -> Update[MatchView] | None:
        events = self.inboxes.take(player)
        return Update(tuple(events), self.view(player)) if events else None

    def _require_turn(self, seat: int) -> Round:
        round = self.match.in_play
        if round is None or round.turn != seat or round.must_take_four:
            raise RefusedError("not_now", f"seat {seat} has no move to make")
        return round

    def _move_computer(self, round: Round, due: bool) -> None:
        """Make a computer player's move once its pause is over.

        A draw and the play or keep after it share one pause, since a second pause would reveal that
        the card was playable. Other seats do not see such a draw until the turn ends, so it is made
        as soon as it is chosen, which leaves the rest of the pause for thinking.
        """
        while self._thinking and (due or self._draws_in_secret(round, self._thinking)):
            seat, thinking, move = round.turn, self._thinking, _best_move(self._thinking)
            playouts = getattr(self.occupants[seat].computer, "played_out", 0)
            self._effort = Effort(
                *map(add, self._effort, (thinking.spent, thinking.slices, playouts))
            )
            self._make_move(move)
            if not round.drawn:
                self.efforts[seat], self._effort = self._effort, Effort()
                return

    def _draws_in_secret(self, round: Round, thinking: Task[Move]) -> bool:
        if not thinking.done or thinking.latest != DRAW:
            return False
        ahead = round.copy()
        ahead.push(self._shuffler.event(round, self.match.rounds, DRAW))
        return ahead.drawn is not None

    def _make_move(self, move: Move) -> None:
        assert self.match.round
        self._add(self._shuffler.event(self.match.round, self.match.rounds, move))
        self._advance()

    def _advance(self) -> None:
        """Start the next turn, or record the score and the match's end if the round is over."""
        match = self.match
        self._thinking = self._hinting = None
        if round := match.in_play:
            if not round.drawn:
                self.turn_began = self._clock()
            if computer := self.occupants[round.turn].computer:
                self._thinking = self._think(computer, round)
            return
        while not match.between_rounds or (match.all_dealt and not match.finished):
            self._add_due_event()

    def _think(self, thinker: ai.Player, round: Round) -> Task[Move]:
        return Task(thoughts(thinker, round.view(round.turn), self.match), self._pace().allowance)

    def _add_due_event(self) -> None:
        event = self._shuffler.due(self.match)
        assert event
        self._add(event)

    def _add(self, event: MatchEvent) -> None:
        phase = self.watched.phase
        self.watched.push(event)
        self._record(event)
        for seat, inbox in self.inboxes.items():
            inbox += self.watched.told(seat)
        if self.watched.phase != phase:
            self.inboxes.tell_all(NewPhase(self.watched.phase))


def _best_move(thinking: Task[Move]) -> Move:
    """Return the best move found so far, or the first move found if thinking has not begun."""
    if thinking.latest is None:
        thinking.work(deadline=0)
    assert thinking.latest
    return thinking.latest
