"""This window lists each round's scores, and the totals and places so far."""

from collections.abc import Callable, Sequence

from remake.ayafuda import places
from remake.referee.ayafuda.view import MatchView
from remake.scenes.amounts import ink_for, signed
from remake.toolbox.canvas import Align, Canvas
from remake.toolbox.geometry import Point, Rect
from remake.toolbox.input import Input
from remake.toolbox.lists import BAR, ListBox
from remake.toolbox.pad import Table
from remake.toolbox.palette import BLACK, SLATE
from remake.toolbox.transcript import speak_table
from remake.toolbox.windows import Window
from remake.toolbox.words import Words

ROW = 19

Cell = str | int  # a number is an amount won or lost


def draw_row(
    canvas: Canvas,
    rect: Rect,
    widths: Sequence[int],
    cells: Sequence[Cell],
    ink: int = BLACK,
    bold: bool = False,
) -> None:
    """Draw a row of a table, with the first cell aligned left and the others aligned right."""
    x = rect.x
    for width, cell in zip(widths, cells, strict=True):
        align: Align = "left" if x == rect.x else "right"
        text, color = (cell, ink) if isinstance(cell, str) else (signed(cell), ink_for(cell))
        canvas.label(Rect(x, rect.y, width, rect.h), text, color, align, bold)
        x += width


class ScoreSheet(Window):
    """This window lists each round's scores, and keeps up with the match while it is open."""

    takes_keys = False
    _WIDTHS = (35, 55, 55, 55, 55)

    def __init__(self, view: Callable[[], MatchView]) -> None:
        super().__init__("menu.score", 278, 197, at=(5, 142))  # clear of the field and the hand
        self._view = view
        self._list = ListBox(Rect(-1, 33, 280, 130), 16, self._draw_round, lambda row: None)
        self._list.selected = -1

    def handle_content(self, input: Input) -> None:
        self._list.handle(input if input.key.startswith("page") else input._replace(key=""))
        self._list.selected = -1

    def _draw_round(self, canvas: Canvas, row: int, rect: Rect) -> None:
        cells: list[Cell] = [str(row + 1), *self._view().scores[row].deltas]
        draw_row(canvas, rect.inset(4, 0), self._WIDTHS, cells, bold=True)

    def draw_content(self, canvas: Canvas) -> None:
        words, view = canvas.words, self._view()
        if self._list.count != len(view.scores):
            self._list.count = len(view.scores)
            self._list.top = max(len(view.scores) - 8, 0)
        self._list.draw(canvas)
        if not view.scores:
            canvas.label(self._list.rect, words("score.none_yet"), SLATE)
        canvas.text(4, 17, words("score.number"), SLATE)
        for seat, name in enumerate(map(words.name, view.names)):
            width = self._WIDTHS[1] - 4
            lines = words.wrap(name, width)
            if len(lines) > 2:  # there is room for two lines, which hold eight Chinese characters
                lines = [lines[0], " ".join(lines[1:])]
            for row, line in enumerate(reversed(lines)):
                rect = Rect(8 + sum(self._WIDTHS[: seat + 1]), 16 - 14 * row, width, 16)
                canvas.label(rect, line, BLACK, "right", bold=len(lines) == 1)
        rows: dict[int, list[Cell]] = {
            163: [words("score.total"), *view.totals],
            179: [words("score.place"), *(words(f"place.{p}") for p in places(view.totals))],
        }
        for y, cells in rows.items():
            draw_row(canvas, Rect(4, y, 0, ROW), self._WIDTHS, cells, bold=True)
        speak_table(canvas, Rect(0, 0, self.rect.w, self.rect.h), self._table(words, view))

    def _table(self, words: Words, view: MatchView) -> Table:
        rows = [[str(n), *map(signed, score.deltas)] for n, score in enumerate(view.scores, 1)]
        rows.append([words("score.total"), *map(signed, view.totals)])
        rows.append([words("score.place"), *(words(f"place.{p}") for p in places(view.totals))])
        return Table([words("score.number"), *map(words.name, view.names)], rows, kind="names")

    def explain_content(self, words: Words, point: Point) -> str:
        return words("explain.score_sheet") if point[0] < self.rect.w - BAR else ""
