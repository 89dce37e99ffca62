"""`DailyDeal` starts or resumes a day's deal, and works out what its result window shows."""

from collections.abc import Callable, Iterator
from datetime import date, tzinfo
from functools import partial
from pathlib import Path

from remake.ai import play_match
from remake.ai.players import daily_player
from remake.app.ayafuda.match import OwnMatch
from remake.app.ayafuda.new_records import OPPONENTS, daily_deal, daily_seed
from remake.app.coach.coach import Coach
from remake.app.coach.reviews import read_match
from remake.app.live_game import Layer
from remake.app.navigator import Navigator
from remake.ayafuda import End
from remake.storage import Record, read_record
from remake.storage.daily_results import FirstTry, today


class DailyDeal:
    def __init__(
        self,
        navigator: Navigator,
        coach: Coach,
        begin: Callable[[Record], OwnMatch],
        resume: Callable[[Path], Record],
        replay: Callable[[Record, int], object],
        welcome_then: Callable[[Callable[[], None]], None],
    ) -> None:
        self.today = today
        self.zone: tzinfo | None = None  # None is the machine's own time zone
        self._navigator, self._services, self._coach = navigator, navigator.services, coach
        self._begin, self._resume, self._replay = begin, resume, replay
        self._welcome_then = welcome_then
        self._results = navigator.services.daily_results

    def open(self, day: date | None = None) -> None:
        """Start or resume a day's match, or show its replay and result if it is finished."""
        day = day or self.today()
        first = self._first_try(day)
        if first and first.total is not None:
            if path := self._results.record_of(first):
                with self._navigator.reporting_errors():
                    record = read_record(path)
                    self._replay(record, len(record.events))
            self.show(day)
        else:
            self.play(day)

    def show(self, day: date | None = None) -> None:
        # Imported here, so that a browser downloads the window only when it is needed.
        from remake.scenes.daily.daily_window import DailyWindow, DayActions

        actions = DayActions(self._complete_result, self._ask_to_play, self._review, self._path)
        self._services.open(DailyWindow(self._services, day, self.today, self.zone, actions))

    def play(self, day: date) -> None:
        """Begin or resume a day's first try, which is scored. After that, begin a practice."""
        services, first = self._services, self._first_try(day)
        if first and first.total is not None:
            match = self._begin(daily_deal(services, day, first.record))
            match.scene.show_note(services.words("daily.practice"))
        elif first and (path := self._path(first)):
            self._resume(path)
        else:
            record = self._begin(daily_deal(services, day)).record
            if first:  # the first try's record is lost, but the person has seen its cards
                services.library.note_cards_seen(record)

    def _ask_to_play(self, day: date) -> None:
        first = self._results.get(day)
        unfinished = first if first and first.total is None else None
        layer = Layer.PLACE if unfinished and self._open_record(unfinished) else Layer.MATCH
        button = "button.go_on" if unfinished else "button.leave"
        self._welcome_then(
            partial(self._navigator.ask_then, partial(self.play, day), layer, button)
        )

    def _review(self, day: date) -> None:
        if (first := self._results.get(day)) and (path := self._path(first)):
            with self._navigator.reporting_errors():
                record = self._open_record(first) or read_record(path)
                self._coach.review(record, record.you)

    def _complete_result(self, day: date) -> Iterator[float | None]:
        """Store the grade of a day's match and an expert's score on its cards. Yield progress."""
        results, first = self._results, self._results.get(day)
        if first is None or first.total is None:
            return
        if first.expert is None:
            players = [daily_player(name) for name in ("", *OPPONENTS)]
            for event in play_match(players, daily_seed(day), laps=1):
                if isinstance(event, End):
                    results.update(day, expert=event.totals[0])
                yield None
        path = results.record_of(first) if None in (first.loss_per_round, first.play) else None
        if path and (record := (yield from read_match(path))):
            job = self._coach.reviews.job_for(record, record.you)
            for _ in job.run():
                yield job.review.progress
            if first.loss_per_round is None:  # a result from an old release has this, but no `play`
                results.update(day, loss_per_round=job.review.loss_per_round)
            results.update(day, play=job.review.play)

    def _open_record(self, first: FirstTry) -> Record | None:
        """Return the record of a day's first try if that match is open now, or else None."""
        match = self._navigator.find(OwnMatch)
        return match.record if match and match.record.identity == first.identity else None

    def _path(self, first: FirstTry) -> Path | None:
        record = self._open_record(first)  # it may have no file, if the disk is full
        return record.path if record else self._results.record_of(first)

    def _first_try(self, day: date) -> FirstTry | None:
        self._services.library.scan()
        return self._results.get(day)
