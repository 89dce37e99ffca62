"""Who sits where at a shared match, who watches, and who takes a seat that can be had."""

from abc import ABC
from collections.abc import Iterable, Iterator
from itertools import count

from msgspec import field

from remake.ayafuda.events import SEATS
from remake.ayafuda.rulings import LAPS
from remake.referee.messages import Participant
from remake.referee.pending_writes import Guest
from remake.referee.shared_table import Company, Member, SharedTable, name_key

COMPUTER_NAMES = ("Matsu", "Ume", "Take", "Kiku")


class MatchState(Company, kw_only=True, tag_field="game", tag="ayafuda"):
    """`part` is the match's number, and 0 while people gather."""

    level: str = "expert"
    laps: int = LAPS
    turn_seconds: int | float = 45
    computers: dict[int, str] = field(default_factory=dict)  # their names, by seat
    sitters: dict[int, int] = field(default_factory=dict)  # each person's last in this match
    next_watcher: int = SEATS


class Seating(SharedTable[MatchState], ABC):
    _attended: set[int]  # those who have not been away for the whole round

    def _is_watcher(self, member: Member) -> bool:
        return member.player >= SEATS

    def _sitter(self, seat: int) -> Member | None:
        return next((each for each in self.state.members.values() if each.player == seat), None)

    def _empty_seats(self) -> list[int]:
        return [s for s in range(SEATS) if s not in self.state.computers and not self._sitter(s)]

    def _place(self, guest: Guest) -> Member:
        empty = self._empty_seats()
        player = empty[0] if empty else self._watcher_number()
        return Member(guest.person, player, guest.name, guest.portrait)

    def _watcher_number(self) -> int:
        self.state.next_watcher += 1
        return self.state.next_watcher - 1

    def _computer_names(self) -> Iterable[str]:
        return self.state.computers.values()

    def _seat_watchers(self) -> list[int]:
        """In the order of their waiting, for as long as seats can be had. Gives those seats."""
        members, away, taken = self.state.members, self._away_since, []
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
        for watcher, seat in zip(
            (w for w in watchers if w.person not in away), seats, strict=False
        ):
            self._clear(seat)
            watcher.player, self.books.changed = seat, True
            taken.append(seat)
        return taken

    def _clear(self, seat: int) -> None:
        """Whoever loses their seat watches, at the end of the line."""
        self.state.computers.pop(seat, None)
        if sitter := self._sitter(seat):
            if sitter.gone:
                self._forget(sitter)
            else:
                sitter.player = self._watcher_number()
                self.state.members[sitter.person] = self.state.members.pop(sitter.person)

    def _seat_computers(self) -> list[int]:
        """In the empty seats, which it gives."""
        empty, taken = self._empty_seats(), self._name_keys()
        names = (name for name in _computer_names() if name_key(name) not in taken)
        self.state.computers |= dict(zip(empty, names, strict=False))
        self.books.changed |= bool(empty)
        return empty

    def _roll(self, ready: set[int]) -> tuple[tuple[Participant, ...], tuple[Participant, ...]]:
        """The players, and the watchers."""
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
            )
            for person, each in self.state.members.items()
        )
        everyone.sort(key=lambda each: each.player)
        seated = sum(each.player < SEATS for each in everyone)
        return tuple(everyone[:seated]), tuple(everyone[seated:])


def _computer_names() -> Iterator[str]:
    yield from COMPUTER_NAMES
    for number in count(2):
        yield from (f"{name} {number}" for name in COMPUTER_NAMES)
