"""Defines points and rectangles, which are measured in pixels."""

from __future__ import annotations

from typing import NamedTuple

Point = tuple[int, int]


class Rect(NamedTuple):
    x: int
    y: int
    w: int
    h: int

    @staticmethod
    def around(center: Point, w: int, h: int) -> Rect:
        return Rect(center[0] - w // 2, center[1] - h // 2, w, h)

    @property
    def right(self) -> int:
        return self.x + self.w

    @property
    def bottom(self) -> int:
        return self.y + self.h

    @property
    def center(self) -> Point:
        return self.x + self.w // 2, self.y + self.h // 2

    def holds(self, point: Point) -> bool:
        return self.x <= point[0] < self.right and self.y <= point[1] < self.bottom

    def inset(self, dx: int, dy: int | None = None) -> Rect:
        dy = dx if dy is None else dy
        return Rect(self.x + dx, self.y + dy, self.w - 2 * dx, self.h - 2 * dy)

    def moved(self, dx: int, dy: int) -> Rect:
        return Rect(self.x + dx, self.y + dy, self.w, self.h)

    def toward(self, goal: Rect, part: float) -> Rect:
        """Return the rectangle that is a fraction `part` of the way from this one to `goal`."""
        return Rect(*(round(a + (b - a) * part) for a, b in zip(self, goal, strict=True)))

    def kept_in(self, bounds: Rect) -> Rect:
        """Return this rectangle, moved just enough to lie inside `bounds`."""
        x = max(bounds.x, min(self.x, bounds.right - self.w))
        return Rect(x, max(bounds.y, min(self.y, bounds.bottom - self.h)), self.w, self.h)


SCREEN = Rect(0, 0, 640, 480)
DESK = Rect(0, 20, 640, 460)  # the screen below the menu bar
NOWHERE = (-1000, -1000)


def ease(part: float) -> float:
    """Map progress from 0 to 1 onto a curve that starts and ends slowly, clamping it first."""
    part = min(max(part, 0), 1)
    return part * part * (3 - 2 * part)
