"""The part of a shared table that both games have: its members, its host, and who is away."""

import math
import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from typing import Generic, Self, TypeVar

import msgspec

from remake.events import require
from remake.nicknames import nickname
from remake.referee.inboxes import Inboxes
from remake.referee.messages import (
    Arrived,
    Away,
    Back,
    IsBack,
    Left,
    Lock,
    Locked,
    Message,
    NewHost,
    Remove,
    Said,
    Say,
    TableView,
)
from remake.referee.pending_writes import Newcomer, PendingWrites, TableSettings


class Member(msgspec.Struct):
    """A person at a shared table, with the server's number for them and their player number."""

    person: int
    player: int
    name: str
    portrait: str | None
    gone: bool = False  # True if they have left but still hold a seat or a stake


class Membership(msgspec.Struct, kw_only=True):
    """The stored state of who belongs to a shared table.

    People are identified by the server's number for them.
    """

    part: int = 0  # which of the table's records is being written
    members: dict[int, Member] = {}  # whoever has been there longest comes first
    host: int | None = None
    locked: bool = False
    known: set[int] = set()  # everybody who has ever joined, whom a lock does not keep out
    barred: set[int] = set()  # the people whom the host has removed


State = TypeVar("State", bound=Membership)
View = TypeVar("View", bound=TableView)


def name_key(name: str) -> str:
    """Return the form in which names are compared, which ignores case and character width."""
    folded = unicodedata.normalize("NFKC", name).casefold()
    return unicodedata.normalize("NFKC", folded).strip()


