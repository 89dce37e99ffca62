"""A match played alone: its referee, the person's seat at it, and its file."""

from __future__ import annotations

from collections.abc import Callable
from datetime import date
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from remake.ai import LEVELS
from remake.ai.players import daily_player, opponent
from remake.app.ayafuda.same_deals import ListedDeals, listed, to_list
from remake.ayafuda import Deal, End, Match, Round, Start
from remake.ayafuda.events import SEATS, MatchEvent, Turn
from remake.referee.ayafuda.commands import AskHint, Begin
from remake.referee.ayafuda.referee import MatchReferee, Occupant, Pace
from remake.referee.ayafuda.view import MatchView
from remake.referee.messages import Message
from remake.referee.seat import LocalSeat, ManualClock
from remake.scenes.services import Services
from remake.storage.daily_results import day_of
from remake.storage.files import printable
from remake.storage.recorder import Recorder, heading
from remake.storage.records import Record, RecordError, read_record

YOU, OPPONENTS = "You", ("Matsu", "Ume", "Take")
SORTED_MATCHES = 8  # how many remember that their hand was sorted


def daily_seed(day: date) -> str:
    """No `--seed` gives it, so the deals cannot be seen ahead that way."""
    return f"daily-{day}"


class _OwnSeat(LocalSeat[MatchView]):
    hinted: Callable[[], None]

    def send(self, command: Message) -> None:
        if isinstance(command, AskHint):
            self.hinted()
        super().send(command)


