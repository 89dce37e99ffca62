"""The round's result, the standings, and the score sheet."""

from collections.abc import Callable, Sequence

from remake.ayafuda import places, worth
from remake.ayafuda.events import SEATS
from remake.referee.ayafuda.view import MatchView
from remake.scenes.amounts import ink_for, signed
from remake.toolbox.brush import brush
from remake.toolbox.canvas import Align, Canvas
from remake.toolbox.geometry import Rect
from remake.toolbox.input import Input
from remake.toolbox.lists import ListBox
from remake.toolbox.palette import BLACK, CREAM, RED, SLATE
from remake.toolbox.windows import Choice, Dialog, Window
from remake.toolbox.words import Words

# Between the trays, so that the hands stay in view.
MIDDLE = Rect(152, 136, 336, 196)
ROW = 19

Cell = str | int  # a number is an amount won or lost


def draw_row(
    canvas: Canvas, rect: Rect, widths: Sequence[int], cells: Sequence[Cell], ink: int = BLACK
) -> None:
    """The first cell is set to the left, and the others to the right."""
    x = rect.x
    for width, cell in zip(widths, cells, strict=True):
        align: Align = "left" if x == rect.x else "right"
        text, color = (cell, ink) if isinstance(cell, str) else (signed(cell), ink_for(cell))
        canvas.label(Rect(x, rect.y, width, rect.h), text, color, align)
        x += width


def _draw_heading(canvas: Canvas, title: str, widths: Sequence[int], keys: Sequence[str]) -> None:
    brush(canvas, (24, 20), "small", "勝", RED)
    canvas.label(Rect(46, 4, MIDDLE.w - 54, 32), title, BLACK, "left", bold=True)
    headings = [canvas.words(f"score.{key}") if key else "" for key in keys]
    draw_row(canvas, Rect(12, 40, 0, ROW), widths, headings, SLATE)
    canvas.fill(Rect(8, 40 + ROW, MIDDLE.w - 16, 1), BLACK)


def _row_rect(canvas: Canvas, row: int, lit: bool) -> Rect:
    rect = Rect(8, 62 + row * (ROW + 2), MIDDLE.w - 16, ROW + 2)
    if lit:
        canvas.fill(rect, CREAM)
    return rect.inset(4, 0)


class _Result(Dialog):
    def __init__(self, words: Words, view: MatchView, *choices: Choice) -> None:
        super().__init__(MIDDLE)
        self._view = view
        self.add_buttons(words, *choices)


class RoundResult(_Result):
    def draw_content(self, canvas: Canvas) -> None:
        words, view, widths = canvas.words, self._view, (100, 52, 44, 58, 58)
        score = view.score
        assert score
        title = words("score.winner", name=words.name(view.names[score.winner]))
        _draw_heading(canvas, title, widths, ("", "worth", "double", "round", "total"))
        for seat, name in enumerate(map(words.name, view.names)):
            won = seat == score.winner
            cells: list[Cell] = [
                words("score.dealer", name=name) if seat == view.dealer else name,
                "–" if won else str(worth(score.hands[seat])),
                "" if won else f"×{score.stakes[seat]}",
                score.deltas[seat],
                view.totals[seat],
            ]
            draw_row(canvas, _row_rect(canvas, seat, won), widths, cells)
        note = "score.dealer_won" if score.winner == view.dealer else "score.dealer_lost"
        canvas.paragraph(12, 156, 232, words(note), SLATE)


class Standings(_Result):
    def draw_content(self, canvas: Canvas) -> None:
        words, view, widths = canvas.words, self._view, (172, 70, 70)
        _draw_heading(canvas, words("score.final", n=view.round), widths, ("", "wins", "total"))
        for row, (place, seat) in enumerate(
            sorted(zip(places(view.totals), range(SEATS), strict=True))
        ):
            cells: list[Cell] = [
                f"{words(f'place.{place}')}   {words.name(view.names[seat])}",
                str(sum(score.winner == seat for score in view.scores)),
                view.totals[seat],
            ]
            draw_row(canvas, _row_rect(canvas, row, place == 1), widths, cells)


class ScoreSheet(Window):
    """§6: the score so far. It follows the match while it is open."""

    takes_keys = False
    _WIDTHS = (44, 62, 62, 62, 62)

    def __init__(self, view: Callable[[], MatchView]) -> None:
        super().__init__("menu.score", 328, 190)
        self._view = view
        self._list = ListBox(Rect(-1, 22, 330, 130), 16, self._draw_round, lambda row: None)
        self._list.selected = -1

    def handle_content(self, input: Input) -> None:
        self._list.handle(input if input.key.startswith("page") else input._replace(key=""))
        self._list.selected = -1

    def _draw_round(self, canvas: Canvas, row: int, rect: Rect) -> None:
        cells: list[Cell] = [str(row + 1), *self._view().scores[row].deltas]
        draw_row(canvas, rect.inset(10, 0), self._WIDTHS, cells)

    def draw_content(self, canvas: Canvas) -> None:
        words, view = canvas.words, self._view()
        if self._list.count != len(view.scores):
            self._list.count = len(view.scores)
            self._list.top = max(len(view.scores) - 8, 0)
        self._list.draw(canvas)
        if not view.scores:
            canvas.label(self._list.rect, words("score.none_yet"), SLATE)
        rows: dict[int, list[Cell]] = {
            2: [words("score.number"), *map(words.name, view.names)],
            153: [words("score.total"), *view.totals],
            170: [words("score.place"), *(words(f"place.{p}") for p in places(view.totals))],
        }
        for y, cells in rows.items():
            draw_row(canvas, Rect(10, y, 0, ROW), self._WIDTHS, cells)
