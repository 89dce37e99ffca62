"""Says where things lie on the Ayafuda table. The four players' trays match `table.png`."""

import math
from functools import lru_cache
from typing import NamedTuple

from remake.scenes.ayafuda.pieces import LARGE, SMALL
from remake.scenes.portraits import FRAMED
from remake.toolbox.geometry import Point, Rect


class Plate(NamedTuple):
    """Holds the rectangles of the parts of one seat's name plate."""

    sheets: tuple[Rect, ...]  # the pieces of paper that the rest is drawn on
    face: Rect
    name: Rect  # wide enough for eight Chinese characters
    cards: Rect
    total: Rect
    marks: Rect  # holds a character's crest, or a person's status icons at a shared table
    dealer: Rect


class AidPlaces(NamedTuple):
    """Says where the list of last moves and the count of penalty cards due are drawn."""

    last_moves: Rect  # the panel's size when it is empty
    row_height: int  # the panel grows downward by this much for each move
    owed: Rect


def _plate(x: int, y: int) -> Plate:
    return Plate(
        sheets=(Rect(x, y, 114, 79),),
        face=Rect(x + 2, y + 2, *FRAMED),
        name=Rect(x + 3, y + 63, 108, 16),
        cards=Rect(x + 64, y + 17, 47, 29),
        total=Rect(x + 64, y + 47, 47, 15),
        marks=Rect(x + 63, y + 2, 49, 15),
        dealer=Rect(x - 7, y - 7, 21, 21),
    )


# Tuples are indexed by side, clockwise from the bottom. `Picture.side` says where a seat sits.
BOTTOM, LEFT, TOP, RIGHT = range(4)
TRAYS = (
    Rect(10, 346, 620, 130),
    Rect(10, 28, 130, 309),
    Rect(150, 28, 340, 95),
    Rect(500, 28, 130, 309),
)
PLATES = (
    Plate(
        sheets=(Rect(18, 354, 178, 19), Rect(18, 372, 64, 64)),
        face=Rect(20, 374, *FRAMED),
        name=Rect(23, 356, 105, 16),
        cards=Rect(129, 356, 65, 15),
        total=Rect(18, 435, 64, 17),
        marks=Rect(20, 453, 60, 16),
        dealer=Rect(9, 370, 21, 21),
    ),
    _plate(18, 36),
    _plate(158, 36),
    _plate(508, 36),
)
FIELD = Rect(291, 134, *LARGE)
PILE = Rect(289, 244, *LARGE)
CLOTH = Rect(141, 124, 359, 222)  # the part of the cloth that shows between the trays
ROUND_NAME = Rect(150, 321, 134, 16)
STRIP = Rect(200, 354, 422, 18)  # holds the prompt, or a replay's playback controls
REPLAY_BUTTONS = Rect(150, 248, 128, 20)  # the top button; the others follow below it
COUNTDOWN = Rect(356, 256, 68, 52)

# These are the bottom edges of notes, which grow upward to fit their text.
RATING = Rect(146, 242, 140, 0)  # the coach's rating of a move in a replay
REASON = Rect(356, 343, 138, 0)  # the reason for that rating
NOTE = Rect(146, 316, 138, 0)  # any note at a live table

# These aids show only when original behaviour is off.
HAND_WORTH = Rect(560, 378, 62, 38)
AT_A_TABLE = AidPlaces(Rect(389, 132, 108, 22), 18, Rect(360, 314, 80, 20))
# These places leave room for the note at `REASON`.
IN_A_REPLAY = AidPlaces(Rect(389, 125, 108, 22), 16, Rect(288, 223, 80, 20))

HANDS = (
    Rect(86, 377, 468, 90),
    Rect(19, 119, 112, 210),
    Rect(277, 38, 204, 76),
    Rect(509, 119, 112, 210),
)
_HAND_MARGIN = 68  # the free width at either end of the bottom hand
OVERFLOWING = 80  # a hand of more cards than this fills the tray and covers the portrait


@lru_cache(maxsize=256)
def slots(side: int, count: int, face_up: bool) -> tuple[Rect, ...]:
    """Return the rectangle of each card of a hand. Later cards lie over earlier ones."""
    area = HANDS[side]
    if side == BOTTOM:
        area = area.inset(-_HAND_MARGIN, 0) if count > OVERFLOWING else area
        rows = 1 if count <= 22 else 2 if count <= 50 else 3
        if rows == 1:
            return _grid(area, LARGE, count, 1, (64, 0))
        overlapping_area = area._replace(h=LARGE[1] + area.h - area.h // rows)
        return _grid(overlapping_area, LARGE, count, rows, (64, area.h // rows))
    if side == TOP:
        if not face_up:
            return _grid(area, SMALL, count, 1, (26, 0))
        rows = 1 if count <= 11 else 2 if count <= 24 else 3
        overlapping_area = area._replace(h=area.h + 16) if rows == 3 else area
        return _grid(overlapping_area, SMALL, count, rows, (38, 22))
    if face_up:
        columns = 3 if count <= 12 else 4 if count <= 40 else 6
        rows = max(math.ceil(count / columns), 1)
        top = area._replace(h=min(57 * rows, area.h))
        return _grid(top, SMALL, count, rows, (38, 57))
    return _grid(area, (SMALL[1], SMALL[0]), count, max(count, 1), (0, 26))


def _grid(area: Rect, size: Point, count: int, rows: int, max_step: Point) -> tuple[Rect, ...]:
    """Return `count` rectangles in rows, centred in an area and at most `max_step` apart."""
    columns = max(math.ceil(count / rows), 1)
    dx = min(max_step[0], (area.w - size[0]) / max(columns - 1, 1))
    dy = min(max_step[1], (area.h - size[1]) / max(rows - 1, 1))
    x = area.x + (area.w - size[0] - dx * (columns - 1)) / 2
    y = area.y + (area.h - size[1] - dy * (rows - 1)) / 2
    places = (divmod(place, columns) for place in range(count))
    return tuple(Rect(int(x + dx * column), int(y + dy * row), *size) for row, column in places)


def card_at(point: Point, count: int) -> int | None:
    """Return the index of the topmost card of the bottom hand at a point, or None."""
    if not HANDS[BOTTOM].inset(-_HAND_MARGIN, -4).holds(point):
        return None
    rects = slots(BOTTOM, count, True)
    return next((place for place in reversed(range(count)) if rects[place].holds(point)), None)
