"""Where things lie on the Ayafuda table."""

import math
from functools import lru_cache

from remake.scenes.ayafuda.pieces import LARGE, SMALL
from remake.toolbox.geometry import Point, Rect

# Places are listed by side: from the bottom, clockwise. `Picture.side` says where a seat sits.
BOTTOM = 0
TRAYS = (
    Rect(10, 346, 620, 127),
    Rect(10, 60, 130, 277),
    Rect(150, 28, 340, 95),
    Rect(500, 60, 130, 277),
)
PLATES = (
    Rect(19, 354, 100, 18),
    Rect(18, 69, 90, 18),
    Rect(270, 97, 100, 18),
    Rect(508, 69, 90, 18),
)
TOTALS = (
    Rect(118, 354, 52, 18),
    Rect(18, 86, 90, 17),
    Rect(219, 97, 52, 18),
    Rect(508, 86, 90, 17),
)
FIELD = Rect(291, 134, *LARGE)
PILE = Rect(289, 244, *LARGE)
STRIP = Rect(200, 354, 422, 18)  # along the bottom tray: the prompt, or the replay controller
LEFT_FELT = Rect(146, 130, 98, 208)
RIGHT_FELT = Rect(394, 130, 102, 208)

HANDS = (
    Rect(18, 377, 604, 90),
    Rect(19, 107, 112, 222),
    Rect(159, 38, 322, 56),
    Rect(509, 107, 112, 222),
)


@lru_cache(maxsize=256)
def slots(side: int, count: int, face_up: bool) -> tuple[Rect, ...]:
    """Where each card of a hand lies. Later cards lie over earlier ones."""
    area = HANDS[side]
    if side == BOTTOM:
        rows = 1 if count <= 24 else 2 if count <= 56 else 3
        if rows == 1:
            return _grid(area, LARGE, count, 1, (64, 0))
        tucked = area._replace(h=LARGE[1] + area.h - area.h // rows)
        return _grid(tucked, LARGE, count, rows, (64, area.h // rows))
    if area.w > area.h:
        rows = 1 + (count > 12) + (count > 40) if face_up else 1
        step = (38, 18) if face_up else (30, 0)
        return _grid(area._replace(h=area.h + 18 * (rows > 1)), SMALL, count, rows, step)
    if face_up:
        columns = 2 if count <= 8 else 3 if count <= 33 else 6
        return _grid(area, SMALL, count, max(math.ceil(count / columns), 1), (38, 56))
    return _grid(area, (SMALL[1], SMALL[0]), count, max(count, 1), (0, 26))


def _grid(area: Rect, size: Point, count: int, rows: int, widest: Point) -> tuple[Rect, ...]:
    columns = max(math.ceil(count / rows), 1)
    dx = min(widest[0], (area.w - size[0]) / max(columns - 1, 1))
    dy = min(widest[1], (area.h - size[1]) / max(rows - 1, 1))
    x = area.x + (area.w - size[0] - dx * (columns - 1)) / 2
    y = area.y + (area.h - size[1] - dy * (rows - 1)) / 2
    places = (divmod(place, columns) for place in range(count))
    return tuple(Rect(int(x + dx * column), int(y + dy * row), *size) for row, column in places)


def card_at(point: Point, count: int) -> int | None:
    """Which card of the bottom hand is uppermost at a point."""
    if not HANDS[BOTTOM].inset(0, -4).holds(point):
        return None
    rects = slots(BOTTOM, count, True)
    return next((place for place in reversed(range(count)) if rects[place].holds(point)), None)
