"""A card that turns from its back to its face, at either table."""

from remake.toolbox.canvas import Canvas
from remake.toolbox.geometry import Rect


def draw_turning(canvas: Canvas, rect: Rect, before: Canvas, after: Canvas, part: float) -> None:
    """A card `part` of the way through turning over."""
    width = round(rect.w * abs(1 - 2 * part))
    canvas.stretch(before if part < 0.5 else after, Rect.around(rect.center, width, rect.h))
