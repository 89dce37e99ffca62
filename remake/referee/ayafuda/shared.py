"""Runs Ayafuda at a shared table: the lobby, time limits, moves for absent people, rematches."""

import math
import secrets
from collections import Counter
from collections.abc import Callable, Iterable

import msgspec
from msgspec.structs import asdict, replace

from remake.ai.players import Player, opponent
from remake.ayafuda import Deal, End, Keep, Play, Round, Score, Shuffler, Start
from remake.ayafuda.events import SEATS, MatchEvent
from remake.events import Message, Ready, RefusedError, require
from remake.referee.ayafuda.commands import Begin, DrawCard, Offer, SetOptions
from remake.referee.ayafuda.events import NewOptions, SeenDraw
from remake.referee.ayafuda.referee import MatchReferee, Occupant, Pace
from remake.referee.ayafuda.seating import MatchState, Seating
from remake.referee.ayafuda.view import MatchView
from remake.referee.messages import to_json
from remake.referee.pending_writes import RecordReader, read_lines, shared_heading
from remake.referee.shared_table import Member, TableSettings
from remake.storage.formats import Seated

PAUSE = 1.0  # seconds before a computer player's move
LONG_PAUSE = 3.0  # seconds for the deal's animation, or for a score that only watchers see
TIMEOUTS = 2  # a person who runs out of time this often in a row is marked as away