class SharedTable(ABC, Generic[State, View]):
    """A table that people join and leave, to which each game's subclass adds its play.

    The server calls `tick` at the time `due`, and after `connect` and `drop`. A method that raises
    `RefusedError` has changed nothing.
    """

    game: str
    takes_coins = False

    def __init__(self, state: State, clock: Callable[[], float], settings: TableSettings) -> None:
        self.state, self.pending = state, PendingWrites()
        self._clock, self._settings = clock, settings
        self._away_since = dict.fromkeys(state.members, clock())
        self._inboxes = Inboxes[int, object]()  # one for each person who is connected
        self._common_view: View | None = None  # what all views share, cached until a change

    @property
    def people(self) -> list[int]:
        """The members who have not left, including those who are away."""
        return [person for person, member in self.state.members.items() if not member.gone]

    @property
    def due(self) -> float:
        """The time on the table's clock at which `tick` next has work to do."""
        return min(self._new_host_due(), self._game_due())

    def admit(self, newcomer: Newcomer) -> None:
        """Let a person join the table, or raise `RefusedError` with the reason why they cannot."""
        state, person, name = self.state, newcomer.person, nickname(newcomer.name)
        require(person not in state.barred, "removed")
        require(person in state.known or not state.locked, "locked")
        require(len(self.people) < self._settings.most_people, "full")
        member = state.members.pop(person, None)
        if member is None:
            require(name_key(name) not in self._name_keys(), "name_taken")
            member = self._add_member(newcomer._replace(name=name))
        state.members[person], member.gone = member, False
        state.known.add(person)
        if state.host is None:
            state.host = person
        self._inboxes.open(person)
        self.pending.state_changed = True
        self._away_since.pop(person, None)
        self._tell(Arrived(member.player, member.name))
        self._on_arrival(member)
        self._react()

    def dismiss(self, person: int) -> None:
        """Take a person off the table, because they have left or were removed."""
        member = self.state.members[person]
        member.gone = True
        self.pending.state_changed = True
        self._inboxes.pop(person, None)
        self._away_since.setdefault(person, self._clock())
        self._tell(Left(member.player, member.name))
        self._on_leaving(member)
        if self.state.host == person:
            self._change_host()
        self._react()

    def connect(self, person: int) -> None:
        self._inboxes.open(person)
        self._mark_back(self.state.members[person])

    def drop(self, person: int) -> None:
        """Mark a person as away because their connection has closed."""
        del self._inboxes[person]
        self._mark_away(self.state.members[person])

    def send(self, person: int, command: Message) -> None:
        member = self.state.members[person]
        match command:
            case Say(phrase):
                self._tell(Said(member.player, phrase))
            case Lock(locked):
                self._require_host(member)
                self.state.locked = locked
                self.pending.state_changed = True
                self._tell(Locked(locked))
            case Remove(player):
                self._require_host(member)
                self._remove(player)
            case Back():
                pass
            case _:
                self._send_to_game(member, command)
        self._on_command(member, command)
        self._react()

    def tick(self) -> None:
        if self._inboxes:
            if self._clock() >= self._new_host_due():
                self._change_host()
            self._tick_game()
        self._react()

    def has_news(self, person: int) -> bool:
        return bool(self._inboxes[person])

    def take_events(self, person: int) -> list[object]:
        """Return the events that this person may see and has not been sent, and forget them."""
        return self._inboxes.take(person)

    def stored(self) -> None:
        """Note that the server has stored the last step's pending writes."""

    def inherit(self, failed: Self) -> None:
        """Copy what is never stored from the `failed` table, which this one replaces."""

    def holds_coins_of(self, person: int) -> bool:
        return self.takes_coins and person in self.state.members

    @abstractmethod
    def view(self, person: int) -> View: ...

    @abstractmethod
    def _add_member(self, newcomer: Newcomer) -> Member:
        """Make a newcomer a member, with a player number of their own."""

    @abstractmethod
    def _on_arrival(self, member: Member) -> None:
        """React to a member's joining, or returning after being away."""

    @abstractmethod
    def _on_leaving(self, member: Member) -> None:
        """React to a member's leaving the table."""

    @abstractmethod
    def _computer_names(self) -> Iterable[str]: ...

    @abstractmethod
    def _send_to_game(self, member: Member, command: Message) -> None: ...

    @abstractmethod
    def _game_due(self) -> float: ...

    @abstractmethod
    def _tick_game(self) -> None: ...

    @abstractmethod
    def _react(self) -> None:
        """Make the changes that follow at once from a command, an arrival or a departure."""

    def _on_command(self, member: Member, command: Message) -> None:
        self._mark_back(member)

    def _is_watcher(self, member: Member) -> bool:
        return False

    def _away_players(self) -> set[int]:
        return {self.state.members[person].player for person in self._away_since}

    def _name_keys(self) -> set[str]:
        names = [*(each.name for each in self.state.members.values()), *self._computer_names()]
        return set(map(name_key, names))

    def _tell(self, event: object) -> None:
        self._common_view = None
        self._inboxes.tell_all(event)

    def _forget(self, member: Member) -> None:
        del self.state.members[member.person], self._away_since[member.person]
        self.pending.state_changed = True

    def _mark_away(self, member: Member) -> None:
        if member.person not in self._away_since:
            self._away_since[member.person] = self._clock()
            self._tell(Away(member.player))

    def _mark_back(self, member: Member) -> None:
        if self._away_since.pop(member.person, None) is not None:
            self._tell(IsBack(member.player))
            self._on_arrival(member)

    def _host_number(self) -> int | None:
        return None if self.state.host is None else self.state.members[self.state.host].player

    def _require_host(self, member: Member) -> None:
        require(member.person == self.state.host, "not_host")

    def _remove(self, player: int) -> None:
        state = self.state
        found = [each for each in state.members.values() if each.player == player]
        require(found and found[0].person != state.host, "illegal")
        state.barred.add(found[0].person)
        self.pending.state_changed = True
        if not found[0].gone:
            self.pending.removed.append(found[0].person)
            self.dismiss(found[0].person)

    def _new_host_due(self) -> float:
        away = self._away_since
        if self.state.host in away and len(away) < len(self.state.members):
            return away[self.state.host] + self._settings.new_host_after
        return math.inf

    def _change_host(self) -> None:
        successor = min(
            (member for member in self.state.members.values() if not member.gone),
            key=lambda member: (member.person in self._away_since, self._is_watcher(member)),
            default=None,
        )
        self.state.host = successor.person if successor else None
        self.pending.state_changed = True
        if successor:
            self._tell(NewHost(successor.player))
