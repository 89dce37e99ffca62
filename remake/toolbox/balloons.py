"""Draws the balloons for remarks and for Balloon Help, and decides when help appears."""

from typing import Literal

from remake.toolbox.canvas import Canvas
from remake.toolbox.geometry import DESK, NOWHERE, SCREEN, Point, Rect
from remake.toolbox.palette import BLACK, WHITE
from remake.toolbox.words import LINE

Side = Literal["above", "below", "left", "right"]

_TAIL, _TAIL_BASE = 10, 12  # the tail's length, and its width where it joins the body
_FALLBACK_SIDES: dict[Side, tuple[Side, ...]] = {
    "above": ("below", "right", "left"),
    "below": ("above", "right", "left"),
    "left": ("right", "below", "above"),
    "right": ("left", "below", "above"),
}

# These are for Balloon Help.
REST_TICKS = 6  # the pointer must rest this long on something before its balloon appears
_HELP_WIDTH = 190
_TOLERANCE = 60  # pixels that the pointer may move over one thing before the balloon moves too


def draw_balloon(
    canvas: Canvas,
    tip: Point,
    title: str,
    text: str,
    side: Side = "above",
    widest: int = 230,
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


class BalloonHelp:
    def __init__(self) -> None:
        self.text = ""
        self._tip = NOWHERE
        self._side: Side = "below"
        self._ticks = 0

    @property
    def showing(self) -> bool:
        return bool(self.text) and self._ticks >= REST_TICKS

    def update(self, explanation: tuple[str, Point | Rect] | None) -> bool:
        """Set the help text and what it points at. Return True if the balloon came or went."""
        text, place = explanation or ("", NOWHERE)
        tip, side = _tip_and_side(place)
        was_showing = self.showing
        limit = 0 if isinstance(place, Rect) else _TOLERANCE
        if text != self.text or max(abs(tip[0] - self._tip[0]), abs(tip[1] - self._tip[1])) > limit:
            self._ticks = 0
        if not self.showing:
            self.text, self._tip, self._side = text, tip, side
        self._ticks += 1
        return was_showing != self.showing

    def draw(self, canvas: Canvas) -> None:
        if self.showing:
            draw_balloon(canvas, self._tip, "", self.text, self._side, _HELP_WIDTH)


def _tip_and_side(place: Point | Rect) -> tuple[Point, Side]:
    """Return the point that a help balloon's tail touches, and the side that its body goes on.

    `place` is the mouse position, or the rectangle of a menu title or item. It is left uncovered.
    """
    if not isinstance(place, Rect):
        x, y = place
        return ((x, y - 3), "above") if y > SCREEN.h // 3 else ((x + 4, y + 16), "below")
    if place.y < DESK.y:
        return (place.center[0], place.bottom - 2), "below"
    if place.right + _HELP_WIDTH + 36 <= SCREEN.w:
        return (place.right - 3, place.center[1]), "right"
    return (place.x + 2, place.center[1]), "left"
