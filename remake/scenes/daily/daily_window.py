"""Today's Deal: one's first try beside the master's, and a calendar with the streak."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import date, timedelta
from functools import partial

from remake.ai.coach.grades import grade
from remake.scenes.amounts import ink_for
from remake.scenes.ayafuda.art import BROWN, art, draw_figure, draw_rule, headline, stamp_around
from remake.scenes.coach.panels import draw_board, draw_card, draw_grade
from remake.scenes.daily.calendar import HEADING, MONTH, cells, date_name, draw_month
from remake.scenes.services import Services
from remake.storage.daily_results import FirstTry, streak
from remake.toolbox.buttons import Button
from remake.toolbox.canvas import Canvas
from remake.toolbox.controls import draw_progress
from remake.toolbox.geometry import Point, Rect
from remake.toolbox.input import Input
from remake.toolbox.palette import BLACK, SLATE, WHITE
from remake.toolbox.windows import Window
from remake.toolbox.words import Words

CARD = Rect(12, 11, 226, 276)
STREAK = Rect(MONTH.x, MONTH.bottom + 12, MONTH.w, 52)
_STEPS = {"left": -1, "right": 1, "up": -7, "down": 7}


class DailyWindow(Window):
    def __init__(
        self,
        services: Services,
        day: date,
        today: date,
        complete: Callable[[date], Iterator[float | None]],
        play: Callable[[date], object],
        review: Callable[[date], object],
    ) -> None:
        """`complete` finds what a finished try still lacks, and yields its review's progress."""
        super().__init__("daily.title", 500, 330)
        self.tries: dict[date, FirstTry] = {}
        self.streak = 0
        self._services, self._today, self._complete = services, today, complete
        self._progress = 0.0
        self._drawn_at: object = None
        self._unread = services.days.each()
        y, arrow = self.rect.h - 31, Rect(HEADING.x + 4, HEADING.y + 4, 24, 18)
        self._review = Button(Rect(296, y, 76, 20), "button.review", lambda: review(self.day))
        self._play = Button(Rect(388, y, 98, 20), "", lambda: play(self.day))
        other = arrow._replace(x=HEADING.right - 28)
        self._later = Button(other, "daily.later", partial(self._turn, 1), ("pagedown",))
        self.buttons += [
            Button(Rect(12, y, 68, 20), "button.close", self.close),
            Button(arrow, "daily.earlier", partial(self._turn, -1), ("pageup",)),
            self._later,
            self._review,
            self._play,
        ]
        self._latest = max(day, today)  # a day to come can be asked for on the command line only
        self.choose(day)

    def choose(self, day: date) -> None:
        self.day, self._progress = min(day, self._latest), 0
        self._look_up()
        self.work = self._fill_in()
        self.tick()

    def _look_up(self) -> None:
        if first := self._services.days.get(self.day):
            self.tries[self.day] = first

    def _fill_in(self) -> Iterator[None]:
        for day, first in self._unread:
            self.tries[day] = first
            yield
        finished = {day for day, first in self.tries.items() if first.total is not None}
        self.streak = streak(finished, self._today)
        for progress in self._complete(self.day):
            if progress is not None and progress != self._progress:
                self._progress = progress
                self._look_up()
            yield
        self._progress = 1
        self._look_up()

    def _turn(self, months: int) -> None:
        year, month = divmod(12 * self.day.year + self.day.month - 1 + months, 12)
        with suppress(ValueError):
            self.choose(date(year, month + 1, min(self.day.day, 28)))

    def handle(self, input: Input) -> None:
        if input.plain_key in _STEPS:
            with suppress(OverflowError):
                self.choose(self.day + timedelta(_STEPS[input.plain_key]))
        else:
            super().handle(input)

    def handle_content(self, input: Input) -> None:
        if input.pressed:
            for day, cell in cells(self._services.words, self.day).items():
                if cell.holds(input.pointer) and day <= self._latest:
                    self.choose(day)

    def tick(self) -> bool:
        first = self.tries.get(self.day)
        now = self.day, first, len(self.tries), self.streak, self._progress
        changed, self._drawn_at = self._drawn_at != now, now
        self._review.enabled = finished = bool(first and first.total is not None)
        self._play.label = "daily.again" if finished else "button.go_on" if first else "daily.play"
        self._review.keys, self._play.keys = ("return",) * finished, ("return",) * (not finished)
        self._later.enabled = self.day.replace(day=1) < self._latest.replace(day=1)
        return super().tick() or changed

    def explain_content(self, words: Words, point: Point) -> str:
        parts = {"first_try": CARD, "calendar": MONTH, "streak": STREAK}
        return "".join(words(f"explain.{key}") for key, rect in parts.items() if rect.holds(point))

    def draw_content(self, canvas: Canvas) -> None:
        words, first = canvas.words, self.tries.get(self.day)
        draw_board(canvas, self.rect, CARD, MONTH, STREAK)
        draw_month(canvas, self.day, self._today, self.tries)
        self._draw_streak(canvas)
        draw_card(canvas, CARD)
        line = Rect(CARD.x + 10, CARD.y + 7, CARD.w - 20, 16)
        canvas.label(line, date_name(words, self.day), BROWN, bold=True)
        draw_rule(canvas, line.moved(0, 19)._replace(h=1), BROWN)
        if first and first.total is not None:
            self._draw_result(canvas, first, first.total)
        else:
            stamp_around(canvas, art("coach"), (CARD.center[0] + 14, CARD.y + 76))
            text = words("daily.begun" if first else "daily.about")
            canvas.paragraph(line.x + 2, CARD.y + 126, line.w - 4, text, bold=True)

    def _draw_result(self, canvas: Canvas, first: FirstTry, total: int) -> None:
        words, loss = canvas.words, first.loss_per_round
        draw_grade(canvas, (CARD.center[0], CARD.y + 86), None if loss is None else grade(loss))
        line = Rect(CARD.x + 6, CARD.y + 143, CARD.w - 12, 16)
        if loss is not None:
            canvas.label(line, words("daily.given_away", points=loss), bold=True)
        elif self._progress < 1:
            draw_progress(canvas, line.inset(40, 2), self._progress)
        draw_rule(canvas, Rect(line.x + 4, line.y + 22, line.w - 8, 1), BROWN)
        you = words("daily.you", place=words.strings.get(f"place.{first.place}", ""))
        for column, (label, points) in enumerate(
            ((you, total), (words("daily.master"), first.expert))
        ):
            half = Rect(line.x + column * line.w // 2, line.y + 28, line.w // 2, 16)
            canvas.label(half, label, BROWN, bold=True)
            _draw_total(canvas, half.moved(0, 26), points)
        if first.expert is not None:
            lead = total - first.expert
            key = "ahead" if lead > 0 else "behind" if lead else "level"
            canvas.label(line.moved(0, 86), words(f"daily.{key}", n=abs(lead)), bold=True)
        note = words("daily.helped" if first.helped else "daily.first")
        canvas.label(line.moved(0, 106), note, BROWN)

    def _draw_streak(self, canvas: Canvas) -> None:
        words, figure = canvas.words, str(self.streak)
        draw_card(canvas, STREAK)
        width = 28 * len(figure) + 20
        draw_figure(canvas, (STREAK.x + width // 2 + 2, STREAK.center[1]), figure)
        line = Rect(STREAK.x + width, STREAK.y + 10, STREAK.w - width - 6, 16)
        canvas.label(line, words("daily.streak", n=self.streak), BLACK, "left", bold=True)
        first = self.tries.get(self._today)
        key = "daily.tomorrow" if first and first.total is not None else "daily.waiting"
        canvas.label(line.moved(0, 16), words(key), BROWN, "left")


def _draw_total(canvas: Canvas, rect: Rect, points: int | None) -> None:
    """Large. The headline's smoothing would make a diamond of the plus, so the sign is drawn."""
    if points is None:
        canvas.label(rect, "…", SLATE, bold=True)
        return
    ink, (x, y) = ink_for(points), rect.center
    digits = headline(canvas.words, f"{abs(points):,}", ink, WHITE)
    stamp_around(canvas, digits, (x + 7 * bool(points), y))
    for size in ((11, 3), (3, 11))[: (points != 0) + (points > 0)]:
        canvas.fill(Rect.around((x - digits.rect.w // 2, y - 1), *size), ink)
