"""The rectangles that carry a window out of where it was asked for, and back."""

from dataclasses import dataclass

from remake.toolbox.canvas import Canvas
from remake.toolbox.geometry import Rect

ZOOM_TICKS = 8
_TRAIL = 3


@dataclass
class Zoom:
    start: Rect
    end: Rect
    opening: object = None  # the window that is not drawn until this is over
    ticks: int = 0

    def draw(self, canvas: Canvas) -> None:
        for step in range(max(self.ticks - _TRAIL, 0), self.ticks + 1):
            part = (step + 1) / (ZOOM_TICKS + 1)
            # Slow at the small end, so that it seems to come closer.
            part = part**2 if self.opening else 1 - (1 - part) ** 2
            canvas.dotted(self.start.toward(self.end, part))
