"""Runs Erzhang in a shared room: who takes part, who is waited for, and each person's coins."""

import math
import secrets
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Self

import msgspec

from remake.ai.regulars import HABITS, Habit
from remake.erzhang import Bet, Coins, Phase, Round, Start
from remake.erzhang.bets import NEWCOMER_COINS
from remake.erzhang.commands import Clear, Command
from remake.erzhang.drop_in_room import DropInRoom
from remake.erzhang.events import SessionEvent
from remake.events import Message, RefusedError
from remake.referee.erzhang.events import NewRegulars
from remake.referee.erzhang.referee import RoomReferee
from remake.referee.erzhang.view import Looks, RoomView
from remake.referee.messages import Arrived, Left, SetRegulars, from_json, to_json
from remake.referee.pending_writes import (
    RecordReader,
    read_lines,
    shared_heading,
)
from remake.referee.shared_table import Member, Membership, Newcomer, SharedTable, TableSettings


class StoredBelongings(msgspec.Struct):
    """The Erzhang coins and items that a person keeps from one shared room to the next."""

    coins: int = NEWCOMER_COINS
    played: int = 0
    items: list[str] = []
    looks: Looks = Looks()


class RoomState(Membership, kw_only=True, tag_field="game", tag="erzhang"):
    """A shared Erzhang room's stored state, apart from its record."""

    computers: int = 3
    banker: int | None = None
    rounds_banked: int = 0
    queue: tuple[int, ...] = ()


