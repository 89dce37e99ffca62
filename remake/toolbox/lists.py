"""Provides a scrolling list. It draws only the visible rows, so a long list is no slower."""

from collections.abc import Callable, Sequence

from remake.toolbox.canvas import Canvas
from remake.toolbox.geometry import Point, Rect
from remake.toolbox.input import Clicks, Input
from remake.toolbox.palette import BLACK, GREY, INDIGO, LAVENDER, NAVY, PALE, SILVER, WHITE
from remake.toolbox.words import Words

BAR = 16
_ARROW = """
    .....#...... ....#o#..... ...#ooo#.... ..#ooooo#... .#ooooooo#..
    ####ooo####. ...#ooo#.... ...#ooo#.... ...#####....
"""


class ListBox:
    def __init__(
        self,
        rect: Rect,
        row_height: int,
        draw_row: Callable[[Canvas, int, Rect], None],
        choose: Callable[[int], None],
        clicks: int = 2,
        headings: Sequence[str] = (),
    ) -> None:
        """Make the list. `headings` are the string keys of its columns, for the pad."""
        self.rect, self.headings = rect, headings
        self._count = 0
        self.selected = 0
        self.top = 0
        self._row_height, self._draw_row, self._choose = row_height, draw_row, choose
        self._clicks_to_choose = clicks
        self._rows_per_page = (rect.h - 2) // row_height
        self._bar = Rect(rect.right - BAR, rect.y, BAR, rect.h)
        self._track = self._bar.inset(0, BAR - 1)
        self._dragging = False
        self._scrolling = 0  # rows to scroll at each repeat, while the scroll bar is held
        self._presses = Clicks()

    @property
    def count(self) -> int:
        return self._count

    @count.setter
    def count(self, count: int) -> None:
        self._count, self.selected = count, min(self.selected, max(count - 1, 0))
        self._scroll_to(self.top)

    @property
    def in_view(self) -> range:
        return range(self.top, min(self.top + self._rows_per_page, self.count))

    def row_rect(self, row: int) -> Rect:
        y = self.rect.y + 1 + (row - self.top) * self._row_height
        return Rect(self.rect.x + 1, y, self.rect.w - BAR - 1, self._row_height)

    @property
    def _thumb(self) -> Rect:
        part = self.top / max(self.count - self._rows_per_page, 1)
        return Rect(self._bar.x, self._track.y + round(part * (self._track.h - BAR)), BAR, BAR)

    def handle(self, input: Input) -> None:
        self._presses.update(input)
        if input.pressed:
            self._press(input)
        if not input.down:
            self._dragging, self._scrolling = False, 0
        elif self._dragging and not input.pressed:
            part = (input.pointer[1] - self._track.y - BAR / 2) / (self._track.h - BAR)
            self._scroll_to(round(part * (self.count - self._rows_per_page)))
        elif self._presses.repeating:
            self._scroll_to(self.top + self._scrolling)
        self._scroll_to(self.top - 3 * input.wheel)

        steps = {
            "up": -1,
            "down": 1,
            "pageup": -self._rows_per_page,
            "pagedown": self._rows_per_page,
        }
        steps |= {"home": -self.count, "end": self.count}
        if self.count and input.key in steps:
            self.selected = min(max(self.selected + steps[input.key], 0), self.count - 1)
            self._scroll_to(
                min(max(self.top, self.selected - self._rows_per_page + 1), self.selected)
            )

    def _press(self, input: Input) -> None:
        if self._thumb.holds(input.pointer):
            self._dragging = True
        elif self._bar.holds(input.pointer):
            rows = self._rows_per_page if self._track.holds(input.pointer) else 1
            self._scrolling = -rows if input.pointer[1] < self._thumb.y else rows
            self._scroll_to(self.top + self._scrolling)
        for row in self.in_view:
            if self.row_rect(row).holds(input.pointer):
                self.click(row, can_be_second=self._presses.count > 1)

    def click(self, row: int, can_be_second: bool = True) -> None:
        """Select a row, and choose it if it is clicked twice or if one click is enough here."""
        double, self.selected = can_be_second and row == self.selected, row
        if double or self._clicks_to_choose == 1:
            self._choose(row)

    def turn_page(self, step: int) -> None:
        self._scroll_to(self.top + step * self._rows_per_page)

    def _scroll_to(self, top: int) -> None:
        self.top = max(min(top, self.count - self._rows_per_page), 0)

    def explain(self, words: Words, point: Point) -> str:
        if not self._bar.holds(point):
            return words.balloon("list") if self.rect.holds(point) else ""
        if self.count <= self._rows_per_page:
            return words.balloon("scroll_bar", enabled=False)
        if self._thumb.holds(point):
            return words.balloon("scroll_box")
        return words.balloon("scroll_bar" if self._track.holds(point) else "scroll_arrow")

    def draw_row(self, canvas: Canvas, row: int) -> None:
        self._draw_row(canvas, row, self.row_rect(row))

    def draw(self, canvas: Canvas) -> None:
        canvas.box(self.rect, WHITE)
        for row in self.in_view:
            if row == self.selected:
                canvas.fill(self.row_rect(row), LAVENDER)
            self.draw_row(canvas, row)
        canvas.box(self._bar, PALE)
        scrolls = self.count > self._rows_per_page
        for y, direction in (self._bar.y, -1), (self._bar.bottom - BAR, 1):
            box = Rect(self._bar.x, y, BAR, BAR)
            canvas.box(box, PALE)
            inks = {"#": GREY}
            if scrolls:
                canvas.bevel(box.inset(1), WHITE, SILVER)
                inks = {"#": NAVY, "o": NAVY if self._scrolling == direction else LAVENDER}
            if direction < 0:
                canvas.pattern((box.x + 2, box.y + 3), _ARROW, inks)
            else:
                canvas.pattern((box.x + 2, box.y + 4), " ".join(reversed(_ARROW.split())), inks)
        if scrolls:
            canvas.stipple(self._track.inset(1), SILVER)
            draw_thumb(canvas, self._thumb)


def draw_thumb(canvas: Canvas, rect: Rect) -> None:
    """Draw the box that is dragged along a scroll bar or a slider."""
    canvas.box(rect, SILVER, BLACK)
    canvas.bevel(rect.inset(1), WHITE, INDIGO)
    for y in range(rect.y + 4, rect.bottom - 4, 2):
        canvas.line((rect.x + 4, y), (rect.right - 5, y), INDIGO)
