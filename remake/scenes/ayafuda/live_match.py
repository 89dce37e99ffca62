"""A match in progress: its rules, its luck, its players and its file, with nothing on screen."""

from __future__ import annotations

from pathlib import Path

from msgspec.structs import replace

from remake.ai import LEVELS, Player, player
from remake.ayafuda import Match, Move, Shuffler, Start
from remake.ayafuda.events import SEATS, MatchEvent
from remake.scenes.ayafuda.layout import PERSON
from remake.scenes.services import Services
from remake.storage.files import printable
from remake.storage.recorder import Recorder, heading
from remake.storage.records import Record, RecordError, read_record

NAMES = ("You", "Matsu", "Ume", "Take")


class LiveMatch:
    def __init__(
        self, services: Services, record: Record, recorder: Recorder, seed: object
    ) -> None:
        assert isinstance(record.game, Match) and isinstance(record.start, Start)
        self.record, self.match, self.names = record, record.game, record.start.players
        self._recorder = recorder
        self._shuffler = Shuffler(seed)
        recorded = record.start.levels if isinstance(record.start.levels, list) else []
        self.players: dict[int, Player] = {}
        for seat in range(PERSON + 1, SEATS):
            level = str(recorded[seat]) if seat < len(recorded) else ""
            level = level if level in LEVELS else chosen_level(services)
            self.players[seat] = player(level, f"{seed}/seat/{seat}")

    @staticmethod
    def new(services: Services, seed: int) -> LiveMatch:
        return LiveMatch._create(services, _start(services, NAMES, seed), [])

    @staticmethod
    def resume(services: Services, path: Path, spare_seed: int) -> LiveMatch:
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
            folder = services.library.folder("ayafuda")
            recorder = Recorder.create(folder, [record.start, *record.events], services.complain)
            record.path = recorder.path
            if recorder.up_to_date:  # if not, the recorder has had its say
                services.notify("notice.copied", name=recorder.path.name)
        return LiveMatch(services, record, recorder, _seed_of(record, spare_seed))

    @staticmethod
    def branch(services: Services, source: Record, position: int, spare_seed: int) -> LiveMatch:
        """Go on from a moment of a record, in a new one."""
        start = _start(services, source.start.players, _seed_of(source, spare_seed))
        origin = {"from": printable(source.path.name), "events": position}
        return LiveMatch._create(
            services, replace(start, branched=origin), source.events[:position]
        )

    @staticmethod
    def _create(services: Services, start: Start, events: list[MatchEvent]) -> LiveMatch:
        recorder = Recorder.create(
            services.library.folder("ayafuda"), [start, *events], services.complain
        )
        record = Record(recorder.path, start, Match())
        for event in events:
            record.add(event)
        return LiveMatch(services, record, recorder, start.seed)

    def make(self, move: Move) -> MatchEvent:
        assert self.match.round
        return self._add(self._shuffler.event(self.match.round, self.match.rounds, move))

    def advance(self) -> MatchEvent:
        """Deal, score or end: whichever is due."""
        event = self._shuffler.due(self.match)
        assert event
        return self._add(event)

    def _add(self, event: MatchEvent) -> MatchEvent:
        self.record.add(event)
        self._recorder.append(event)
        return event

    def close(self) -> None:
        self._recorder.close()


def chosen_level(services: Services) -> str:
    return services.settings.opponents if services.settings.opponents in LEVELS else "expert"


def _start(services: Services, names: tuple[str, ...], seed: int) -> Start:
    levels = ["person", *[chosen_level(services)] * (SEATS - 1)]
    return Start(game="ayafuda", players=names, levels=levels, **heading(seed))


def _seed_of(record: Record, spare: int) -> int:
    return record.start.seed if isinstance(record.start.seed, int) else spare
