"""The Best Scores window lists the player's ten best match totals."""

from contextlib import nullcontext
from functools import partial

from remake.ayafuda.rulings import LAPS
from remake.scenes.amounts import ink_for, signed
from remake.scenes.ayafuda.art import (
    BROWN,
    LEMON,
    TAN,
    art,
    draw_dotted_line,
    headline,
)
from remake.scenes.ayafuda.wording import level_name
from remake.scenes.coach.panels import OCHRE, draw_board, draw_report_card
from remake.scenes.portraits import Mood, portrait
from remake.storage.library import Library
from remake.storage.statistics import Statistics
from remake.storage.summaries import Summary
from remake.toolbox.buttons import Button
from remake.toolbox.canvas import Canvas
from remake.toolbox.controls import RadioButton
from remake.toolbox.geometry import Point, Rect
from remake.toolbox.palette import BLACK, GOLD, SILVER, SLATE, rgb
from remake.toolbox.sheets import tile
from remake.toolbox.transcript import unspoken
from remake.toolbox.windows import Window
from remake.toolbox.words import Words

PLACES = 10
PANEL = Rect(12, 11, 456, 312)
_BANNER = PANEL._replace(h=62)
_ROW = Rect(PANEL.x + 10, _BANNER.bottom + 25, PANEL.w - 20, 22)
_COLUMNS = {"name": (30, 116), "opponents": (152, 112), "date": (270, 84), "total": (360, 70)}
_MEDALS = GOLD, SILVER, rgb(0xCC6633)


class BestScores(Window):
    def __init__(self, library: Library, laps: int) -> None:
        super().__init__("best.title", PANEL.w + 24, PANEL.h + 54)
        self.statistics, self.laps = Statistics(library), laps
        self.work = self.statistics.run()
        self._unread = self._left
        y = self.rect.h - 31
        for place, length in enumerate(range(LAPS, 0, -1)):
            choose, checked = partial(self._choose, length), partial(self._shows, length)
            rect, keys = Rect(12 + 176 * place, y, 170, 20), (str(length),)
            self.buttons.append(RadioButton(rect, f"laps.{length}", choose, keys, checked=checked))
        self.buttons.append(Button(Rect(398, y, 68, 20), "button.ok", self.close, ("return",)))

    def _choose(self, laps: int) -> None:
        self.laps = laps

    def _shows(self, laps: int) -> bool:
        return self.laps == laps

    @property
    def best(self) -> list[Summary]:
        return self.statistics.best(self.laps, PLACES)

    @property
    def _left(self) -> int | None:
        """How many matches are still to be counted, or None when all have been."""
        return None if self.statistics.done else self.statistics.unread

    def tick(self) -> bool:
        changed, self._unread = self._unread != self._left, self._left
        return super().tick() or changed

    def explain_content(self, words: Words, point: Point) -> str:
        return words("explain.best_scores") if PANEL.holds(point) else ""

    def draw_content(self, canvas: Canvas) -> None:
        words, best, counted = canvas.words, self.best, self.statistics.counted
        draw_board(canvas, self.rect, PANEL)
        draw_report_card(canvas, PANEL._replace(y=_BANNER.bottom, h=PANEL.h - _BANNER.h))
        _draw_banner(canvas)
        titles = [words(f"best.{key}") for key in _COLUMNS]
        _draw_cells(canvas, _ROW.moved(0, -20), titles, [BROWN] * len(titles))
        canvas.fill(_ROW._replace(h=1), OCHRE)
        for place in range(PLACES):
            row = _ROW.moved(0, _ROW.h * place)
            if place < len(best):
                if best[place] is counted[0][1]:  # the match last played
                    canvas.fill(row.inset(0, 1), LEMON)
                    canvas.stamp_around(art("star"), (row.right - 66, row.center[1]))
                _draw_entry(canvas, row, best[place])
            else:
                draw_dotted_line(canvas, Rect(row.x + 30, row.y + 15, row.w - 36, 1), TAN)
            medal = Rect(row.x + 3, row.y + 2, 19, 19)
            if place < len(_MEDALS):
                canvas.box(medal, _MEDALS[place], BROWN, 9)
            with nullcontext() if place < len(best) else unspoken(canvas):
                canvas.label(medal.moved(0, 1), str(place + 1), BLACK, bold=True)
        if self._unread or (self._unread is None and not best):
            text = words("statistics.reading", n=self._unread) if self._unread else ""
            notice = Rect.around((PANEL.center[0], PANEL.bottom if best else _ROW.y + 100), 360, 24)
            canvas.box(notice, LEMON, BROWN)
            canvas.label(notice, text or words("best.none"), bold=True)


def _draw_banner(canvas: Canvas) -> None:
    tile(canvas, "cloth", _BANNER)
    title = headline(canvas.words, canvas.words("best.title"), GOLD, BLACK)
    canvas.stamp_around(title, _BANNER.center)
    for x, who in (_BANNER.x + 14, "daruma"), (_BANNER.right - 70, "tanuki"):
        canvas.stamp(portrait(who, Mood.PLEASED), x, _BANNER.y + 5)
    canvas.fill(_BANNER._replace(y=_BANNER.bottom - 1, h=1), BLACK)


def _draw_entry(canvas: Canvas, row: Rect, match: Summary) -> None:
    words = canvas.words
    level, date = level_name(words, "opponents", match.level or ""), words.legible(match.date[:10])
    cells = [words.name(match.name), level, date, signed(match.score)]
    _draw_cells(canvas, row, cells, [BLACK, SLATE, SLATE, ink_for(match.score)])


def _draw_cells(canvas: Canvas, row: Rect, cells: list[str], inks: list[int]) -> None:
    for (key, (x, w)), cell, ink in zip(_COLUMNS.items(), cells, inks, strict=True):
        rect = Rect(row.x + x, row.y + 1, w, row.h)
        canvas.label(rect, cell, ink, "right" if key == "total" else "left", bold=ink != SLATE)
