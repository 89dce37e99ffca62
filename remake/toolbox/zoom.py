"""Animates the outlines that grow as a window opens, and shrink as it closes."""

from typing import NamedTuple

from remake.toolbox.canvas import Canvas
from remake.toolbox.windows import Dialog, Window

ZOOM_TICKS = 8
_TRAIL = 3  # how many earlier outlines stay visible
_GAP_TICKS = 4  # nothing is animated if frames are further apart than this, as in tests


class _Zoom(NamedTuple):
    window: Window
    opening: bool
    start: int


class Zooms:
    def __init__(self) -> None:
        self._zooms: list[_Zoom] = []
        self._now = self._last_frame = self._steady_since = 0

    def note_frame(self) -> None:
        """Record that a frame is being shown. Windows animate only while frames come steadily."""
        if self._now - self._last_frame > _GAP_TICKS:
            self._steady_since = self._now
        self._last_frame = self._now

    def begin(self, window: Window, opening: bool) -> None:
        steady_for = self._last_frame - self._steady_since
        if steady_for >= ZOOM_TICKS and self._now - self._last_frame <= _GAP_TICKS:
            self._zooms = [zoom for zoom in self._zooms if zoom.window is not window]
            self._zooms.append(_Zoom(window, opening, self._now))

    def clear(self) -> None:
        self._zooms = []

    def hides(self, window: Dialog) -> bool:
        return any(zoom.window is window for zoom in self._zooms)

    def tick(self) -> bool:
        """Advance by one tick, and return True if an animation was running."""
        moving = bool(self._zooms)
        self._now += 1
        self._zooms = [zoom for zoom in self._zooms if self._now - zoom.start < ZOOM_TICKS]
        return moving

    def draw(self, canvas: Canvas) -> None:
        for window, opening, start in self._zooms:
            age = self._now - start
            for step in range(max(age - _TRAIL, 0), age + 1):
                part = (step + 1 if opening else ZOOM_TICKS - step) / (ZOOM_TICKS + 1)
                # Squaring makes the outline move slowly while it is small.
                canvas.dotted(window.source.toward(window.outline, part**2))
