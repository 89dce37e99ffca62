"""Draws Best Scores, the page of Statistics that lists the player's ten best match totals."""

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
from remake.scenes.coach.panels import OCHRE, draw_report_card
from remake.scenes.portraits import Mood, portrait
from remake.storage.statistics import Statistics
from remake.storage.summaries import Summary
from remake.toolbox.canvas import Canvas
from remake.toolbox.geometry import Rect
from remake.toolbox.pad import Table
from remake.toolbox.palette import BLACK, GOLD, SILVER, SLATE, rgb
from remake.toolbox.sheets import tile
from remake.toolbox.transcript import speak_table, unspoken
from remake.toolbox.words import Words

PLACES = 10
PANEL = Rect(12, 11, 520, 339)
_BANNER = PANEL._replace(h=62)
_ROW = Rect(PANEL.x + 10, _BANNER.bottom + 25, PANEL.w - 20, 24)
_COLUMNS = {"name": (30, 140), "opponents": (176, 132), "date": (314, 84), "total": (424, 70)}
_MEDALS = GOLD, SILVER, rgb(0xCC6633)


def draw_best_scores(canvas: Canvas, statistics: Statistics, laps: int) -> None:
    words, best = canvas.words, statistics.best(laps, PLACES)
    draw_report_card(canvas, PANEL._replace(y=_BANNER.bottom, h=PANEL.h - _BANNER.h))
    _draw_banner(canvas)
    titles = [words(f"best.{key}") for key in _COLUMNS]
    _draw_cells(canvas, _ROW.moved(0, -20), titles, [BROWN] * len(titles))
    canvas.fill(_ROW._replace(h=1), OCHRE)
    rows = []
    for place in range(PLACES):
        row = _ROW.moved(0, _ROW.h * place)
        if place < len(best):
            if best[place] is statistics.counted[0][1]:  # the match last played
                canvas.fill(row.inset(0, 1), LEMON)
                canvas.stamp_around(art("star"), (row.right - 66, row.center[1]))
            cells = _cells(words, best[place])
            _draw_cells(canvas, row, cells, [BLACK, SLATE, SLATE, ink_for(best[place].score)])
            rows.append([str(place + 1), *cells])
        else:
            draw_dotted_line(canvas, Rect(row.x + 30, row.y + 16, row.w - 36, 1), TAN)
        medal = Rect(row.x + 3, row.y + 3, 19, 19)
        if place < len(_MEDALS):
            canvas.box(medal, _MEDALS[place], BROWN, 9)
        with unspoken(canvas):
            canvas.label(medal.moved(0, 1), str(place + 1), BLACK, bold=True)
    listed = Rect(PANEL.x, _BANNER.bottom, PANEL.w, _ROW.y + _ROW.h * len(best) - _BANNER.bottom)
    speak_table(canvas, listed, Table(["", *titles], rows, words("best.title")))
    if unread := statistics.unread:
        _draw_notice(canvas, PANEL.bottom - 14, words("statistics.reading", n=unread))
    elif statistics.done and not best:
        _draw_notice(canvas, _ROW.y + 108, words("best.none"))


def _draw_notice(canvas: Canvas, y: int, text: str) -> None:
    notice = Rect.around((PANEL.center[0], y), 360, 24)
    canvas.box(notice, LEMON, BROWN)
    canvas.label(notice, text, bold=True)


def _draw_banner(canvas: Canvas) -> None:
    tile(canvas, "cloth", _BANNER)
    title = headline(canvas.words, canvas.words("best.title"), GOLD, BLACK)
    canvas.stamp_around(title, _BANNER.center)
    for x, who in (_BANNER.x + 14, "daruma"), (_BANNER.right - 70, "tanuki"):
        canvas.stamp(portrait(who, Mood.PLEASED), x, _BANNER.y + 5)
    canvas.fill(_BANNER._replace(y=_BANNER.bottom - 1, h=1), BLACK)


def _cells(words: Words, match: Summary) -> list[str]:
    level, date = level_name(words, "opponents", match.level or ""), words.legible(match.date[:10])
    return [words.name(match.name), level, date, signed(match.score)]


def _draw_cells(canvas: Canvas, row: Rect, cells: list[str], inks: list[int]) -> None:
    for (key, (x, w)), cell, ink in zip(_COLUMNS.items(), cells, inks, strict=True):
        rect = Rect(row.x + x, row.y + 1, w, row.h)
        canvas.label(rect, cell, ink, "right" if key == "total" else "left", bold=ink != SLATE)
