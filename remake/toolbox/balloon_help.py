"""Balloon Help: when the balloon comes up, and where it points."""

from remake.toolbox.balloons import Side, draw_balloon
from remake.toolbox.canvas import Canvas
from remake.toolbox.geometry import DESK, NOWHERE, SCREEN, Point, Rect

REST_TICKS = 6  # a pointer that only passes over something raises no balloon
_WIDEST = 190
_STRAY = 60  # how far the pointer may wander over one thing before the balloon follows


class BalloonHelp:
    def __init__(self) -> None:
        self.text = ""
        self._tip = NOWHERE
        self._side: Side = "below"
        self._ticks = 0

    @property
    def showing(self) -> bool:
        return bool(self.text) and self._ticks >= REST_TICKS

    def follow(self, explanation: tuple[str, Point | Rect] | None) -> bool:
        """Given what is under the pointer, and its place. Says whether the picture changed."""
        text, place = explanation or ("", NOWHERE)
        tip, side = _aim(place)
        was_showing = self.showing
        slack = 0 if isinstance(place, Rect) else _STRAY
        if text != self.text or max(abs(tip[0] - self._tip[0]), abs(tip[1] - self._tip[1])) > slack:
            self._ticks = 0
        if not self.showing:
            self.text, self._tip, self._side = text, tip, side
        self._ticks += 1
        return was_showing != self.showing

    def draw(self, canvas: Canvas) -> None:
        if self.showing:
            draw_balloon(canvas, self._tip, "", self.text, self._side, _WIDEST)


def _aim(place: Point | Rect) -> tuple[Point, Side]:
    """A balloon keeps clear of the pointer, and of the menu that it is about."""
    if not isinstance(place, Rect):
        x, y = place
        return ((x, y - 3), "above") if y > SCREEN.h // 3 else ((x + 4, y + 16), "below")
    if place.y < DESK.y:
        return (place.center[0], place.bottom - 2), "below"
    if place.right + _WIDEST + 36 <= SCREEN.w:
        return (place.right - 3, place.center[1]), "right"
    return (place.x + 2, place.center[1]), "left"
