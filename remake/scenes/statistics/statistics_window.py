"""The Statistics window has two pages: the results by level with the grades, and Best Scores."""

from collections.abc import Generator, Iterator
from functools import partial
from typing import Protocol

from remake.ai import LEVELS
from remake.ayafuda.rulings import LAPS
from remake.scenes.amounts import signed
from remake.scenes.ayafuda.art import LEMON, draw_dotted_line
from remake.scenes.ayafuda.score_sheet import Cell, draw_row
from remake.scenes.ayafuda.wording import level_name
from remake.scenes.coach.panels import draw_board
from remake.scenes.statistics.best_scores import PANEL, draw_best_scores
from remake.scenes.statistics.grade_chart import CHARTED_MATCHES, MatchGrade, draw_grades
from remake.storage.index import Entry
from remake.storage.library import Library
from remake.storage.statistics import LevelResults, Statistics
from remake.toolbox.buttons import Button
from remake.toolbox.canvas import Canvas
from remake.toolbox.controls import RadioButton
from remake.toolbox.geometry import Point, Rect
from remake.toolbox.pad import Table
from remake.toolbox.palette import BLACK, SILVER, SLATE
from remake.toolbox.transcript import speak_table
from remake.toolbox.windows import Window
from remake.toolbox.words import Words

_WIDTHS = (124, 56, 38, 38, 38, 38, 90, 82)
_ROW = 19


class Grader(Protocol):
    """Finds how many points a round the player's mistakes cost in a finished match.

    `known` returns the figure if it is stored, and `grade` reviews the match to work it out.
    """

    def known(self, match: Entry) -> float | None: ...

    def grade(self, match: Entry) -> Generator[None, None, float | None]: ...


class StatisticsWindow(Window):
    def __init__(self, library: Library, grader: Grader, laps: int) -> None:
        """Make the window. Until a match has been played, Best Scores shows the length `laps`."""
        self._levels = [*LEVELS, "person"]
        self._table = Rect(12, 11, 520, _ROW * (len(self._levels) + 2) + 4)
        self._chart = Rect(12, self._table.bottom + 12, 520, 190)
        super().__init__("statistics.title", 544, self._chart.bottom + 44)
        self.statistics = Statistics(library)
        self.marks: list[MatchGrade] = []  # the latest matches, the oldest first
        self._ungraded = 0
        self.work = self._load_and_grade(grader)
        y = self.rect.h - 31
        self.shows_best, self._usual_laps = False, laps
        self._chosen_laps: int | None = None
        self._lengths = [
            RadioButton(
                Rect(12 + 166 * place, y, 162, 20),
                f"laps.{length}",
                partial(self._choose_laps, length),
                (str(length),),
                shown=False,
                checked=partial(self._lists_laps, length),
            )
            for place, length in enumerate(range(LAPS, 0, -1))
        ]
        self._other_page = Button(Rect(352, y, 96, 20), "best.title", self.turn_page)
        self.buttons += [
            *self._lengths,
            self._other_page,
            Button(Rect(462, y, 68, 20), "button.close", self.close, ("return",)),
        ]

    @property
    def laps(self) -> int:
        """The length that Best Scores lists: the one chosen, or else that of the latest match."""
        latest = (match.laps for _, match in self.statistics.counted)
        return self._chosen_laps or next(latest, self._usual_laps)

    def _choose_laps(self, laps: int) -> None:
        self._chosen_laps = laps

    def _lists_laps(self, laps: int) -> bool:
        return self.laps == laps

    def turn_page(self) -> None:
        self.shows_best = not self.shows_best
        self._other_page.label = "statistics.results" if self.shows_best else "best.title"
        for button in self._lengths:
            button.shown = self.shows_best

    def _load_and_grade(self, grader: Grader) -> Iterator[None]:
        """Count the matches, and then grade those that were never reviewed, the latest first."""
        latest: list[Entry] = []
        for _ in self.statistics.run():
            for entry, match in self.statistics.counted[len(latest) : CHARTED_MATCHES]:
                latest.insert(0, entry)
                self.marks.insert(0, MatchGrade(match.date[:10], grader.known(entry)))
            yield
        missing = [place for place, each in enumerate(self.marks) if each.loss is None]
        self._ungraded = len(missing)
        for place in reversed(missing):
            loss = yield from grader.grade(latest[place])
            self.marks[place] = self.marks[place]._replace(loss=loss)
            self._ungraded -= 1

    def shown_state(self) -> object:
        return self.statistics.unread, self.statistics.done, len(self.marks), self._ungraded

    def explain_content(self, words: Words, point: Point) -> str:
        results = {"results": self._table, "grades": self._chart}
        parts = {"best_scores": PANEL} if self.shows_best else results
        return "".join(words(f"explain.{key}") for key, rect in parts.items() if rect.holds(point))

    def draw_content(self, canvas: Canvas) -> None:
        if self.shows_best:
            draw_board(canvas, self.rect, PANEL)
            draw_best_scores(canvas, self.statistics, self.laps)
            return
        words, unread = canvas.words, self.statistics.unread
        draw_board(canvas, self.rect, self._table, self._chart)
        self._draw_table(canvas)
        draw_grades(canvas, self._chart, self.marks)
        key = "reading" if unread else "grading" if self._ungraded else "note"
        note = words(f"statistics.{key}", n=unread or self._ungraded)
        y = self.rect.h - 21 - 15 * len(words.wrap(note, 330)) // 2
        canvas.paragraph(12, y, 330, note, SLATE)

    def _draw_table(self, canvas: Canvas) -> None:
        words, statistics = canvas.words, self.statistics
        line = self._table.inset(8, 2)._replace(h=_ROW)
        places = [words(f"place.{place}") for place in range(1, 5)]
        first, matches, *rest = (
            words(f"statistics.{key}") for key in ("opponents", "matches", "per_round", "best")
        )
        headings = [matches, *places, *rest]
        draw_row(canvas, line, _WIDTHS, [first, *headings], SLATE)
        spoken = []
        rows = [
            (level_name(words, "opponents", level), statistics.by_level.get(level, LevelResults()))
            for level in self._levels
        ]
        canvas.fill(line.inset(-8, 0)._replace(y=self._table.bottom - _ROW - 2, h=_ROW + 2), LEMON)
        for row, (name, results) in enumerate(
            [*rows, (words("statistics.all"), statistics.overall)]
        ):
            line = line.moved(0, _ROW)
            if row in (0, len(rows)):
                canvas.fill(line.inset(-8, 0)._replace(h=1), BLACK)
            else:
                draw_dotted_line(canvas, line._replace(h=1), SILVER)
            cells: list[Cell] = [*map(str, (results.matches, *results.places))]
            cells.append(f"{results.points / results.rounds:+.1f}" if results.rounds else "–")
            cells.append("–" if results.best_round is None else results.best_round)
            bold = bool(results.matches)
            draw_row(canvas, line.moved(0, 1), _WIDTHS, [name, *cells], bold=bold)
            if bold or row == len(rows):
                spoken.append([name, *(signed(c) if isinstance(c, int) else c for c in cells)])
        for columns in slice(1, 6), slice(6, None):  # a phone is too narrow for them all
            head, *body = ([row[0], *row[columns]] for row in ([first, *headings], *spoken))
            speak_table(canvas, self._table, Table(head, body))