class OwnMatch:
    def __init__(
        self, services: Services, record: Record, recorder: Recorder, seed: object
    ) -> None:
        assert isinstance(record.start, Start)
        self.record, self._services, self._recorder = record, services, recorder
        self._seed = seed
        services.library.mark_if_helped(record, recorder)
        services.days.attend(record)
        occupants, levels = [], _levels(services, record.start)
        for seat, (name, level) in enumerate(zip(record.start.players, levels, strict=True)):
            if seat == record.you:
                occupants.append(Occupant(name))
            elif day_of(record):
                occupants.append(Occupant(name, daily_player(name)))
            else:
                occupants.append(Occupant(name, opponent(level, name, f"{seed}/seat/{seat}")))
        clock, self._sorted_in = ManualClock(), 0
        self._last_choice: tuple[int, int | None] = 0, None  # for so many events
        self.referee = MatchReferee(
            occupants,
            ListedDeals(seed, record.start),
            clock,
            self._pace,
            self._add,
            record.events,
            record.start.laps,
        )
        self.introduce()
        self.seat = _OwnSeat(self.referee, record.you, clock)
        self.seat.hinted = lambda: services.library.note_hint(record)
        if not record.events:
            self.seat.send(Begin())

    @staticmethod
    def new(services: Services, seed: int) -> OwnMatch:
        return OwnMatch._dealt_afresh(services, 0, seed, laps=services.settings.laps)

    @staticmethod
    def daily(services: Services, day: date, again: str | None = None) -> OwnMatch:
        """`again` names the record of the first try, if this is a later one."""
        levels = ["person", *["expert"] * len(OPPONENTS)]
        origin = again and {"from": again, "events": 0}
        facts = {"laps": 1, "levels": levels, "daily": str(day), "branched": origin}
        return OwnMatch._dealt_afresh(services, 0, daily_seed(day), **facts)

    @staticmethod
    def same_deals(services: Services, source: Record, spare_seed: int) -> OwnMatch:
        """From the same seat, against the same level. Its cards are known, so it never counts."""
        old, seed = source.start, _seed_of(source, spare_seed)
        assert isinstance(old, Start)
        levels = _levels(services, old)
        levels[source.you] = "person"
        origin = {"from": printable(source.path.name), "events": 0} | to_list(source, seed)
        facts = {"laps": old.laps, "levels": levels, "daily": old.daily, "branched": origin}
        return OwnMatch._dealt_afresh(services, source.you, seed, **facts)

    @staticmethod
    def _dealt_afresh(services: Services, you: int, seed: object, **facts: Any) -> OwnMatch:
        around = services.settings.name or YOU, *OPPONENTS
        names = tuple(around[(seat - you) % SEATS] for seat in range(SEATS))
        start = replace(_start(services, names, you, seed), **facts)
        return OwnMatch._in_a_new_file(services, Record(Path(), start, Match(start.laps)))

    @staticmethod
    def resume(services: Services, path: Path, spare_seed: int) -> OwnMatch:
        """Go on in the same file, or in a copy if it cannot be written. Raises `RecordError`."""
        try:
            recorder, record = Recorder.reopen(path, services.complain)
            writable = True
        except OSError:
            recorder, record = Recorder(path, services.complain), read_record(path)
            writable = False
        if not isinstance(record.game, Match):
            recorder.close()
            raise RecordError(path, 1, f"a record of {record.start.game} cannot be resumed")
        if not writable and not record.game.finished:
            recorder = Recorder.copy(services.library.folder("ayafuda"), record, services.complain)
            if recorder.up_to_date:  # if not, the recorder has had its say
                services.notify("notice.copied", name=recorder.path.name)
        return OwnMatch(services, record, recorder, _seed_of(record, spare_seed))

    @staticmethod
    def branch(
        services: Services, source: Record, seat: int, position: int, spare_seed: int
    ) -> OwnMatch:
        """Go on from a moment of a record, in a new one. In another seat, the two change places."""
        services.library.note_look(source)  # playing on turns its hands up
        names = list(source.start.players)
        names[seat], names[source.you] = names[source.you], names[seat]
        start = _start(services, tuple(names), seat, _seed_of(source, spare_seed))
        origin = {"from": printable(source.path.name), "events": position}
        branch = source.branch(replace(start, branched=origin), position)
        return OwnMatch._in_a_new_file(services, branch)

    @staticmethod
    def _in_a_new_file(services: Services, record: Record) -> OwnMatch:
        recorder = Recorder.copy(services.library.folder("ayafuda"), record, services.complain)
        return OwnMatch(services, record, recorder, record.start.seed)

    @property
    def last_choice(self) -> int | None:
        """How many events came before the person's last real choice in the round being played."""
        events = self.record.events
        if self._last_choice[0] != len(events):
            playing = self.referee.match.in_play
            self._last_choice = len(events), _last_choice(self.record) if playing else None
        return self._last_choice[1]

    def taken_back(self) -> OwnMatch:
        """The same match before that choice, in a new record. This one stays as it is."""
        services, source, position = self._services, self.record, self.last_choice
        assert position is not None and isinstance(source.start, Start)
        services.library.mark_if_helped(source, self._recorder)
        origin = {"from": printable(source.path.name), "events": position, "take_back": True}
        fresh = heading(self._seed) | {"branched": origin | listed(source.start)}
        branch = source.branch(replace(source.start, **fresh), position)
        branch.helped.add("take_back")
        services.library.note_taken_back(source)
        match = OwnMatch._in_a_new_file(services, branch)
        services.days.follow(source, branch)
        return match

    def introduce(self) -> None:
        """Give the person's seat the nickname and the portrait that are set now."""
        settings, you = self._services.settings, self.record.you
        name = settings.name or self.record.start.players[you]
        self.referee.introduce(you, name, settings.portrait)

    @property
    def was_sorted(self) -> bool:
        """Whether the hand of this round had been sorted when the match was left."""
        return self._round_name() in self._services.settings.sorted_rounds

    def note_sorted(self, round: int) -> None:
        """A record says nothing of the hand's order, so the settings remember it."""
        if self._sorted_in != round == self.record.game.rounds:
            self._sorted_in = round
            match, before = self.record.identity, self._services.settings.sorted_rounds
            others = [name for name in before if not name.startswith(match)]
            self._services.choose(sorted_rounds=(self._round_name(), *others)[:SORTED_MATCHES])

    def _round_name(self) -> str:
        return f"{self.record.identity}/{self.record.game.rounds}"

    def close(self) -> None:
        self._recorder.close()
        self._services.days.catch_up()

    def _pace(self) -> Pace:
        return Pace(self._services.machine.pause, self._services.machine.allowance)

    def _add(self, event: MatchEvent) -> None:
        self._services.library.mark_if_helped(self.record, self._recorder)
        self.record.add(event)
        self._recorder.append(event)
        self.record.path = self._recorder.path
        if isinstance(event, End):
            self._services.days.settle(self.record)


def _start(services: Services, names: tuple[str, ...], you: int, seed: object) -> Start:
    levels = ["person" if seat == you else services.level for seat in range(SEATS)]
    return Start(game="ayafuda", players=names, levels=levels, you=you or None, **heading(seed))


def _levels(services: Services, start: Start) -> list[str]:
    """For a computer player in each seat."""
    given = start.levels if isinstance(start.levels, list) else []
    levels = [*map(str, given), *[""] * SEATS][:SEATS]
    return [level if level in LEVELS else services.level for level in levels]


def _seed_of(record: Record, spare: int) -> int | str:
    return record.start.seed if isinstance(record.start.seed, int | str) else spare


def _last_choice(record: Record) -> int | None:
    events, found = record.events, None
    dealt = next(place for place in reversed(range(len(events))) if isinstance(events[place], Deal))
    round = Round(events[dealt])
    for position, event in enumerate(events[dealt + 1 :], dealt + 1):
        assert isinstance(event, Turn)
        if event.seat == record.you and len(round.legal_moves()) > 1:
            found = position
        round.push(event)
    return found
