"""`Coach` opens the review, the statistics and the drills, and rates moves during a match.

Each window is imported where it is opened, so that a browser downloads it only when needed.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from remake.ai.budget import Task
from remake.ai.coach.review import Rating
from remake.app.coach.reviews import Reviews
from remake.app.live_game import Layer, Practice
from remake.app.navigator import Navigator
from remake.scenes.ayafuda.replay import players_at
from remake.scenes.ayafuda.scene import MatchScene
from remake.storage import Record
from remake.storage.files import finish
from remake.storage.records import seat_names
from remake.toolbox.windows import Choice

if TYPE_CHECKING:
    from remake.app.coach.drills import Drills
    from remake.scenes.coach.puzzle import Verdict
    from remake.scenes.coach.review_window import ReviewWindow

EVENTS_AT_A_TIME = 16  # rating ahead replays the whole match, so it waits for this many new events


class Coach:
    def __init__(
        self,
        navigator: Navigator,
        replay: Callable[[Record, int, int, Callable[[], None]], object],
        play_from: Callable[[Record, int, int], None],
    ) -> None:
        """Set up the coach. `replay` and `play_from` open a record to watch or to play on."""
        self.reviews = Reviews(navigator.services)
        self.ahead = _RatingAhead(navigator, self.reviews)
        self._navigator, self._services = navigator, navigator.services
        self._replay, self._play_from = replay, play_from
        self._last_reviewed: tuple[Record, ReviewWindow] | None = None

    def review(self, record: Record, seat: int) -> None:
        """Open the review of a seat's moves. Opening the same review again reuses its window."""
        from remake.scenes.coach.review_window import MistakeActions, ReviewWindow

        window = self._window_of(record, seat)
        if window is None:
            job = self.reviews.job_for(record, seat)
            back = partial(self._back_to_review, record, seat)
            actions = MistakeActions(
                show=lambda mistake: self._replay(record, mistake.position, seat, back),
                play_from=lambda mistake: self._play_from(record, seat, mistake.position),
                try_again=partial(self.try_again, record),
            )
            settings = self._services.settings
            # Seats can change hands, so the chart uses the names from when the person last sat.
            rated = set(range(len(record.events))) - record.unrated(seat, settings.name)
            names = seat_names(record, max(rated, default=None))
            players = partial(players_at, record, settings)
            window = ReviewWindow(job.review, job.run(), names, players, self._numerals, actions)
            self._last_reviewed = record, window
        self._services.open(window)

    def _back_to_review(self, record: Record, seat: int) -> None:
        self._navigator.go_back()
        self.review(record, seat)

    def ratings(self, record: Record, seat: int) -> list[Rating]:
        """Return the ratings of a seat's moves so far, or none if its review was never opened."""
        window = self._window_of(record, seat)
        return window.review.ratings if window else []

    def statistics(self) -> None:
        from remake.scenes.statistics.statistics_window import StatisticsWindow

        services = self._services
        services.open(StatisticsWindow(services.library, self.reviews, services.settings.laps))

    def try_again(self, record: Record, mistake: Rating) -> None:
        """Set up the position of a mistake from the review, for the person to choose again."""
        from remake.app.coach.drills import puzzle_of
        from remake.scenes.coach.puzzle import PuzzleScene

        seat, services = mistake.view.seat, self._services
        back_to_review = partial(self._back_to_review, record, seat)

        def next_mistake(window: ReviewWindow) -> None:
            window.turn(1)
            assert window.mistake
            self.try_again(record, window.mistake)

        def add_buttons(verdict: Verdict) -> None:
            window = self._window_of(record, seat)
            choices: list[Choice] = [("puzzle.to_review", back_to_review)]
            if verdict.answer.is_mistake:
                choices.append(("review.try_again", partial(self.try_again, record, mistake)))
            elif window and mistake in window.mistakes[:-1]:
                choices.append(("review.later", partial(next_mistake, window)))
            verdict.offer(services.words, *choices)

        puzzle = puzzle_of(services, record, mistake)
        scene = PuzzleScene(services, puzzle, "puzzle.again", add_buttons, back_to_review)
        self._navigator.play(Practice(scene, back_to_review))

    def drills(self) -> None:
        from remake.app.coach.drills import Drills
        from remake.scenes.coach.drills_window import DrillsWindow

        drills = Drills(self._services, self.reviews)
        begin = partial(self._next_drill, drills)
        self._services.open(DrillsWindow(drills.gather(), drills.supply, begin))

    def _next_drill(self, drills: Drills) -> None:
        from remake.scenes.coach.puzzle import PuzzleScene

        services, leave = self._services, self._navigator.go_back
        place, puzzle = drills.take()

        def add_buttons(verdict: Verdict) -> None:
            drills.note_answer(place, right=not verdict.answer.is_mistake)
            verdict.remark = services.words("drills.so_far", right=drills.right, of=drills.asked)
            verdict.work = drills.set_up_next()
            verdict.offer(services.words, ("review.done", leave), ("drills.next", go_on))

        def go_on() -> None:
            finish(drills.set_up_next())  # usually done already, while the result was shown
            if drills.next:
                self._next_drill(drills)
            else:
                leave()

        scene = PuzzleScene(services, puzzle, "puzzle.drill", add_buttons, leave)
        self._navigator.play(Practice(scene))

    def _numerals(self) -> bool:
        return self._services.behaviour.corner_marks

    def _window_of(self, record: Record, seat: int) -> ReviewWindow | None:
        reviewed, window = self._last_reviewed or (None, None)
        return window if window and reviewed is record and window.review.seat == seat else None


class _RatingAhead:
    """Rates the person's moves while they play, so that the review is ready sooner."""

    def __init__(self, navigator: Navigator, reviews: Reviews) -> None:
        self._navigator, self._reviews = navigator, reviews
        self._task: Task[None] = Task(iter(()))
        self._subject: object = None  # (record's path, finished) when the task began
        self._events = 0

    def tasks(self) -> list[Task[None]]:
        """Return the task of rating the current match's moves, unless its cards are moving."""
        match = self._navigator.current
        at_rest = isinstance(match.scene, MatchScene) and match.scene.animation.at_rest
        if match.layer is not Layer.MATCH or not at_rest:
            return []
        record = match.recorded_moment().record
        now = record.path, record.game.finished
        grown = len(record.events) >= self._events + EVENTS_AT_A_TIME
        if now != self._subject or (grown and self._task.done):
            self._subject, self._events = now, len(record.events)
            # Only a finished match gets a report. Either way, no move is rated twice.
            review_of = self._reviews.job_for if record.game.finished else self._reviews.new_review
            self._task = Task(review_of(record, record.you).run())
        return [self._task]
