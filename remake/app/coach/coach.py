"""The ways into the coach's windows and positions, and back out."""

from functools import partial
from typing import Protocol

from remake.ai.coach.review import Rating
from remake.app.coach.drills import Drills, puzzle_of
from remake.app.coach.reviews import Studies
from remake.scenes.ayafuda.replay import players_at
from remake.scenes.coach.drills_window import DrillsWindow
from remake.scenes.coach.puzzle import PuzzleTable, Verdict
from remake.scenes.coach.review_window import MistakeActions, ReviewWindow
from remake.scenes.services import Scene, Services
from remake.scenes.statistics.best_scores import BestScores
from remake.scenes.statistics.statistics_window import StatisticsWindow
from remake.scenes.title import TitleDesk
from remake.storage.records import Record
from remake.toolbox.windows import Choice


class Scenes(Protocol):
    """What the coach needs of the navigator."""

    services: Services
    scene: Scene

    def show(self, scene: Scene) -> None: ...

    def show_title(self) -> None: ...

    def replay(self, record: Record, position: int, seat: int | None = None) -> object: ...

    def play_from(self, record: Record, seat: int, position: int) -> None: ...


class Coaching:
    def __init__(self, app: Scenes) -> None:
        self.studies = Studies(app.services)
        self._app, self._services = app, app.services
        self._reviewed: tuple[Record, ReviewWindow] | None = None
        self._left: Scene | None = None  # for a position that has been set up

    def review(self, record: Record, seat: int) -> None:
        """The same seat's review comes back as it was left."""
        app, window = self._app, self._window_of(record, seat)
        if window is None:
            study = self.studies.of(record, seat)
            ways = MistakeActions(
                show=lambda mistake: app.replay(record, mistake.position, seat),
                play_from=lambda mistake: app.play_from(record, seat, mistake.position),
                try_again=partial(self.try_again, record),
            )
            players = partial(players_at, record, self._services.settings)
            window = ReviewWindow(study.review, study.run(), players, ways)
            self._reviewed = record, window
        self._services.open(window)

    def ratings(self, record: Record, seat: int) -> list[Rating]:
        window = self._window_of(record, seat)
        return window.review.ratings if window else []

    def statistics(self) -> None:
        library = self._services.library
        self._services.open(StatisticsWindow(library, self.studies, self.best_scores))

    def best_scores(self) -> None:
        self._services.open(BestScores(self._services.library, self._services.settings.laps))

    def try_again(self, record: Record, mistake: Rating) -> None:
        seat, services = mistake.view.seat, self._services

        def back() -> None:
            self._go_back()
            self.review(record, seat)

        def go_on(window: ReviewWindow) -> None:
            window.turn(1)
            assert window.mistake
            self.try_again(record, window.mistake)

        def judged(verdict: Verdict) -> None:
            window = self._window_of(record, seat)
            choices: list[Choice] = [("puzzle.to_review", back)]
            if verdict.answer.is_mistake:
                choices.append(("review.try_again", partial(self.try_again, record, mistake)))
            elif window and mistake in window.mistakes[:-1]:
                choices.append(("review.later", partial(go_on, window)))
            verdict.offer(services.words, *choices)

        puzzle = puzzle_of(services, record, mistake)
        self._set_up(PuzzleTable(services, puzzle, "puzzle.again", judged, back))

    def drills(self) -> None:
        drills = Drills(self._services, self.studies)
        begin = partial(self._drill, drills)
        self._services.open(DrillsWindow(drills.gather(), drills.stock, begin))

    def _drill(self, drills: Drills) -> None:
        services, (place, puzzle) = self._services, drills.take()

        def judged(verdict: Verdict) -> None:
            drills.note(place, right=not verdict.answer.is_mistake)
            verdict.remark = services.words("drills.so_far", right=drills.right, of=drills.asked)
            verdict.work = drills.set_up_next()
            verdict.offer(services.words, ("review.done", self._go_back), ("drills.next", go_on))

        def go_on() -> None:
            for _ in drills.set_up_next():  # the verdict has done this, unless it was very brief
                pass
            (partial(self._drill, drills) if drills.next else self._go_back)()

        self._set_up(PuzzleTable(services, puzzle, "puzzle.drill", judged, self._go_back))

    def _set_up(self, table: PuzzleTable) -> None:
        if not isinstance(self._app.scene, PuzzleTable):
            self._left = self._app.scene
        self._app.show(table)

    def _go_back(self) -> None:
        app, left, self._left = self._app, self._left, None
        if left is None or isinstance(left, TitleDesk):
            app.show_title()
        else:
            app.show(left)

    def _window_of(self, record: Record, seat: int) -> ReviewWindow | None:
        reviewed, window = self._reviewed or (None, None)
        return window if window and reviewed is record and window.review.seat == seat else None
