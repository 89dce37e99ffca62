"""The Today's Deal window shows a calendar, and the player's score against a computer master's."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date, timedelta, tzinfo
from functools import partial
from typing import NamedTuple

from remake.scenes.ayafuda.art import (
    BROWN,
    FIGURE_WIDTH,
    art,
    draw_dotted_line,
    draw_figure,
)
from remake.scenes.coach.panels import draw_board, draw_report_card
from remake.scenes.daily.calendar import HEADING, MONTH, cells, date_name, draw_month, month_title
from remake.scenes.daily.result import REPORT_CARD, draw_result, result_text
from remake.scenes.services import Services
from remake.storage.daily_results import FirstTry, end_of
from remake.toolbox.buttons import Button
from remake.toolbox.canvas import Canvas
from remake.toolbox.geometry import Point, Rect
from remake.toolbox.input import Input
from remake.toolbox.pad import Cell, Control, Pad, Row, Table
from remake.toolbox.palette import BLACK, GREY, INDIGO, WHITE
from remake.toolbox.transcript import speak, unspoken, written_by
from remake.toolbox.windows import Window
from remake.toolbox.words import Words

STREAK = Rect(MONTH.x, MONTH.bottom + 12, MONTH.w, REPORT_CARD.bottom - MONTH.bottom - 12)
_DAYS_BY_KEY = {"left": -1, "right": 1, "up": -7, "down": 7}
_DATE = Rect(REPORT_CARD.x + 7, REPORT_CARD.y + 7, REPORT_CARD.w - 14, 18)


class DayActions(NamedTuple):
    """Holds the callbacks that act on the day that is selected in the calendar."""

    complete: Callable[[date], Iterator[float | None]]  # grades a day, and yields its progress
    play: Callable[[date], object]
    review: Callable[[date], object]
    record_of: Callable[[FirstTry], object]  # None if the record has been deleted


@dataclass(eq=False)
class _Arrow(Button):
    """This button shows an arrow and no text, so its Balloon Help names it."""

    step: int = field(kw_only=True)

    def draw(self, canvas: Canvas, lit: bool, focused: bool = False) -> None:
        ink, (x, y) = BLACK if self.enabled else GREY, self.rect.center
        if focused:
            canvas.fill(self.rect.inset(-2), INDIGO, 6)
        canvas.box(self.rect, ink if lit else WHITE, ink, 5)
        base, tip = x - 3 * self.step, x + 4 * self.step
        canvas.triangle((base, y - 5), (base, y + 3), (tip, y - 1), WHITE if lit else ink)


class DailyWindow(Window):
    def __init__(
        self,
        services: Services,
        day: date | None,
        today: Callable[[], date],
        zone: tzinfo | None,
        actions: DayActions,
    ) -> None:
        """Open at `day`, or else today. The next deal's time is shown in the time zone `zone`."""
        super().__init__("daily.title", MONTH.right + 12, REPORT_CARD.bottom + 43)
        self.tries: dict[date, FirstTry] = {}
        self.streak = 0
        self._has_record = False  # whether the chosen day's first try can be reviewed
        self._services, self._actions = services, actions
        self._clock, self._zone, self._today = today, zone, today()
        self._asked_day = day or date.min  # only the command line can ask for a future day
        self._progress = 0.0
        self._unread_days = services.daily_results.first_tries()
        y = self.rect.h - 31
        self._review_button = Button(
            Rect(MONTH.right - 192, y, 76, 20), "button.review", lambda: actions.review(self.day)
        )
        self._play_button = Button(
            Rect(MONTH.right - 100, y, 98, 20), "", lambda: actions.play(self.day)
        )
        self._share_button = Button(
            Rect(148, y, 110, 20), "", self._share, help="explain.share_day"
        )
        self._copied_day: date | None = None
        self.buttons += Button(Rect(12, y, 68, 20), "button.close", self.close), self._share_button
        self._day_arrows = self._add_arrows(_DATE, "day", self._move_days, "left", "right")
        self._month_arrows = self._add_arrows(
            HEADING.inset(4), "month", self._move_months, "pageup", "pagedown"
        )
        self.buttons += [self._review_button, self._play_button]
        self.choose(day or self._today)

    def _add_arrows(
        self, bar: Rect, unit: str, move: Callable[[int], None], *keys: str
    ) -> list[Button]:
        """Add an earlier and a later arrow button at the ends of `bar`, and return them."""
        ends = ("earlier", -1, bar.x), ("later", 1, bar.right - 24)
        for (way, step, x), key in zip(ends, keys, strict=True):
            rect, help = bar._replace(x=x, w=24), f"balloon.daily.{way}_{unit}"
            self.buttons.append(_Arrow(rect, "", partial(move, step), (key,), help=help, step=step))
        return self.buttons[-2:]

    @property
    def _last_day(self) -> date:
        return max(self._asked_day, self._today)

    def choose(self, day: date) -> None:
        self.day, self._progress = min(day, self._last_day), 0
        self._reload_day()
        self.work = self._load_results()
        self.tick()

    def _reload_day(self) -> None:
        if first_try := self._services.daily_results.get(self.day):
            self.tries[self.day] = first_try
            self._has_record = bool(self._actions.record_of(first_try))

    def _load_results(self) -> Iterator[None]:
        for found in self._unread_days:
            if found:
                self.tries[found[0]] = found[1]
            yield
        self._reload_day()
        yield
        self.streak = self._services.daily_results.streak(self._today)
        yield
        for progress in self._actions.complete(self.day):
            if progress is not None and progress != self._progress:
                self._progress = progress
                self._reload_day()
            yield
        self._progress = 1
        self._reload_day()

    def _share(self) -> None:
        services, desktop = self._services, self._services.desktop
        streak = services.daily_results.streak(self.day)
        text = result_text(services.words, self.day, self.tries[self.day], streak)
        (desktop.share or desktop.clipboard.copy)(text)
        self._copied_day = self.day

    def _move_months(self, months: int) -> None:
        year, month = divmod(12 * self.day.year + self.day.month - 1 + months, 12)
        with suppress(ValueError):
            self.choose(date(year, month + 1, min(self.day.day, 28)))

    def _move_days(self, days: int) -> None:
        with suppress(OverflowError):
            self.choose(self.day + timedelta(days))

    def handle(self, input: Input) -> None:
        if input.plain_key in _DAYS_BY_KEY:
            self._move_days(_DAYS_BY_KEY[input.plain_key])
        else:
            super().handle(input)

    def handle_content(self, input: Input) -> None:
        if input.pressed:
            for day, cell in cells(self._services.words, self.day).items():
                if cell.holds(input.pointer) and day <= self._last_day:
                    self.choose(day)

    def shown_state(self) -> object:
        first_try = self.tries.get(self.day)
        return self.day, self._today, first_try, len(self.tries), self.streak, self._progress

    def tick(self) -> bool:
        yesterday, self._today = self._today, self._clock()
        if self._today != yesterday:
            self.choose(self._today if self.day == yesterday else self.day)
        first_try = self.tries.get(self.day)
        finished = bool(first_try and first_try.total is not None)
        self._review_button.enabled = can_review = finished and self._has_record
        copy = "copied" if self._copied_day == self.day else "copy"
        self._share_button.label = f"shared_day.{'share' if self._services.desktop.share else copy}"
        self._share_button.shown, self._share_button.enabled = finished, self._progress == 1
        self._play_button.label = (
            "daily.again" if finished else "button.go_on" if first_try else "daily.play"
        )
        self._review_button.keys = ("return",) if can_review else ()
        self._play_button.keys = () if can_review else ("return",)
        self._day_arrows[1].enabled = self.day < self._last_day
        self._month_arrows[1].enabled = self.day.replace(day=1) < self._last_day.replace(day=1)
        return super().tick()

    def explain_content(self, words: Words, point: Point) -> str:
        parts = {"first_try": REPORT_CARD, "calendar": MONTH, "streak": STREAK}
        return "".join(words(f"explain.{key}") for key, rect in parts.items() if rect.holds(point))

    def pad(self, words: Words) -> Pad:
        """Return the window as HTML controls, with the calendar as a table."""
        rows = [
            Row([earlier.control(words), title, later.control(words)], "stepper")
            for (earlier, later), title in (
                (self._month_arrows, month_title(words, self.day)),
                (self._day_arrows, date_name(words, self.day)),
            )
        ]
        rows += [Row([each.text]) for each in written_by(self._draw_day, words)]
        if self._share_button.shown:
            rows.append(Row([self._share_button.control(words)]))
        streak = [Row([each.text]) for each in written_by(self._draw_streak, words)]
        bar = [each.control(words) for each in (self.buttons[0], *self.buttons[-2:])]
        return (
            super().pad(words)._replace(rows=[*rows, self._calendar_table(words), *streak], bar=bar)
        )

    def _calendar_table(self, words: Words) -> Table:
        weeks: dict[int, list[Cell]] = {}
        for day, cell in cells(words, self.day).items():
            first_try = self.tries.get(day)
            done = first_try is not None and first_try.total is not None
            name = date_name(words, day)
            weeks.setdefault(cell.y, [""] * 7)[(cell.x - MONTH.x) // cell.w] = Control(
                day,
                words("calendar.done", date=name) if done else name,
                partial(self.choose, day),
                enabled=day <= self._last_day,
                checked=day == self.day,
                text=f"{day.day}{'✓' * done}",
                rect=cell,
            )
        weekdays = words("calendar.weekdays").split()
        return Table(weekdays, [*weeks.values()], month_title(words, self.day), "month")

    def draw_content(self, canvas: Canvas) -> None:
        draw_board(canvas, self.rect, REPORT_CARD, MONTH, STREAK)
        draw_month(canvas, self.day, self._today, self.tries)
        self._draw_streak(canvas)
        draw_report_card(canvas, REPORT_CARD)
        canvas.label(_DATE.moved(0, 1), date_name(canvas.words, self.day), BROWN, bold=True)
        draw_dotted_line(canvas, _DATE.inset(3, 0).moved(0, 22)._replace(h=1), BROWN)
        self._draw_day(canvas)

    def _draw_day(self, canvas: Canvas) -> None:
        words, first_try = canvas.words, self.tries.get(self.day)
        if first_try and first_try.total is not None:
            draw_result(canvas, first_try, first_try.total, self._progress)
        else:
            canvas.stamp_around(art("coach"), (REPORT_CARD.center[0] + 14, REPORT_CARD.y + 96))
            text = words("daily.begun" if first_try else "daily.about")
            canvas.paragraph(_DATE.x + 9, REPORT_CARD.y + 154, _DATE.w - 18, text, bold=True)

    def _draw_streak(self, canvas: Canvas) -> None:
        words, figure = canvas.words, str(self.streak)
        draw_report_card(canvas, STREAK)
        width = FIGURE_WIDTH * len(figure) + 20
        draw_figure(canvas, (STREAK.x + width // 2 + 2, STREAK.y + 31), figure)
        line = Rect(STREAK.x + width, STREAK.y + 15, STREAK.w - width - 6, 16)
        days = words("daily.streak", n=self.streak)
        with unspoken(canvas):
            canvas.label(line, days, BLACK, "left", bold=True)
        speak(canvas, line, f"{figure} {days}")
        first_try = self.tries.get(self._today)
        key = "daily.played" if first_try and first_try.total is not None else "daily.waiting"
        canvas.label(line.moved(0, 16), words(key), BROWN, "left")
        line = Rect(STREAK.x + 6, STREAK.bottom - 36, STREAK.w - 12, 16)
        draw_dotted_line(canvas, line.inset(4, 0).moved(0, -3)._replace(h=1), BROWN)
        local = end_of(self._today).astimezone(self._zone)
        canvas.label(line.moved(0, 6), words("daily.next", time=f"{local:%H:%M}"), BROWN)
