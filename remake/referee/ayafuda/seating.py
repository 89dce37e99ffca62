"""Decides who sits where at a shared match, who watches, and who gets a seat that comes free."""

from abc import ABC
from collections.abc import Iterable, Iterator
from itertools import count

from msgspec import field

from remake.ayafuda.events import SEATS
from remake.ayafuda.rulings import LAPS
from remake.referee.ayafuda.view import MatchView
from remake.referee.messages import Participant
from remake.referee.shared_table import Member, Membership, Newcomer, SharedTable

COMPUTER_NAMES = ("Matsu", "Ume", "Take", "Kiku")


class MatchState(Membership, kw_only=True, tag_field="game", tag="ayafuda"):
    """A shared Ayafuda table's stored state.

    `part` is the match's number, and is 0 in the lobby.
    """

    level: str = "expert"
    laps: int = LAPS
    turn_seconds: int | float = 45
    computers: dict[int, str] = field(default_factory=dict)  # their names, by seat
    sitters: dict[int, int] = field(default_factory=dict)  # each person's last seat in this match
    absent: set[int] = field(default_factory=set)  # the people who have been away all match
    next_watcher: int = SEATS


class Seating(SharedTable[MatchState, MatchView], ABC):
    """The base class of `SharedMatch`, which assigns seats to people and computer players."""

    _attended: set[int]  # the people who have been present at some time in this round

    def _is_watcher(self, member: Member) -> bool:
        return member.player >= SEATS

    def _member_at(self, seat: int) -> Member | None:
        for member in self.state.members.values():
            if member.player == seat:
                return member
        return None

    def _empty_seats(self) -> list[int]:
        return [s for s in range(SEATS) if s not in self.state.computers and not self._member_at(s)]

    def _add_member(self, newcomer: Newcomer) -> Member:
        empty = self._empty_seats()
        player = empty[0] if empty else self._new_watcher_number()
        return Member(newcomer.person, player, newcomer.name, newcomer.portrait)

    def _new_watcher_number(self) -> int:
        self.state.next_watcher += 1
        return self.state.next_watcher - 1

    def _computer_names(self) -> Iterable[str]:
        return self.state.computers.values()

    def _seat_watchers(self) -> list[int]:
        """Give the available seats to the longest-waiting watchers, and return those seats."""
        members, taken = self.state.members, []
        sitters = [each for each in members.values() if not self._is_watcher(each)]
        seats = [
            *self._empty_seats(),
            *sorted(self.state.computers),
            *(each.player for each in sitters if each.gone),
        ]
        if self.state.part:
            missed = (each for each in sitters if each.person not in self._attended)
            seats += [each.player for each in missed if not each.gone]
        watchers = [each for each in members.values() if self._is_watcher(each)]
        waiting = [each for each in watchers if each.person not in self._away_since]
        for watcher, seat in zip(waiting, seats, strict=False):
            self._vacate(seat)
            watcher.player = seat
            self.pending.state_changed = True
            taken.append(seat)
        return taken

    def _vacate(self, seat: int) -> None:
        """Empty a seat, and send the person who had it to the end of the watchers' queue."""
        self.state.computers.pop(seat, None)
        if sitter := self._member_at(seat):
            if sitter.gone:
                self._forget(sitter)
            else:
                sitter.player = self._new_watcher_number()
                self.state.members[sitter.person] = self.state.members.pop(sitter.person)

    def _seat_computers(self) -> list[int]:
        """Fill the empty seats with computer players, and return those seats."""
        empty = self._empty_seats()
        names = (name for name in _endless_computer_names() if not self._holder_of(name))
        self.state.computers |= dict(zip(empty, names, strict=False))
        if empty:
            self.pending.state_changed = True
        return empty

    def _participants(
        self, ready: set[int]
    ) -> tuple[tuple[Participant, ...], tuple[Participant, ...]]:
        """Return the players and the watchers, as a view lists them."""
        everyone = [
            Participant(player=seat, name=name, computer=True)
            for seat, name in self.state.computers.items()
        ]
        everyone += (
            Participant(
                player=each.player,
                name=each.name,
                computer=each.gone,
                away=person in self._away_since,
                ready=each.player in ready,
                portrait=each.portrait,
                person=person,
            )
            for person, each in self.state.members.items()
        )
        everyone.sort(key=lambda each: each.player)
        players = tuple(each for each in everyone if each.player < SEATS)
        return players, tuple(everyone[len(players) :])


def _endless_computer_names() -> Iterator[str]:
    yield from COMPUTER_NAMES
    for number in count(2):
        yield from (f"{name} {number}" for name in COMPUTER_NAMES)
