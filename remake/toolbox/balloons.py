"""Draws the balloons that hold help texts and the players' remarks."""

from typing import Literal

from remake.toolbox.canvas import Canvas
from remake.toolbox.geometry import DESK, Point, Rect
from remake.toolbox.palette import BLACK, WHITE
from remake.toolbox.words import LINE

Side = Literal["above", "below", "left", "right"]

WIDEST = 230
_TAIL, _TAIL_BASE = 10, 12  # the tail's length, and its width where it joins the body
_FALLBACK_SIDES: dict[Side, tuple[Side, ...]] = {
    "above": ("below", "right", "left"),
    "below": ("above", "right", "left"),
    "left": ("right", "below", "above"),
    "right": ("left", "below", "above"),
}


def draw_balloon(
    canvas: Canvas,
    tip: Point,
    title: str,
    text: str,
    side: Side = "above",
    widest: int = WIDEST,
    bold: bool = False,
    bounds: Rect = DESK,
) -> Rect:
    """Draw a balloon that points at `tip`, and return the rectangle of its body.

    The body goes on the given side of the tip, or on another side if there is no room.
    """
    words = canvas.words
    lines = [(line, bold) for line in words.wrap(text, widest, bold)]
    if title:
        lines.insert(0, (title, True))
    width = max(*(words.width(*line) + 20 for line in lines), 36)
    size, bounds = (width, len(lines) * LINE + 12), bounds.inset(4)
    sides = (each for each in (side, *_FALLBACK_SIDES[side]) if _fits(tip, size, each, bounds))
    side = next(sides, side)
    body = _body(tip, size, side).kept_in(bounds)
    canvas.box(body, WHITE, BLACK, 9)
    _draw_tail(canvas, body, tip, side)
    canvas.text(body.x + 10, body.y + 6, title, bold=True)
    canvas.paragraph(body.x + 10, body.y + 6 + (LINE if title else 0), widest, text, bold=bold)
    return body


def _body(tip: Point, size: tuple[int, int], side: Side) -> Rect:
    (x, y), (w, h) = tip, size
    corners = {
        "above": (x - min(30, w // 2), y - _TAIL - h),
        "below": (x - min(30, w // 2), y + _TAIL + 1),
        "left": (x - _TAIL - w, y - 13),
        "right": (x + _TAIL + 1, y - 13),
    }
    return Rect(*corners[side], w, h)


def _fits(tip: Point, size: tuple[int, int], side: Side, bounds: Rect) -> bool:
    """Return True if a balloon that points at `tip` has room on this side of it, in `bounds`."""
    body = _body(tip, size, side)
    kept = body.kept_in(bounds)
    pushed_back = {
        "above": kept.y > body.y,
        "below": kept.y < body.y,
        "left": kept.x > body.x,
        "right": kept.x < body.x,
    }
    return not pushed_back[side]


def _draw_tail(canvas: Canvas, body: Rect, tip: Point, side: Side) -> None:
    if side in ("above", "below"):
        x = min(max(tip[0] + 4, body.x + 10), body.right - 10 - _TAIL_BASE)
        y = body.bottom - 1 if side == "above" else body.y
        base = (x, y), (x + _TAIL_BASE, y)
    else:
        x = body.right - 1 if side == "left" else body.x
        y = min(max(tip[1] - 2, body.y + 8), body.bottom - 7 - _TAIL_BASE)
        base = (x, y), (x, y + _TAIL_BASE - 2)
    canvas.triangle(*base, tip, WHITE)
    canvas.line(*base, WHITE)
    for corner in base:
        canvas.line(corner, tip, BLACK)
