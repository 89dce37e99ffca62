"""The part of a shared table that both games have: its members, its host, and who is away."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import count
from typing import Generic, NamedTuple, Self, TypeVar

import msgspec

from remake.events import Message, RefusedError, require
from remake.nicknames import fits, look_alike, nickname
from remake.referee.messages import (
    Arrived,
    Away,
    Back,
    Introduce,
    Introduced,
    IsBack,
    Left,
    Lock,
    Locked,
    NameHolder,
    NewHost,
    Remove,
    Said,
    Say,
    TableView,
)
from remake.referee.pending_writes import PendingWrites
from remake.referee.seat import Inboxes


class TableSettings(NamedTuple):
    """A shared table's waiting times, in seconds, and the most people that it holds."""

    pace: float = 1  # multiplies the computer players' pauses and the showing of a round
    stand_in_after: float = 10  # until a computer player moves for a person who is away
    next_deal_after: float = 15  # until the next deal, if somebody is not ready
    new_host_after: float = 30  # until a host who is away is replaced
    drawn_card_time: float = 5  # the least time allowed for playing or keeping a drawn card
    most_people: int = 50


class Newcomer(NamedTuple):
    """A person who asks to join a shared table."""

    person: int  # the server's number for their token
    name: str
    portrait: str | None
    belongings: bytes | None  # their coins and items, as the JSON that a room last stored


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
    known: set[int] = set()  # everybody who has ever joined; they may return to a locked table
    barred: set[int] = set()  # the people whom the host has removed


class NameTakenError(RefusedError):
    def __init__(self, holder: NameHolder, free: str) -> None:
        super().__init__("name_taken", "somebody at the table has that name")
        self.holder, self.free = holder, free


State = TypeVar("State", bound=Membership)
View = TypeVar("View", bound=TableView)


class SharedTable(ABC, Generic[State, View]):
    """The base class of a table on a server, which people join and leave. Subclasses add a game.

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

    def check_admission(self, newcomer: Newcomer) -> None:
        """Raise `RefusedError` with the reason why a person cannot join, if there is one."""
        state, person, name = self.state, newcomer.person, nickname(newcomer.name)
        require(person not in state.barred, "removed")
        require(person in state.known or not state.locked, "locked")
        require(len(self.people) < self._settings.most_people, "full")
        if person not in state.members:
            self._require_free(name, person)

    def admit(self, newcomer: Newcomer) -> None:
        self.check_admission(newcomer)
        state, person = self.state, newcomer.person
        if person in state.members:
            with suppress(NameTakenError):  # their seat is still theirs, under the earlier name
                self.introduce(person, newcomer.name, newcomer.portrait)
            member = state.members.pop(person)
        else:
            member = self._add_member(newcomer._replace(name=nickname(newcomer.name)))
        state.members[person], member.gone = member, False
        state.known.add(person)
        self.pending.names[person] = member.name
        if state.host is None:
            state.host = person
        self._inboxes.open(person)
        self.pending.state_changed = True
        self._away_since.pop(person, None)
        self._tell(Arrived(member.player, member.name))
        self._on_arrival(member)
        self._react()

    def introduce(self, person: int, name: str, portrait: str | None) -> None:
        """Change a member's nickname, and their portrait if one is given."""
        member, name = self.state.members[person], nickname(name)
        if name != member.name:
            self._require_free(name, person)
        if (name, portrait or member.portrait) != (member.name, member.portrait):
            member.name, member.portrait = name, portrait or member.portrait
            self.pending.names[person] = name
            self.pending.state_changed = True
            self._on_introduction(member)
            self._tell(Introduced(member.player))

    def dismiss(self, person: int) -> None:
        """Take a person off the table, because they have left or were removed."""
        member = self.state.members[person]
        member.gone = True
        self.pending.left.append(person)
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
            case Remove():
                self._require_host(member)
                self._remove(command)
            case Introduce(name, portrait):
                self.introduce(person, name, portrait)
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
        """The server calls this once it has stored the table's `pending` writes."""

    def inherit(self, failed: Self) -> None:
        """Copy unstored state from the table `failed`, which this one replaces after an error."""

    def holds_coins_of(self, person: int) -> bool:
        return self.takes_coins and person in self.state.members

    def has_stake(self, person: int) -> bool:
        """Return True if this table would still hold a member's coins after they left it."""
        return False

    def is_banker(self, person: int) -> bool:
        return False

    def replace_belongings(self, person: int, belongings: bytes) -> None:
        """Give other coins and items to a member who has no stake and is not the banker."""

    def awaits_record(self, person: int) -> bool:
        """Return True if the person has sat in a match that is still being played."""
        return False

    @abstractmethod
    def release_records(self) -> None:
        """Let everybody who took part fetch the current record, as when the table closes."""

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

    def _on_introduction(self, member: Member) -> None:
        """React to a member's new nickname or portrait."""

    def _is_watcher(self, member: Member) -> bool:
        return False

    def _away_players(self) -> set[int]:
        return {self.state.members[person].player for person in self._away_since}

    def _holder_of(self, name: str, other_than: int | None = None) -> NameHolder | None:
        """Return who has this name or a look-alike, ignoring the person `other_than`, or None."""
        holders = [NameHolder(each, computer=True) for each in self._computer_names()]
        holders += (
            NameHolder(member.name, away=person in self._away_since)
            for person, member in self.state.members.items()
            if person != other_than
        )
        return next((holder for holder in holders if look_alike(name, holder.name)), None)

    def _require_free(self, name: str, person: int) -> None:
        if holder := self._holder_of(name, person):
            free = next(each for each in _numbered(name) if not self._holder_of(each, person))
            raise NameTakenError(holder, free)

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

    def _remove(self, command: Remove) -> None:
        state, person = self.state, command.person
        if person is None:
            person = next((p for p, m in state.members.items() if m.player == command.player), None)
        if person is None or person == state.host or person not in state.known:
            raise RefusedError("illegal", "nobody else has that number")
        state.barred.add(person)
        self.pending.state_changed = True
        if person in self.people:
            self.pending.removed.append(person)
            self.dismiss(person)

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


def _numbered(name: str) -> Iterator[str]:
    """Yield "NAME 2", "NAME 3" and so on, shortening the name until the number shows in a list."""
    for number in count(2):
        while name and (
            not fits(f"{name} {number}") or look_alike(f"{name} {number}", f"{name} {number + 1}")
        ):
            name = name[:-1].rstrip()
        yield f"{name} {number}".strip()
