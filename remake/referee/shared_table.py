"""People coming and going, as it is in both games: the host, names, and who is away."""

import math
import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from typing import Any, Generic, Self, TypeVar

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
    NewHost,
    Remove,
    Said,
    Say,
    TableView,
)
from remake.referee.pending_writes import Guest, PendingWrites, Terms


class Member(msgspec.Struct):
    person: int
    player: int
    name: str
    portrait: str | None
    gone: bool = False  # they have left, but a seat or a stake is still theirs


class Company(msgspec.Struct, kw_only=True):
    """What outlasts a restart, beside the record. People are known by `person`."""

    part: int = 0  # which of the table's records is being written
    members: dict[int, Member] = {}  # whoever has been there longest comes first
    host: int | None = None
    locked: bool = False
    known: set[int] = set()  # a lock keeps out only the others
    barred: set[int] = set()


State = TypeVar("State", bound=Company)


def name_key(name: str) -> str:
    folded = unicodedata.normalize("NFKC", name).casefold()
    return unicodedata.normalize("NFKC", folded).strip()


class SharedTable(ABC, Generic[State]):
    """Whoever serves it calls `tick` when that is `due`, and after `connect` and `drop`.

    A method that raises `RefusedError` has changed nothing.
    """

    game: str
    takes_coins = False

    def __init__(self, state: State, clock: Callable[[], float], terms: Terms) -> None:
        self.state, self.books = state, PendingWrites()
        self._clock, self._terms = clock, terms
        self._away_since = dict.fromkeys(state.members, clock())
        self._inboxes = Inboxes[int, object]()  # one for each person who is connected
        self._common: Any = None  # what all views share, until something happens

    @property
    def people(self) -> list[int]:
        return [person for person, member in self.state.members.items() if not member.gone]

    @property
    def due(self) -> float:
        return min(self._new_host_due(), self._due())

    def admit(self, guest: Guest) -> None:
        state, person, name = self.state, guest.person, nickname(guest.name)
        require(person not in state.barred, "removed")
        require(person in state.known or not state.locked, "locked")
        require(len(self.people) < self._terms.most_people, "full")
        member = state.members.pop(person, None)
        if member is None:
            require(name_key(name) not in self._name_keys(), "name_taken")
            member = self._place(guest._replace(name=name))
        state.members[person], member.gone = member, False
        state.known.add(person)
        state.host = person if state.host is None else state.host
        self._inboxes.open(person)
        self.books.changed = True
        self._away_since.pop(person, None)
        self._tell(Arrived(member.player, member.name))
        self._came(member)
        self._react()

    def dismiss(self, person: int) -> None:
        member = self.state.members[person]
        member.gone = self.books.changed = True
        self._inboxes.pop(person, None)
        self._away_since.setdefault(person, self._clock())
        self._tell(Left(member.player, member.name))
        self._went(member)
        if self.state.host == person:
            self._change_host()
        self._react()

    def connect(self, person: int) -> None:
        self._inboxes.open(person)
        self._mark_back(self.state.members[person])

    def drop(self, person: int) -> None:
        del self._inboxes[person]
        self._mark_away(self.state.members[person])

    def send(self, person: int, command: Any) -> None:
        member = self.state.members[person]
        match command:
            case Say(phrase):
                self._tell(Said(member.player, phrase))
            case Lock(locked):
                self._require_host(member)
                self.state.locked, self.books.changed = locked, True
                self._tell(Locked(locked))
            case Remove(player):
                self._require_host(member)
                self._remove(player)
            case Back():
                pass
            case _:
                self._send(member, command)
        self._acted(member, command)
        self._react()

    def tick(self) -> None:
        if self._inboxes:
            if self._clock() >= self._new_host_due():
                self._change_host()
            self._tick()
        self._react()

    def has_news(self, person: int) -> bool:
        return bool(self._inboxes[person])

    def heard(self, person: int) -> list[Any]:
        """The events since this was last asked, as this person may see them."""
        return self._inboxes.take(person)

    def stored(self) -> None:
        """The `books` of the last step are on the disk."""

    def inherit(self, failed: Self) -> None:
        """From the referee that this one replaces, since a step of it could not be stored."""

    def holds_coins_of(self, person: int) -> bool:
        return self.takes_coins and person in self.state.members

    @abstractmethod
    def view(self, person: int) -> TableView: ...

    @abstractmethod
    def _place(self, guest: Guest) -> Member:
        """Give a newcomer their number."""

    @abstractmethod
    def _came(self, member: Member) -> None:
        """They have arrived, or are back."""

    @abstractmethod
    def _went(self, member: Member) -> None:
        """They have left."""

    @abstractmethod
    def _computer_names(self) -> Iterable[str]: ...

    @abstractmethod
    def _send(self, member: Member, command: Any) -> None: ...

    @abstractmethod
    def _due(self) -> float: ...

    @abstractmethod
    def _tick(self) -> None: ...

    @abstractmethod
    def _react(self) -> None:
        """Do what follows at once from a command, or from who is there."""

    def _acted(self, member: Member, command: object) -> None:
        self._mark_back(member)

    def _is_watcher(self, member: Member) -> bool:
        return False

    def _away_players(self) -> set[int]:
        return {self.state.members[person].player for person in self._away_since}

    def _name_keys(self) -> set[str]:
        names = [*(each.name for each in self.state.members.values()), *self._computer_names()]
        return set(map(name_key, names))

    def _tell(self, event: object) -> None:
        self._common = None
        self._inboxes.tell_all(event)

    def _forget(self, member: Member) -> None:
        del self.state.members[member.person], self._away_since[member.person]
        self.books.changed = True

    def _mark_away(self, member: Member) -> None:
        if member.person not in self._away_since:
            self._away_since[member.person] = self._clock()
            self._tell(Away(member.player))

    def _mark_back(self, member: Member) -> None:
        if self._away_since.pop(member.person, None) is not None:
            self._tell(IsBack(member.player))
            self._came(member)

    def _host_number(self) -> int | None:
        return None if self.state.host is None else self.state.members[self.state.host].player

    def _require_host(self, member: Member) -> None:
        require(member.person == self.state.host, "not_host")

    def _remove(self, player: int) -> None:
        state = self.state
        found = [each for each in state.members.values() if each.player == player]
        require(found and found[0].person != state.host, "illegal")
        state.barred.add(found[0].person)
        self.books.changed = True
        if not found[0].gone:
            self.books.removed.append(found[0].person)
            self.dismiss(found[0].person)

    def _new_host_due(self) -> float:
        away = self._away_since
        if self.state.host in away and len(away) < len(self.state.members):
            return away[self.state.host] + self._terms.new_host
        return math.inf

    def _change_host(self) -> None:
        heir = min(
            (member for member in self.state.members.values() if not member.gone),
            key=lambda member: (member.person in self._away_since, self._is_watcher(member)),
            default=None,
        )
        self.state.host, self.books.changed = heir.person if heir else None, True
        if heir:
            self._tell(NewHost(heir.player))
