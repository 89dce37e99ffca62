"""The Today's Deal window compares the player's first try with the master's, beside a calendar."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import date, timedelta
from functools import partial

from remake.ai.coach.grades import grade
from remake.scenes.amounts import ink_for
from remake.scenes.ayafuda.art import (
    BROWN,
    FIGURE_WIDTH,
    art,
    draw_dotted_line,
    draw_figure,
    headline,
    stamp_around,
)
from remake.scenes.coach.panels import draw_board, draw_grade, draw_report_card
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

REPORT_CARD = Rect(12, 11, 226, 276)
STREAK = Rect(MONTH.x, MONTH.bottom + 12, MONTH.w, 52)
_DAYS_BY_KEY = {"left": -1, "right": 1, "up": -7, "down": 7}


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
        """Set up the Today's Deal window, with `day` selected.

        `complete` works out what a day's finished try still lacks (the master's total and the
        grade), and yields its progress.
        """
        super().__init__("daily.title", 500, 330)
        self.tries: dict[date, FirstTry] = {}
        self.streak = 0
        self._services, self._today, self._complete = services, today, complete
        self._progress = 0.0
        self._drawn_state: object = None
        self._unread_days = services.daily_results.first_tries()
        y, arrow = self.rect.h - 31, Rect(HEADING.x + 4, HEADING.y + 4, 24, 18)
        self._review_button = Button(
            Rect(296, y, 76, 20), "button.review", lambda: review(self.day)
        )
        self._play_button = Button(Rect(388, y, 98, 20), "", lambda: play(self.day))
        right_arrow = arrow._replace(x=HEADING.right - 28)
        self._later_button = Button(
            right_arrow, "daily.later", partial(self._move_months, 1), ("pagedown",)
        )
        self.buttons += [
            Button(Rect(12, y, 68, 20), "button.close", self.close),
            Button(arrow, "daily.earlier", partial(self._move_months, -1), ("pageup",)),
            self._later_button,
            self._review_button,
            self._play_button,
        ]
        self._last_day = max(day, today)  # only the command line can ask for a future day
        self.choose(day)

    def choose(self, day: date) -> None:
        self.day, self._progress = min(day, self._last_day), 0
        self._reload_day()
        self.work = self._load_results()
        self.tick()

    def _reload_day(self) -> None:
        if first_try := self._services.daily_results.get(self.day):
            self.tries[self.day] = first_try

    def _load_results(self) -> Iterator[None]:
        for day, first_try in self._unread_days:
            self.tries[day] = first_try
            yield
        finished = {day for day, first_try in self.tries.items() if first_try.total is not None}
        self.streak = streak(finished, self._today)
        for progress in self._complete(self.day):
            if progress is not None and progress != self._progress:
                self._progress = progress
                self._reload_day()
            yield
        self._progress = 1
        self._reload_day()

    def _move_months(self, months: int) -> None:
        year, month = divmod(12 * self.day.year + self.day.month - 1 + months, 12)
        with suppress(ValueError):
            self.choose(date(year, month + 1, min(self.day.day, 28)))

    def handle(self, input: Input) -> None:
        if input.plain_key in _DAYS_BY_KEY:
            with suppress(OverflowError):
                self.choose(self.day + timedelta(_DAYS_BY_KEY[input.plain_key]))
        else:
            super().handle(input)

    def handle_content(self, input: Input) -> None:
        if input.pressed:
            for day, cell in cells(self._services.words, self.day).items():
                if cell.holds(input.pointer) and day <= self._last_day:
                    self.choose(day)

    def tick(self) -> bool:
        first_try = self.tries.get(self.day)
        state = self.day, first_try, len(self.tries), self.streak, self._progress
        changed, self._drawn_state = self._drawn_state != state, state
        self._review_button.enabled = finished = bool(first_try and first_try.total is not None)
        self._play_button.label = (
            "daily.again" if finished else "button.go_on" if first_try else "daily.play"
        )
        self._review_button.keys = ("return",) if finished else ()
        self._play_button.keys = () if finished else ("return",)
        self._later_button.enabled = self.day.replace(day=1) < self._last_day.replace(day=1)
        return super().tick() or changed

    def explain_content(self, words: Words, point: Point) -> str:
        parts = {"first_try": REPORT_CARD, "calendar": MONTH, "streak": STREAK}
        return "".join(words(f"explain.{key}") for key, rect in parts.items() if rect.holds(point))

    def draw_content(self, canvas: Canvas) -> None:
        words, first_try = canvas.words, self.tries.get(self.day)
        draw_board(canvas, self.rect, REPORT_CARD, MONTH, STREAK)
        draw_month(canvas, self.day, self._today, self.tries)
        self._draw_streak(canvas)
        draw_report_card(canvas, REPORT_CARD)
        line = Rect(REPORT_CARD.x + 10, REPORT_CARD.y + 7, REPORT_CARD.w - 20, 16)
        canvas.label(line, date_name(words, self.day), BROWN, bold=True)
        draw_dotted_line(canvas, line.moved(0, 19)._replace(h=1), BROWN)
        if first_try and first_try.total is not None:
            self._draw_result(canvas, first_try, first_try.total)
        else:
            stamp_around(canvas, art("coach"), (REPORT_CARD.center[0] + 14, REPORT_CARD.y + 76))
            text = words("daily.begun" if first_try else "daily.about")
            canvas.paragraph(line.x + 2, REPORT_CARD.y + 126, line.w - 4, text, bold=True)

    def _draw_result(self, canvas: Canvas, first_try: FirstTry, total: int) -> None:
        words, loss = canvas.words, first_try.loss_per_round
        draw_grade(
            canvas,
            (REPORT_CARD.center[0], REPORT_CARD.y + 86),
            None if loss is None else grade(loss),
        )
        line = Rect(REPORT_CARD.x + 6, REPORT_CARD.y + 143, REPORT_CARD.w - 12, 16)
        if loss is not None:
            canvas.label(line, words("daily.given_away", points=loss), bold=True)
        elif self._progress < 1:
            draw_progress(canvas, line.inset(40, 2), self._progress)
        draw_dotted_line(canvas, Rect(line.x + 4, line.y + 22, line.w - 8, 1), BROWN)
        you = words("daily.you", place=words.strings.get(f"place.{first_try.place}", ""))
        for column, (label, points) in enumerate(
            ((you, total), (words("daily.master"), first_try.expert))
        ):
            half = Rect(line.x + column * line.w // 2, line.y + 28, line.w // 2, 16)
            canvas.label(half, label, BROWN, bold=True)
            _draw_total(canvas, half.moved(0, 26), points)
        if first_try.expert is not None:
            lead = total - first_try.expert
            key = "ahead" if lead > 0 else "behind" if lead else "level"
            canvas.label(line.moved(0, 86), words(f"daily.{key}", n=abs(lead)), bold=True)
        note = words("daily.helped" if first_try.helped else "daily.first")
        canvas.label(line.moved(0, 106), note, BROWN)

    def _draw_streak(self, canvas: Canvas) -> None:
        words, figure = canvas.words, str(self.streak)
        draw_report_card(canvas, STREAK)
        width = FIGURE_WIDTH * len(figure) + 20
        draw_figure(canvas, (STREAK.x + width // 2 + 2, STREAK.center[1]), figure)
        line = Rect(STREAK.x + width, STREAK.y + 10, STREAK.w - width - 6, 16)
        canvas.label(line, words("daily.streak", n=self.streak), BLACK, "left", bold=True)
        first_try = self.tries.get(self._today)
        key = "daily.tomorrow" if first_try and first_try.total is not None else "daily.waiting"
        canvas.label(line.moved(0, 16), words(key), BROWN, "left")


def _draw_total(canvas: Canvas, rect: Rect, points: int | None) -> None:
    """Draw a total in large digits, or an ellipsis if it is not known yet."""
    if points is None:
        canvas.label(rect, "…", SLATE, bold=True)
        return
    ink, (x, y) = ink_for(points), rect.center
    digits = headline(canvas.words, f"{abs(points):,}", ink, WHITE)
    stamp_around(canvas, digits, (x + 7 if points else x, y))
    # The sign is drawn as bars, because `headline` would smooth a plus into a diamond.
    sign = x - digits.rect.w // 2, y - 1
    if points != 0:
        canvas.fill(Rect.around(sign, 11, 3), ink)
    if points > 0:
        canvas.fill(Rect.around(sign, 3, 11), ink)
