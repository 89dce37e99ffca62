"""A shared room: who is in, whom nobody waits for, and the coins that people take along."""

import math
import secrets
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any, Self

import msgspec

from remake.ai.regulars import HABITS, Habit
from remake.erzhang import Ask, Bet, Coins, Phase, Round, Start
from remake.erzhang.bets import NEWCOMER_COINS
from remake.erzhang.events import SessionEvent
from remake.erzhang.shared_room import SharedRoom
from remake.events import RefusedError, require
from remake.referee.erzhang.commands import Command, SetRegulars
from remake.referee.erzhang.events import NewRegulars
from remake.referee.erzhang.referee import RoomReferee
from remake.referee.erzhang.view import Looks, RoomView
from remake.referee.messages import Arrived, Left, from_json, to_json
from remake.referee.pending_writes import Guest, Reader, Terms, read_lines, shared_heading
from remake.referee.shared_table import Company, Member, SharedTable, name_key


class Purse(msgspec.Struct):
    """What a person takes from room to room."""

    coins: int = NEWCOMER_COINS
    played: int = 0
    items: list[str] = []
    looks: Looks = Looks()


class RoomState(Company, kw_only=True, tag_field="game", tag="erzhang"):
    computers: int = 3
    banker: int | None = None
    rounds_banked: int = 0
    queue: tuple[int, ...] = ()


