"""The backs of cards, and a card that turns over."""

from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np

from remake.toolbox.canvas import Canvas
from remake.toolbox.geometry import Rect
from remake.toolbox.palette import BLACK, rgb


def _waves(x: Any, y: Any) -> Any:
    """青海波: rows of fans, each row lying over the one above."""
    rings = []
    for row in y // 4 + 2, y // 4 + 1:
        across = (x + 8 * (row % 2)) % 16 - 7.5
        rings.append(np.hypot(across, (y - 4 * row + 0.5) * 1.05))
    distance = np.where(rings[0] < 8.4, rings[0], rings[1])
    return np.select([distance > 7.4, distance % 2.5 < 1], [2, 1], 0)


def _lattice(x: Any, y: Any) -> Any:
    down, up = (x + y) % 8, (x - y) % 8
    return np.select([(down == 0) | (up == 0), (down == 4) & (up == 4)], [1, 2], 0)


def _arrows(x: Any, y: Any) -> Any:
    """矢絣."""
    return np.where(x % 8 == 0, 2, (y + abs(x % 8 - 4) + 5 * (x // 8)) // 5 % 2)


def _rings(x: Any, y: Any) -> Any:
    """七宝."""
    near = [abs(np.hypot((x + o) % 12 - 6, (y + o) % 12 - 6) - 6) < 0.5 for o in (0, 6)]
    return np.where(near[0] | near[1], 2, (x % 6 == 0) & (y % 6 == 0))


_BACKS: dict[str, tuple[Callable[[Any, Any], Any], tuple[int, ...]]] = {
    "back_waves": (_waves, (0x660033, 0x993366, 0xCC6699)),
    "back_lattice": (_lattice, (0x003399, 0x6699FF, 0xFFFFFF)),
    "back_arrows": (_arrows, (0x663399, 0xEEEEEE, 0x330066)),
    "back_gold": (_rings, (0x220000, 0xCC3333, 0xFFCC33)),
}


@cache
def card_back(w: int, h: int, design: str = "back_waves") -> Canvas:
    sprite = Canvas(w, h)
    sprite.box(sprite.rect, rgb(0x330000), BLACK, min(4, w // 6))
    inside = sprite.rect.inset(2 if w > 20 else 1)
    sprite.frame(inside, rgb(0xCC9933))
    weave, colors = _BACKS.get(design, _BACKS["back_waves"])
    x, y, w, h = inside.inset(1)
    rows, columns = np.mgrid[:h, :w]
    sprite.pixels[y : y + h, x : x + w] = np.array([rgb(c) for c in colors])[weave(columns, rows)]
    return sprite


def draw_turning(canvas: Canvas, rect: Rect, before: Canvas, after: Canvas, part: float) -> None:
    """A card `part` of the way through turning over."""
    width = round(rect.w * abs(1 - 2 * part))
    canvas.stretch(before if part < 0.5 else after, Rect.around(rect.center, width, rect.h))
