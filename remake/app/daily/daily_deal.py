"""Today's Deal: one lap that is the same for everybody."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, suppress
from datetime import date
from functools import partial
from pathlib import Path
from typing import Protocol

from remake.ai import play_match
from remake.ai.players import daily_player
from remake.app.ayafuda.match import OPPONENTS, OwnMatch, daily_seed
from remake.app.coach.coach import Coaching, Scenes
from remake.app.coach.reviews import read_match
from remake.ayafuda import End
from remake.scenes.ayafuda.table import MatchTable
from remake.scenes.daily.daily_window import DailyWindow
from remake.storage.daily_results import FirstTry, today
from remake.storage.records import Record, RecordError, read_record


class Tables(Scenes, Protocol):
    """What a day's deal needs of the navigator."""

    own_match: OwnMatch | None
    table: MatchTable | None

    @property
    def coaching(self) -> Coaching: ...

    def sit_down(self, match: OwnMatch) -> None: ...

    def resume(self, path: Path) -> Record: ...

    def asking(self, go: Callable[[], object], button: str, match_waits: bool) -> None: ...

    def alerting(self) -> AbstractContextManager[None]: ...


class Daily:
    def __init__(self, app: Tables) -> None:
        self.today = today
        self._app, self._services, self._days = app, app.services, app.services.days

    def begin(self, day: date | None = None) -> None:
        """From the command line: straight to the cards, or to the result if there is one."""
        day = day or self.today()
        first = self._days.get(day)
        if first and first.total is not None:
            try:
                record = read_record(self._path(first))
                self._app.replay(record, len(record.events))
            except RecordError:
                self._app.show_title()
            self.show(day)
        else:
            self.play(day)

    def show(self, day: date | None = None) -> None:
        now = self.today()
        calls = self._complete, self._ask_to_play, self._review
        self._services.open(DailyWindow(self._services, day or now, now, *calls))

    def play(self, day: date) -> None:
        """The first try, from where it was left; or after it, another that does not count.

        Raises `RecordError`.
        """
        app, services, first = self._app, self._services, self._days.get(day)
        if first and first.total is not None:
            app.sit_down(OwnMatch.daily(services, day, again=first.record))
            assert app.table
            app.table.pass_note(services.words("daily.practice"))
        elif first and self._still_there(first):
            self._days.settle(app.resume(self._path(first)))
        else:
            match = OwnMatch.daily(services, day)
            if first:  # its record is lost, but its cards were seen
                services.library.note_look(match.record)
            self._days.begin(day, match.record)
            app.sit_down(match)

    def _ask_to_play(self, day: date) -> None:
        first = self._days.get(day)
        waits = bool(first and first.total is None and self._is_live(first))
        button = "button.go_on" if first and first.total is None else "daily.play"
        self._app.asking(partial(self.play, day), button, match_waits=waits)

    def _review(self, day: date) -> None:
        if first := self._days.get(day):
            with self._app.alerting():
                live = self._app.own_match if self._is_live(first) else None
                record = live.record if live else read_record(self._path(first))
                self._app.coaching.review(record, record.you)

    def _complete(self, day: date) -> Iterator[float | None]:
        """What a finished try still lacks: the expert's total, and the grade."""
        days, first = self._days, self._days.get(day)
        if first is None or first.total is None:
            return
        if first.expert is None:
            players = [daily_player(name) for name in ("", *OPPONENTS)]
            for event in play_match(players, daily_seed(day), laps=1):
                if isinstance(event, End):
                    days.amend(day, expert=event.totals[0])
                yield None
        if first.loss_per_round is None:
            record = yield from read_match(self._path(first))
            if record and record.identity == first.identity:
                study = self._app.coaching.studies.of(record, record.you)
                for _ in study.run():
                    yield study.review.progress
                days.amend(day, loss_per_round=study.review.loss_per_round)

    def _is_live(self, first: FirstTry) -> bool:
        live = self._app.own_match
        return bool(live and live.record.path.name == first.record)

    def _still_there(self, first: FirstTry) -> bool:
        with suppress(RecordError):
            return self._is_live(first) or read_record(self._path(first)).identity == first.identity
        return False

    def _path(self, first: FirstTry) -> Path:
        return (self._services.library.folder("ayafuda") / Path(first.record).name).absolute()
