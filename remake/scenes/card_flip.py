"""This module draws a card that is turning over, for both games."""

from remake.toolbox.canvas import Canvas
from remake.toolbox.geometry import Rect


def draw_turning(canvas: Canvas, rect: Rect, before: Canvas, after: Canvas, part: float) -> None:
    """Draw a card that is `part` (0 to 1) of the way through turning from `before` to `after`."""
    width = round(rect.w * abs(1 - 2 * part))
    canvas.stretch(before if part < 0.5 else after, Rect.around(rect.center, width, rect.h))
