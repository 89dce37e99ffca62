"""Draws the six betting areas with their signs, their stakes and their results."""

from functools import lru_cache

from remake.erzhang import DOORS, Area
from remake.scenes.erzhang.layout import AREA_KEYS, AREAS, minus
from remake.scenes.erzhang.lettering import draw_labelled_amount, draw_sign
from remake.scenes.erzhang.picture import Picture
from remake.scenes.erzhang.pieces import (
    BRASS,
    DEEP,
    PALE_GOLD,
    SKY,
    piece,
    small_portrait,
)
from remake.toolbox.canvas import Canvas
from remake.toolbox.geometry import Point, Rect
from remake.toolbox.palette import BLACK, GOLD, SILVER, WHITE
from remake.toolbox.words import Words

OUTCOMES = {1: "win", 0: "returned", -1: "lose"}

_GLOW = 3  # pixels of margin around each area's sprite
_SIZES = ((136, 124), (164, 124), (136, 76), (164, 76))  # in the order of the sprite sheet


def draw_areas(canvas: Canvas, picture: Picture) -> None:
    verdict = picture.verdict
    for area, rect in AREAS.items():
        outcome = verdict.outcomes[area] if verdict else None
        sprite = area_sprite(canvas.words, area, picture.view.cloth, outcome)
        canvas.stamp(sprite, rect.x - _GLOW, rect.y - _GLOW)
        _draw_stakes(canvas, picture, area, outcome)
        if not picture.uses_touch and not verdict:
            key = next(key for key, each in AREA_KEYS.items() if each is area)
            canvas.text(rect.right - 12, rect.y + 6, key.upper(), BRASS, "center")
        elif picture.view.phase == "betting":
            _draw_minus(canvas, minus(area).center, bool(picture.own_stakes[area]))


def _draw_minus(canvas: Canvas, center: Point, enabled: bool) -> None:
    if enabled:
        canvas.disc(center, 9, DEEP)
        canvas.disc(center, 8, GOLD)
    canvas.fill(Rect(center[0] - 4, center[1] - 1, 9, 3), DEEP if enabled else BRASS)


@lru_cache(32)
def area_sprite(words: Words, area: Area, cloth: str, outcome: int | None = None) -> Canvas:
    """Return the picture of an empty betting area. `outcome` is 1, 0 or -1 once it is decided."""
    rect, shine, name = AREAS[area]._replace(x=_GLOW, y=_GLOW), outcome or 0, area.name.lower()
    sprite = Canvas(*rect.inset(-_GLOW)[2:], words)
    sprite.stamp(piece(f"{cloth}_areas", (170, 130), _SIZES.index(rect[2:]), shine + 1), 0, 0)
    caption, ink = words(f"caption.{name}"), (BRASS, GOLD, PALE_GOLD)[shine + 1]
    if area in DOORS:
        draw_sign(
            sprite, (rect.center[0], rect.y + (26 if caption else 29)), words(f"sign.{name}"), shine
        )
        sprite.text(rect.center[0], rect.y + 44, caption, ink, "center")
    else:
        draw_sign(sprite, (rect.x + 28, rect.y + 28), words(f"sign.{name}"), shine)
        if outcome is None:
            sprite.text(rect.x + 50, rect.y + 6, caption, ink)
    if outcome is not None:
        _draw_stamp(sprite, rect, outcome)
    return sprite


def _draw_stamp(canvas: Canvas, rect: Rect, outcome: int) -> None:
    """Mark a betting area as won, lost or tied, in which case its stakes are returned."""
    text = canvas.words(f"stamp.{OUTCOMES[outcome]}")
    if outcome:
        x, y = rect.right - 14, rect.y + 14
        canvas.stamp_around(piece("stamps", (32, 32), outcome > 0), (x + 1, y + 1))
        canvas.label(Rect.around((x + 1, y + 1), 28, 14), text, WHITE)
    else:
        width = canvas.words.width(text) + 9
        tag = Rect(rect.right - 8 - width, rect.y - 2, width, 17)
        canvas.box(tag, SILVER, BLACK, 4)
        canvas.label(tag.moved(1, 1), text)


def _draw_stakes(canvas: Canvas, picture: Picture, area: Area, outcome: int | None) -> None:
    """Draw an area's total stake, and beside it the player's own stake or its result."""
    words, rect, you, own = canvas.words, AREAS[area], picture.view.you, picture.own_stakes[area]
    left = Rect(rect.x + 7, rect.bottom - 20, rect.w // 2 - 7, 15)
    right = left.moved(left.w, 0)
    line, total = left.inset(2, 0).moved(0, 1), picture.stakes[area]
    draw_labelled_amount(canvas, line, words("room.all"), SKY, total, WHITE, bold=bool(total))
    if you is None:
        return
    if own:
        canvas.fill(right, GOLD, 2)
    canvas.fill(right._replace(w=3 if own else 1), GOLD if own else BRASS)
    if not picture.is_own_seat:
        canvas.stamp(small_portrait(picture.portrait(you)), right.x + 1, right.y + 1)
    label = words("room.mine") if picture.is_own_seat else "  "  # the blanks clear the portrait
    ink = DEEP if own else SKY
    amount, line = own * (outcome or 1), line.moved(left.w, 0)
    draw_labelled_amount(canvas, line, label, ink, amount, ink, bold=bool(own), sign=bool(outcome))