class SharedRoom(SharedTable[RoomState, RoomView]):
    """An Erzhang room that several people share. Its creator is player 0."""

    game = "erzhang"
    takes_coins = True

    def __init__(
        self,
        state: RoomState,
        lines: list[bytes],
        load_belongings: Callable[[int], bytes | None],
        clock: Callable[[], float],
        settings: TableSettings,
    ) -> None:
        """Resume the room from its record's `lines`. With none, it opens when somebody joins."""
        super().__init__(state, clock, settings)
        self._regulars: dict[int, Habit] = {}  # by player
        self._confirmed_bets: list[Bet] = []  # the open bets as of the last stored step
        self._belongings: dict[int, StoredBelongings] = {}  # by player
        # After a restart, people have until this time to reconnect.
        self._grace_ends = clock() + settings.stand_in_after if lines else -math.inf
        if lines:
            start, *events = read_lines(lines)
            self._open(start, events)
            for person, member in state.members.items():
                self._enter(member, decode_belongings(load_belongings(person)))
            self._room.restore_bank(state.banker, state.rounds_banked, state.queue)
            self._room.reopen()
            self._forward_events()

    def view(self, person: int) -> RoomView:
        if self._common_view is None:
            self._common_view = self._referee.common_view(
                self._away_players(),
                host=self._host_number(),
                locked=self.state.locked,
                regulars=self.state.computers,
            )
        return self._referee.view(self.state.members[person].player, self._common_view)

    def has_stake(self, person: int) -> bool:
        return self._room.has_stake(self.state.members[person].player)

    def is_banker(self, person: int) -> bool:
        return self._room.banker == self.state.members[person].player

    def replace_belongings(self, person: int, belongings: bytes) -> None:
        member, new = self.state.members[person], decode_belongings(belongings)
        self._forward_events()
        del self._room.items[member.player]
        self._enter(member, new)
        self._room.set_coins(member.player, new.coins, "known again")
        self._forward_events()

    def release_records(self) -> None:
        self.pending.copies += map(self._reader, self.state.members.values())

    def _reader(self, member: Member) -> RecordReader:
        return RecordReader(self.state.part, member.person, member.player)

    def stored(self) -> None:
        self._confirmed_bets = self._room.stakes.summed()

    def inherit(self, failed: Self) -> None:
        """Copy the people's unsettled bets, which are never stored, from the room `failed`.

        This room was reloaded from the database to replace `failed` after an error.
        """
        self._confirmed_bets = [
            bet for bet in failed._confirmed_bets if bet.player in self._belongings
        ]
        for bet in self._confirmed_bets:
            self._room.stakes.add(bet)

    def _open(self, start: Start, events: Iterable[SessionEvent] = ()) -> None:
        room = self._room = DropInRoom(start, self._clock, self._settings.pace)
        for event in events:
            room.session.push(event)
        people = {0, *(member.player for member in self.state.members.values())}
        habits = {habit.name: habit for habit in HABITS}
        others = (player for player in room.session.players if player not in people)
        self._regulars = {player: habits[room.session.names[player]] for player in others}
        seed = secrets.token_hex(16)  # for the regulars only; the deck and dice have none
        self._referee = RoomReferee(room, self._regulars, seed, self._record, self._save_belongings)

    def _add_member(self, newcomer: Newcomer) -> Member:
        belongings = decode_belongings(newcomer.belongings)
        first = not self.state.known
        if first:
            habits = HABITS[: self.state.computers]
            start = Start(
                game=self.game,
                players=(newcomer.name, *(habit.name for habit in habits)),
                coins=(belongings.coins, *(habit.coins for habit in habits)),
                played=[belongings.played, *(0 for _ in habits)],
                **shared_heading(),
            )
            self.pending.write(self.state.part, start)
            self._open(start)
            self._room.open()
        player = 0 if first else self._room.join(newcomer.name, belongings.coins, belongings.played)
        member = Member(newcomer.person, player, newcomer.name, newcomer.portrait)
        self.pending.readers.append(self._reader(member))
        self._enter(member, belongings)
        self._add_to_round(player)
        return member

    def _add_to_round(self, player: int) -> None:
        """Add a player to the current round, if betting is open and no person has bet yet."""
        room = self._room
        if room.phase is Phase.BETTING and not any(map(room.stakes.of, self._belongings)):
            room.present.add(player)

    def _enter(self, member: Member, belongings: StoredBelongings) -> None:
        self._belongings[member.player] = belongings
        self._room.session.played[member.player] = belongings.played
        self._referee.enter(member.player, belongings.items, belongings.looks)
        self._on_introduction(member)

    def _on_introduction(self, member: Member) -> None:
        self._room.session.names[member.player] = member.name
        self._referee.portraits[member.player] = member.portrait

    def _on_arrival(self, member: Member) -> None:
        self._room.absent.discard(member.player)

    def _on_leaving(self, member: Member) -> None:
        self._room.withdraw(member.player)

    def _computer_names(self) -> Iterable[str]:
        habits = self._regulars.values() if self.state.known else HABITS[: self.state.computers]
        return (habit.name for habit in habits)

    def _record(self, event: SessionEvent) -> None:
        self.pending.write(self.state.part, event)
        if isinstance(event, Round | Coins):
            for player in event.players if isinstance(event, Round) else [event.player]:
                if player is not None and player in self._belongings:
                    self._save_belongings(player, self._belongings[player].looks)

    def _save_belongings(self, player: int, looks: Looks) -> None:
        """Queue a player's coins, items and chosen card back and cloth (`looks`) for storing."""
        room = self._room
        belongings = StoredBelongings(
            room.coins[player], room.session.played[player], room.items[player], looks
        )
        person = next(p for p, each in self.state.members.items() if each.player == player)
        self._belongings[player] = belongings
        self.pending.belongings[person] = to_json(belongings)

    def _forward_events(self) -> None:
        """Move the referee's new events to each person's inbox, and note the banker and queue."""
        state, room = self.state, self._room
        self._common_view = None
        self._referee.publish_events()
        for person, member in state.members.items():
            self._inboxes.tell(person, self._referee.inboxes.take(member.player))
        bank = room.banker, room.rounds_banked, tuple(room.queue)
        if bank != (state.banker, state.rounds_banked, state.queue):
            state.banker, state.rounds_banked, state.queue = bank
            self.pending.state_changed = True

    def _send_to_game(self, member: Member, command: Message) -> None:
        if isinstance(command, SetRegulars):
            self._require_host(member)
            self.state.computers = command.computers
            self.pending.state_changed = True
            self._tell(NewRegulars(command.computers))
            self._invite_regulars()
        elif isinstance(command, Command):
            self._referee.send(member.player, command)
        else:
            raise RefusedError("not_now", f"{command!r} is not for a shared room")

    def _invite_regulars(self) -> None:
        """Add computer players up to the number that the host chose, skipping names in use."""
        free = [habit for habit in HABITS if not self._holder_of(habit.name)]
        for habit in free[: max(self.state.computers - len(self._regulars), 0)]:
            player = self._room.join(habit.name, habit.coins, 0)
            self._regulars[player] = habit
            self._referee.crowd.add(player, habit)
            self._add_to_round(player)
            self._tell(Arrived(player, habit.name))

    def _remove_extra_regulars(self) -> None:
        """Remove computer players beyond the number that the host chose, once they have no bet."""
        room = self._room
        for player in list(self._regulars)[self.state.computers :]:
            with suppress(RefusedError):
                room.send(player, Clear())
            if not room.has_stake(player):
                room.withdraw(player)
                room.leave(player)
                self._referee.crowd.remove(player)
                self._tell(Left(player, self._regulars.pop(player).name))

    def _game_due(self) -> float:
        now = self._clock()
        if self._all_ready():
            return now
        due = now + self._room.seconds_left - self._referee.crowd.acts_at
        return min(due, self._grace_ends) if now < self._grace_ends else due

    def _tick_game(self) -> None:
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
        self._forward_events()
        if len(self._regulars) > self.state.computers:
            self._remove_extra_regulars()
            self._forward_events()
        if self.people:  # a room that closes needs no `leave` lines
            for member in list(self.state.members.values()):
                if member.gone and not room.has_stake(member.player):
                    self._release(member)

    def _all_ready(self) -> bool:
        """Return True if betting is open and every person who is present is ready.

        Just after a restart the banker alone is not enough, so that the others have time to
        reconnect.
        """
        room = self._room
        if room.phase is not Phase.BETTING:
            return False
        present = (room.present & self._belongings.keys()) - room.absent
        return present <= room.ready and (
            bool(present - {room.banker}) or self._clock() >= self._grace_ends
        )

    def _release(self, member: Member) -> None:
        """Remove from the room a person who has left and no longer has coins at stake."""
        self._room.leave(member.player)
        self.pending.copies.append(self._reader(member))
        self._forget(member)
        self._referee.forget(member.player)
        del self._belongings[member.player]
        self._forward_events()


def decode_belongings(stored: bytes | None) -> StoredBelongings:
    return from_json(stored, StoredBelongings) if stored else StoredBelongings()


def joined_belongings(earlier: bytes | None, since: bytes | None) -> bytes:
    """Add what a person won or bought as a newcomer to the belongings that they had before."""
    old, new = decode_belongings(earlier), decode_belongings(since)
    coins = max(old.coins + new.coins - NEWCOMER_COINS, 0)
    items = list(dict.fromkeys(old.items + new.items))
    return to_json(StoredBelongings(coins, old.played + new.played, items, old.looks))
