"""Decides when a Balloon Help balloon appears, and where it points."""

from remake.toolbox.balloons import Side, draw_balloon
from remake.toolbox.canvas import Canvas
from remake.toolbox.geometry import DESK, NOWHERE, SCREEN, Point, Rect

REST_TICKS = 6  # the pointer must rest this long on something before its balloon appears
_WIDEST = 190
_TOLERANCE = 60  # pixels that the pointer may move over one thing before the balloon moves too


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
            draw_balloon(canvas, self._tip, "", self.text, self._side, _WIDEST)


def _tip_and_side(place: Point | Rect) -> tuple[Point, Side]:
    """Return the point that a help balloon's tail touches, and the side that its body goes on.

    `place` is the mouse position, or the rectangle of a menu title or item. It is left uncovered.
    """
    if not isinstance(place, Rect):
        x, y = place
        return ((x, y - 3), "above") if y > SCREEN.h // 3 else ((x + 4, y + 16), "below")
    if place.y < DESK.y:
        return (place.center[0], place.bottom - 2), "below"
    if place.right + _WIDEST + 36 <= SCREEN.w:
        return (place.right - 3, place.center[1]), "right"
    return (place.x + 2, place.center[1]), "left"
