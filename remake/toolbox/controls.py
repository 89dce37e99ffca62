"""Provides check boxes, radio buttons and the progress bar."""

from collections.abc import Callable
from dataclasses import dataclass, field

from remake.toolbox.buttons import Button
from remake.toolbox.canvas import Canvas
from remake.toolbox.geometry import Rect
from remake.toolbox.pad import Control
from remake.toolbox.palette import BLACK, GREY, LAVENDER, WHITE, rgb
from remake.toolbox.words import Words


@dataclass(eq=False)
class CheckBox(Button):
    """A check box holds no state: `checked` reads the value, and `action` must change it."""

    checked: Callable[[], bool] = field(kw_only=True)

    focus_keys, fits_in_bar = ("space",), False
    _radius = 0

    def draw(self, canvas: Canvas, lit: bool, focused: bool = False) -> None:
        ink = BLACK if self.enabled else GREY
        box = Rect(self.rect.x + 2, self.rect.center[1] - 6, 12, 12)
        canvas.box(box, WHITE, ink, self._radius)
        if lit:
            canvas.box(box.inset(1), WHITE, ink, max(self._radius - 1, 0))
        if self.checked():
            self._mark(canvas, box, ink)
        label = self.rect._replace(x=box.right + 5, w=self.rect.right - box.right - 5)
        canvas.label(label, canvas.words(self.label), ink, "left", bold=True)
        if focused:
            canvas.dotted(self.rect.inset(-1, 0))

    def control(self, words: Words) -> Control:
        return super().control(words)._replace(role="checkbox", checked=self.checked())

    def _mark(self, canvas: Canvas, box: Rect, ink: int) -> None:
        canvas.line((box.x, box.y), (box.right - 1, box.bottom - 1), ink)
        canvas.line((box.right - 1, box.y), (box.x, box.bottom - 1), ink)


class RadioButton(CheckBox):
    _radius = 6

    def control(self, words: Words) -> Control:
        """Return the HTML control. Buttons whose labels share a section exclude each other."""
        return super().control(words)._replace(role="radio", group=self.label.partition(".")[0])

    def _mark(self, canvas: Canvas, box: Rect, ink: int) -> None:
        canvas.fill(box.inset(3), ink, 3)


def draw_progress(canvas: Canvas, rect: Rect, part: float) -> None:
    canvas.box(rect, LAVENDER)
    done = round((rect.w - 2) * min(max(part, 0), 1))
    canvas.fill(rect.inset(1)._replace(w=done), rgb(0x444444))