class SharedMatch(Seating):
    game = "ayafuda"

    def __init__(
        self,
        state: MatchState,
        lines: list[bytes],
        clock: Callable[[], float],
        settings: TableSettings,
    ) -> None:
        """Resume the latest match from its record's `lines`, or open the lobby if it has none."""
        super().__init__(state, clock, settings)
        self._attended = set(state.members)
        self._timeouts = Counter[int]()
        self._stood_in = Counter[int]()  # by person: the turns taken for them since they last moved
        self._last_line_at = clock()
        self._moved_since_deal = False
        self._standing_in = False
        self._common_ends = math.inf  # the end of the countdown in `_common_view`
        if lines:
            start, *events = read_lines(lines)
            self._open(start.laps, (event for event in events if not isinstance(event, Seated)))
        else:
            self._open(state.laps)

    def view(self, person: int) -> MatchView:
        watched, seat = self._referee.watched, self._seat_of(self.state.members[person])
        round = watched.round_for(seat)
        if round is not watched.round_for(None):  # this person has drawn a card in secret
            return self._view(seat)[0]
        if self._common_view is None:
            self._common_view, self._common_ends = self._view(None)
        own = watched.private_fields(round, seat, self._common_view.players)
        own["seconds_left"] = self._seconds_until(self._common_ends)
        if seat is None:
            own["watcher"] = self.state.members[person].player
        elif person in self._stood_in:
            own["stood_in"] = self._stood_in[person]
        view: MatchView = replace(self._common_view, **own)
        return view

    def awaits_record(self, person: int) -> bool:
        return self._under_way and person in self.state.sitters

    def release_records(self) -> None:
        if self._under_way:
            self._release_match()

    def _release_match(self) -> None:
        """Let everybody who had a seat fetch the record, and list it for those who took part."""
        readers = [RecordReader(self.state.part, *sitter) for sitter in self.state.sitters.items()]
        self.pending.readers += readers
        self.pending.copies += (each for each in readers if each.person not in self.state.absent)

    def _view(self, seat: int | None) -> tuple[MatchView, float]:
        """Return a seat's view, and the time at which its countdown ends."""
        state, (players, watchers) = self.state, self._participants(self._referee.ready)
        seconds, ends = self._countdown(seat)
        view = self._referee.watched.view(
            seat,
            players,
            host=self._host_number(),
            locked=state.locked,
            watchers=watchers,
            level=state.level,
            turn_seconds=state.turn_seconds,
            seconds=seconds,
            seconds_left=self._seconds_until(ends),
        )
        return view if self._under_way else replace(view, laps=state.laps), ends

    def _seconds_until(self, ends: float) -> float | None:
        return None if ends == math.inf else round(1000 * max(ends - self._clock(), 0)) / 1000

    @property
    def _phase(self) -> str:
        return self._referee.watched.phase

    @property
    def _under_way(self) -> bool:
        return self._phase in ("playing", "scored")

    def _seat_of(self, member: Member) -> int | None:
        return None if self._is_watcher(member) else member.player

    def _open(self, laps: int, events: Iterable[MatchEvent] = ()) -> None:
        # The seed that decides every deal and draw is stored nowhere, so it cannot leak.
        shuffler = Shuffler(secrets.token_hex(32))
        occupants = list(map(self._occupant, range(SEATS)))
        self._referee = MatchReferee(
            occupants,
            shuffler,
            self._clock,
            self._pace,
            self._record,
            events,
            laps,
            self.state.part,
        )
        self._referee.inboxes.open(None)  # for the watchers

    def _occupant(self, seat: int) -> Occupant:
        name = self._name_at(seat)
        return Occupant(name, self._computer(name) if seat in self.state.computers else None)

    def _name_at(self, seat: int) -> str:
        sitter = self._member_at(seat)
        return self.state.computers.get(seat) or (sitter.name if sitter else "")

    def _computer(self, name: str = "") -> Player:
        return opponent(self.state.level, name, secrets.token_hex(16), playouts=0)

    def _pace(self) -> Pace:
        """Return a pace with no thinking time, so that no computer player delays the server."""
        pause = (PAUSE if self._moved_since_deal else LONG_PAUSE) * self._settings.pace
        return Pace(pause, allowance=0, automatic_four=pause)

    def _record(self, event: MatchEvent) -> None:
        auto = self._standing_in and not isinstance(event, Score | End)
        self.pending.write(self.state.part, event, auto)
        self._last_line_at = self._clock()
        self._moved_since_deal = not isinstance(event, Deal)
        if isinstance(event, End):
            self._release_match()

    def _forward_events(self) -> None:
        """Move the referee's new events from each seat's inbox to the inbox of its person."""
        for_watchers = self._referee.inboxes.take(None)
        for member in self.state.members.values():
            seat = self._seat_of(member)
            events = for_watchers if seat is None else self._referee.inboxes.take(seat)
            self._inboxes.tell(
                member.person, map(_as_auto, events) if self._standing_in else events
            )

    def _on_arrival(self, member: Member) -> None:
        self._attended.add(member.person)
        self._timeouts.pop(member.person, None)
        if self._under_way and member.person in self.state.absent and not self._is_watcher(member):
            self.state.absent.remove(member.person)
            self.pending.state_changed = True

    def _on_leaving(self, member: Member) -> None:
        if self._is_watcher(member) or self._phase == "gathering":
            self._forget(member)

    def _on_command(self, member: Member, command: Message) -> None:
        round = self._referee.match.in_play
        if not (isinstance(command, DrawCard) and round and round.drawn):
            super()._on_command(member, command)
        elif member.person in self._away_since:  # their return would reveal that the card fits
            self._away_since[member.person] = self._clock()

    def _send_to_game(self, member: Member, command: Message) -> None:
        if isinstance(command, Offer):
            at = self._referee.watched.offer_number(self._seat_of(member))
            require(command.at == at, "stale")
            self._referee.send(member.player, command)
            del self._timeouts[member.person], self._stood_in[member.person]
            self._forward_events()
        elif isinstance(command, Ready):
            self._referee.mark_ready(member.player)
            self._forward_events()
        elif isinstance(command, Begin | SetOptions):
            require(not self._under_way, "not_now")
            self._require_host(member)
            if isinstance(command, Begin):
                self._begin()
            else:
                self._set_options(command)
        else:
            raise RefusedError("not_now", f"{command!r} is not for a shared match")

    def _set_options(self, options: SetOptions) -> None:
        for name, value in asdict(options).items():
            if value is not None:
                setattr(self.state, name, value)
        self.pending.state_changed = True
        self._tell(NewOptions())

    def _begin(self) -> None:
        state = self.state
        self._change_seats(leavers_too=True)
        state.part += 1
        state.sitters, state.absent = {}, set(self._away_since)
        self._stood_in.clear()
        self.pending.state_changed = True
        self._open(state.laps)
        start = Start(
            game=self.game,
            players=tuple(map(self._name_at, range(SEATS))),
            levels=list(map(self._level_at, range(SEATS))),
            laps=state.laps,
            **shared_heading(),
        )
        self.pending.write(state.part, start)
        self._tell(start)
        self._deal()

    def _level_at(self, seat: int) -> str:
        return self.state.level if seat in self.state.computers else "person"

    def _change_seats(self, leavers_too: bool = False) -> set[int]:
        """Seat watchers and computer players, and return the seats that changed hands.

        The seat of a person who left is kept for them until the match ends, unless a watcher is
        waiting.
        """
        for member in list(self.state.members.values()):
            if member.gone and (leavers_too or member.person in self.state.barred):
                self._forget(member)
        return {*self._seat_watchers(), *self._seat_computers()}

    def _next_round(self) -> None:
        for seat in sorted(self._change_seats()):
            self._referee.seat(seat, self._occupant(seat))
            line = Seated(seat, self._name_at(seat), self._level_at(seat))
            self.pending.write(self.state.part, line)
            self._tell(line)
        self._deal()

    def _deal(self) -> None:
        members = self.state.members
        seated = {p: each.player for p, each in members.items() if not self._is_watcher(each)}
        self.state.sitters |= seated
        self._attended = members.keys() - self._away_since.keys()
        self.state.absent -= self._attended & seated.keys()
        self._referee.deal()
        self._forward_events()

    def _seats_with_people(self) -> set[int]:
        seats = {each.player for each in self.state.members.values() if not self._is_watcher(each)}
        return seats - self._away_players()

    def _react(self) -> None:
        self._common_view = None
        if self._phase == "gathering":
            for seat in self._seat_watchers():
                self._tell(Seated(seat, self._name_at(seat), "person"))
        elif self._phase == "scored":
            seats = self._seats_with_people()
            if seats and seats <= self._referee.ready:
                self._next_round()

    def _countdown(self, seat: int | None) -> tuple[float | None, float]:
        """Return the length and end time of the countdown that `seat` sees, or (None, inf)."""
        if self._phase == "scored":
            return (
                self._settings.next_deal_after,
                self._last_line_at + self._settings.next_deal_after,
            )
        round, limit = self._referee.match.in_play, self.state.turn_seconds
        if not (round and limit and self._person_to_move(round)):
            return None, math.inf
        ends = self._referee.turn_began + limit
        if round.drawn and round.turn == seat:
            ends = max(ends, self._last_line_at + self._settings.drawn_card_time)
        return limit, ends

    def _person_to_move(self, round: Round) -> Member | None:
        return None if round.must_take_four else self._member_at(round.turn)

    def _game_due(self) -> float:
        if self._phase == "scored":
            wait = self._settings.next_deal_after
            if not self._seats_with_people():
                wait = min(wait, LONG_PAUSE * self._settings.pace)
            return self._last_line_at + wait
        round = self._referee.match.in_play
        if not (round and (member := self._person_to_move(round))):
            return self._referee.due
        after_pause = self._referee.turn_began + self._pace().pause
        if member.gone:
            return after_pause
        taken_over = self._away_since.get(member.person, math.inf) + self._settings.stand_in_after
        return min(self._countdown(member.player)[1], max(after_pause, taken_over))

    def _tick_game(self) -> None:
        if self._clock() < self._game_due():
            return
        round = self._referee.match.in_play
        if round is None:
            self._next_round()
        elif member := self._person_to_move(round):
            self._stand_in(member)
        else:
            self._referee.tick()
            self._forward_events()

    def _stand_in(self, member: Member) -> None:
        self._standing_in = True
        self._referee.stand_in(self._computer())
        self._forward_events()
        self._standing_in = False
        self._timeouts[member.person] += 1
        self._stood_in[member.person] += 1
        if self._timeouts[member.person] >= TIMEOUTS:
            self._mark_away(member)


def _as_auto(event: object) -> object:
    """Add `"auto": true` to a move that a computer made for a person, as the record does."""
    if isinstance(event, Play | SeenDraw | Keep):
        return msgspec.json.decode(to_json(event)) | {"auto": True}
    return event