class SharedSession(SharedTable[RoomState]):
    """The host is player 0 and the regulars follow, so a room of one is a record of format 1."""

    game = "erzhang"
    takes_coins = True

    def __init__(
        self,
        state: RoomState,
        lines: list[bytes],
        purses: Callable[[int], bytes | None],
        clock: Callable[[], float],
        terms: Terms,
    ) -> None:
        """Goes on after its `lines`. With none, it opens when its host is admitted."""
        super().__init__(state, clock, terms)
        self._regulars: dict[int, Habit] = {}  # by player
        self._acknowledged: list[Bet] = []
        self._purses: dict[int, Purse] = {}  # by player
        self._patient_until = clock() + terms.stand_in if lines else -math.inf
        if lines:
            start, *events = read_lines(lines)
            self._open(start, events)
            for person, member in state.members.items():
                self._enter(member, _purse(purses(person)))
            self._room.resume(state.banker, state.rounds_banked, state.queue)
            self._pass_on()

    def view(self, person: int) -> RoomView:
        if self._common is None:
            self._common = self._referee.common_view(
                self._away_players(),
                host=self._host_number(),
                locked=self.state.locked,
                regulars=self.state.computers,
            )
        return self._referee.view(self.state.members[person].player, self._common)

    def stored(self) -> None:
        self._acknowledged = self._room.stakes.summed()

    def inherit(self, failed: Self) -> None:
        """The people's open stakes, which are in no book."""
        self._acknowledged = [bet for bet in failed._acknowledged if bet.player in self._purses]
        for bet in self._acknowledged:
            self._room.stakes.add(bet)

    def _open(self, start: Start, events: Iterable[SessionEvent] = ()) -> None:
        room = self._room = SharedRoom(start, self._clock, self._terms.pace)
        for event in events:
            room.session.push(event)
        people = {0, *(member.player for member in self.state.members.values())}
        habits = {habit.name: habit for habit in HABITS}
        others = (player for player in room.session.players if player not in people)
        self._regulars = {player: habits[room.session.names[player]] for player in others}
        whims = secrets.token_hex(16)  # the regulars'. The deck and the dice have no seed
        self._referee = RoomReferee(
            start, self._regulars, whims, self._clock, self._add, self._keep_looks, room
        )

    def _place(self, guest: Guest) -> Member:
        purse, first = _purse(guest.purse), not self.state.known
        if first:
            habits = HABITS[: self.state.computers]
            start = Start(
                game=self.game,
                players=(guest.name, *(habit.name for habit in habits)),
                coins=(purse.coins, *(habit.coins for habit in habits)),
                played=[purse.played, *(0 for _ in habits)],
                **shared_heading(),
            )
            self.books.write(self.state.part, start)
            self._open(start)
            self._room.open()
        player = 0 if first else self._room.join(guest.name, purse.coins, purse.played)
        member = Member(guest.person, player, guest.name, guest.portrait)
        self.books.readers.append(Reader(self.state.part, guest.person, player))
        self._enter(member, purse)
        self._let_in(player)
        return member

    def _let_in(self, player: int) -> None:
        """At once, if betting is open and no person has staked yet."""
        room = self._room
        if room.phase is Phase.BETTING and not any(map(room.stakes.of, self._purses)):
            room.present.add(player)

    def _enter(self, member: Member, purse: Purse) -> None:
        self._purses[member.player] = purse
        self._referee.enter(member.player, purse.items, purse.looks)
        self._referee.portraits[member.player] = member.portrait

    def _came(self, member: Member) -> None:
        self._room.absent.discard(member.player)

    def _went(self, member: Member) -> None:
        self._room.withdraw(member.player)

    def _computer_names(self) -> Iterable[str]:
        habits = self._regulars.values() if self.state.known else HABITS[: self.state.computers]
        return (habit.name for habit in habits)

    def _add(self, event: SessionEvent) -> None:
        self.books.write(self.state.part, event)
        if isinstance(event, Round | Coins):
            for player in event.players if isinstance(event, Round) else [event.player]:
                if player is not None and player in self._purses:
                    self._keep_looks(player, self._purses[player].looks)

    def _keep_looks(self, player: int, looks: Looks) -> None:
        """And the rest of the purse, as it is now."""
        room = self._room
        purse = Purse(room.coins[player], room.session.played[player], room.items[player], looks)
        person = next(p for p, each in self.state.members.items() if each.player == player)
        self._purses[player], self.books.purses[person] = purse, to_json(purse)

    def _pass_on(self) -> None:
        state, room, self._common = self.state, self._room, None
        self._referee.pass_on()
        for person, member in state.members.items():
            self._inboxes.tell(person, self._referee.inboxes.take(member.player))
        bank = room.banker, room.rounds_banked, tuple(room.queue)
        if bank != (state.banker, state.rounds_banked, state.queue):
            state.banker, state.rounds_banked, state.queue = bank
            self.books.changed = True

    def _send(self, member: Member, command: Any) -> None:
        if isinstance(command, SetRegulars):
            self._require_host(member)
            self.state.computers, self.books.changed = command.computers, True
            self._tell(NewRegulars(command.computers))
            self._invite_regulars()
        else:
            require(isinstance(command, Command), "not_now")
            self._referee.send(member.player, command)

    def _invite_regulars(self) -> None:
        """None who has a person's name."""
        taken = self._name_keys()
        free = [habit for habit in HABITS if name_key(habit.name) not in taken]
        for habit in free[: max(self.state.computers - len(self._regulars), 0)]:
            player = self._room.join(habit.name, habit.coins, 0)
            self._regulars[player] = habit
            self._referee.crowd.add(player, habit)
            self._let_in(player)
            self._tell(Arrived(player, habit.name))

    def _send_regulars_home(self) -> None:
        """The last to come. While betting is open they take their stakes along."""
        room = self._room
        for player in list(self._regulars)[self.state.computers :]:
            with suppress(RefusedError):
                room.send(player, Ask.CLEAR)
            if not room.has_part(player):
                room.withdraw(player)
                room.leave(player)
                self._referee.crowd.remove(player)
                self._tell(Left(player, self._regulars.pop(player).name))

    def _due(self) -> float:
        now = self._clock()
        if self._all_ready():
            return now
        due = now + self._room.seconds_left - self._referee.crowd.acts_at
        return min(due, self._patient_until) if now < self._patient_until else due

    def _tick(self) -> None:
        self._room.absent = self._away_players()
        self._referee.crowd.act()

    def _react(self) -> None:
        room = self._room
        room.absent = self._away_players()
        if not self._inboxes:
            room.settle()
        elif self._all_ready():
            self._referee.crowd.act(at_once=True)
            room.close_betting()
        if self._inboxes:
            room.go_on_without_banker()
        self._pass_on()
        if len(self._regulars) > self.state.computers:
            self._send_regulars_home()
            self._pass_on()
        if self.people:  # a room that closes needs no `leave` lines
            for member in list(self.state.members.values()):
                if member.gone and not room.has_part(member.player):
                    self._release(member)

    def _all_ready(self) -> bool:
        """After a restart, the banker's being back first must not cost the others their round."""
        room = self._room
        if room.phase is not Phase.BETTING:
            return False
        there = (room.present & self._purses.keys()) - room.absent
        return there <= room.ready and (
            bool(there - {room.banker}) or self._clock() >= self._patient_until
        )

    def _release(self, member: Member) -> None:
        self._room.leave(member.player)
        self._forget(member)
        self._referee.forget(member.player)
        del self._purses[member.player]
        self._pass_on()


def _purse(stored: bytes | None) -> Purse:
    return from_json(stored, Purse) if stored else Purse()
