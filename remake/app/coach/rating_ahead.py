"""The person's moves are rated in spare time during a match, so that its review is soon ready."""

from remake.ai.budget import Task
from remake.app.coach.reviews import Reviews
from remake.app.live_game import Layer
from remake.app.navigator import Navigator
from remake.scenes.ayafuda.scene import MatchScene

EVENTS_AT_A_TIME = 16  # each pass replays the whole match, so one is not begun after every move


class RatingAhead:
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
