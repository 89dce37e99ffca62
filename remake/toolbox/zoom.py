"""The rectangles that carry a window out of where it was asked for, and back."""

from typing import NamedTuple

from remake.toolbox.canvas import Canvas
from remake.toolbox.windows import Dialog, Window

ZOOM_TICKS = 8
_TRAIL = 3
_GAP_TICKS = 4  # a screen that is left for longer is being photographed, not watched


class _Zoom(NamedTuple):
    window: Window
    opening: bool
    start: int


class Zooms:
    def __init__(self) -> None:
        self._zooms: list[_Zoom] = []
        self._now = self._seen_at = self._watched_since = 0

    def seen(self) -> None:
        """Call for every frame that is shown."""
        if self._now - self._seen_at > _GAP_TICKS:
            self._watched_since = self._now
        self._seen_at = self._now

    def begin(self, window: Window, opening: bool) -> None:
        watched_for = self._seen_at - self._watched_since
        if watched_for >= ZOOM_TICKS and self._now - self._seen_at <= _GAP_TICKS:
            self._zooms = [zoom for zoom in self._zooms if zoom.window is not window]
            self._zooms.append(_Zoom(window, opening, self._now))

    def clear(self) -> None:
        self._zooms = []

    def hides(self, window: Dialog) -> bool:
        return any(zoom.window is window for zoom in self._zooms)

    def tick(self) -> bool:
        """Whether any was under way."""
        moving = bool(self._zooms)
        self._now += 1
        self._zooms = [zoom for zoom in self._zooms if self._now - zoom.start < ZOOM_TICKS]
        return moving

    def draw(self, canvas: Canvas) -> None:
        for window, opening, start in self._zooms:
            age = self._now - start
            for step in range(max(age - _TRAIL, 0), age + 1):
                part = (step + 1 if opening else ZOOM_TICKS - step) / (ZOOM_TICKS + 1)
                # Slow at the small end, as if from far away.
                canvas.dotted(window.source.toward(window.outline, part**2))
