"""A match played alone: its referee, the person's seat at it, and its file."""

from __future__ import annotations

from pathlib import Path

from msgspec.structs import replace

from remake.ai import LEVELS
from remake.ai.players import opponent
from remake.ayafuda import Match, Shuffler, Start
from remake.ayafuda.events import SEATS, MatchEvent
from remake.referee.ayafuda.commands import Begin
from remake.referee.ayafuda.referee import MatchReferee, Occupant, Pace
from remake.referee.seat import Hourglass, LocalSeat
from remake.scenes.services import Services
from remake.storage.files import printable
from remake.storage.recorder import Recorder, heading
from remake.storage.records import Record, RecordError, read_record

YOU, OPPONENTS = "You", ("Matsu", "Ume", "Take")


class OwnMatch:
    def __init__(
        self, services: Services, record: Record, recorder: Recorder, seed: object
    ) -> None:
        assert isinstance(record.start, Start)
        self.record, self._services, self._recorder = record, services, recorder
        services.library.mark_if_looked(record, recorder)
        levels = record.start.levels if isinstance(record.start.levels, list) else []
        occupants = []
        for seat, name in enumerate(record.start.players):
            level = str(levels[seat]) if seat < len(levels) else ""
            level = level if level in LEVELS else services.level
            computer = None if seat == record.you else opponent(level, name, f"{seed}/seat/{seat}")
            occupants.append(Occupant(name, computer))
        clock, self._sorted_in = Hourglass(), 0
        self.referee = MatchReferee(
            occupants,
            Shuffler(seed),
            clock,
            self._pace,
            self._add,
            record.events,
            record.start.laps,
        )
        self.introduce()
        self.seat = LocalSeat(self.referee, record.you, clock)
        if not record.events:
            self.seat.send(Begin())

    @staticmethod
    def new(services: Services, seed: int) -> OwnMatch:
        start = _start(services, (services.settings.name or YOU, *OPPONENTS), 0, seed)
        return OwnMatch._in_a_new_file(services, Record(Path(), start, Match()))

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

    def introduce(self) -> None:
        """Give the person's seat the nickname and the portrait that are set now."""
        settings, you = self._services.settings, self.record.you
        name = settings.name or self.record.start.players[you]
        self.referee.introduce(you, name, settings.portrait)

    @property
    def was_sorted(self) -> bool:
        """Whether the hand of this round had been sorted when the match was left."""
        return self._services.settings.sorted_round == self._round_name()

    def note_sorted(self, round: int) -> None:
        """A record says nothing of the hand's order, so the settings remember it."""
        if self._sorted_in != round == self.record.game.rounds:
            self._sorted_in = round
            self._services.choose(sorted_round=self._round_name())

    def _round_name(self) -> str:
        return f"{self.record.identity}/{self.record.game.rounds}"

    def close(self) -> None:
        self._recorder.close()

    def _pace(self) -> Pace:
        return Pace(self._services.machine.pause, self._services.machine.allowance)

    def _add(self, event: MatchEvent) -> None:
        self._services.library.mark_if_looked(self.record, self._recorder)
        self.record.add(event)
        self._recorder.append(event)
        self.record.path = self._recorder.path


def _start(services: Services, names: tuple[str, ...], you: int, seed: int) -> Start:
    levels = ["person" if seat == you else services.level for seat in range(SEATS)]
    return Start(game="ayafuda", players=names, levels=levels, you=you or None, **heading(seed))


def _seed_of(record: Record, spare: int) -> int:
    return record.start.seed if isinstance(record.start.seed, int) else spare
