"""The pictures on the cards."""

from functools import cache
from typing import NamedTuple

import numpy as np

from remake.ayafuda import Card, Color, Glyph
from remake.ayafuda.cards import COLORS
from remake.scenes.ayafuda.art import art
from remake.toolbox.brush import brush
from remake.toolbox.canvas import Canvas
from remake.toolbox.geometry import Point, Rect
from remake.toolbox.palette import BLACK, CLEAR, WHITE, blends, rgb

Face = Card | Color  # a colour alone is the blank card
LARGE, SMALL = (58, 88), (36, 54)


class Dye(NamedTuple):
    body: int
    light: int
    shade: int
    ink: int
    dimmed: int


DYES = {
    Color.RED: Dye(*map(rgb, (0xCC0000, 0xFF6666, 0x880000, 0xFFFFFF, 0x770000))),
    Color.GREEN: Dye(*map(rgb, (0x009933, 0x33CC66, 0x005500, 0xFFFFFF, 0x007700))),
    Color.BLUE: Dye(*map(rgb, (0x0033CC, 0x6699FF, 0x000088, 0xFFFFFF, 0x000099))),
    Color.YELLOW: Dye(*map(rgb, (0xFFCC00, 0xFFFF99, 0xCC9900, 0x330000, 0x996600))),
}
_TRIM = rgb(0xFFCC66)

_SYMBOLS = {
    Glyph.REVERSE: "......#... ......##.. #########. ......##.. ...#..#... ..##...... "
    ".######### ..##...... ...#......",
    Glyph.SKIP: "..#####... .##...##.. ##...####. #...###.#. #..###..#. #.###...#. "
    "####...##. .##...##.. ..#####...",
    Glyph.CHANGE: "....#..... .#..#..#.. ..#.#.#... ...###.... #########. ...###.... "
    "..#.#.#... .#..#..#.. ....#.....",
}


def draw_shape(canvas: Canvas, center: Point, color: Color, reach: int, ink: int) -> None:
    """Each colour's shape: red a disc, green a triangle, blue a square, yellow a cross."""
    x, y = center
    if color is Color.RED:
        canvas.disc(center, reach, ink)
    elif color is Color.GREEN:
        canvas.triangle((x, y - reach), (x - reach, y + reach), (x + reach, y + reach), ink)
    elif color is Color.BLUE:
        canvas.fill(Rect.around(center, 2 * reach + 1, 2 * reach + 1), ink)
    else:
        long, short = 2 * reach + 1, 2 * (reach // 3) + 1
        canvas.fill(Rect.around(center, long, short), ink)
        canvas.fill(Rect.around(center, short, long), ink)


def draw_mark(canvas: Canvas, x: int, y: int, card: Card, ink: int) -> None:
    """The glyph for those who read no kanji."""
    if card.glyph in _SYMBOLS:
        canvas.pattern((x + 1, y + 3), _SYMBOLS[card.glyph], ink)
    elif card.is_number:
        canvas.text(x + 6, y, str(card.glyph.value), ink, "center", bold=True)
    else:
        canvas.text(x, y, "+2" if card.color else "+4", ink)


@cache
def face(shown: Face, size: Point = LARGE, marked: bool = False) -> Canvas:
    """`marked` puts a numeral or symbol and the colour's shape in the corner."""
    sprite = Canvas(*size)
    sprite.box(sprite.rect, WHITE, BLACK, 4)
    panel = sprite.rect.inset(3 if size == LARGE else 2)
    if isinstance(shown, Color):
        _dye(sprite, panel, DYES[shown])
        if marked:
            draw_shape(sprite, panel.center, shown, panel.w // 4, DYES[shown].ink)
        return sprite

    center = (panel.center[0], panel.center[1] + (3 if size == LARGE else 8))
    _paint(sprite, panel, shown, center)
    _corner(sprite, panel, shown, marked)
    return sprite


def _paint(sprite: Canvas, panel: Rect, card: Card, center: Point, brushed: bool = True) -> None:
    large = sprite.rect.w == LARGE[0]
    strip = "large" if large else "small"
    if card.color:
        dye = DYES[card.color]
        _dye(sprite, panel, dye)
        if not card.is_number:
            sprite.frame(panel.inset(2 * large), _TRIM if dye.ink == WHITE else dye.ink)
        strokes = [((center[0] + 1, center[1] + 1), dye.shade), (center, dye.ink)]
    else:
        _quarter(sprite, panel)
        sprite.disc(center, panel.w // 2 - 1, BLACK)
        sprite.disc(center, panel.w // 2 - 2, WHITE)
        strip, strokes = "medium" if large else strip, [(center, BLACK)]
    for at, ink in strokes * brushed:
        brush(sprite, at, strip, card.glyph.kanji, ink)


def _dye(sprite: Canvas, panel: Rect, dye: Dye) -> None:
    sprite.fill(panel, dye.body)
    band = panel.h // 12
    for step in range(1, 5):
        with sprite.dithered(step / 8):
            sprite.fill(Rect(panel.x, panel.bottom - (5 - step) * band, panel.w, band), dye.shade)
    sprite.bevel(panel, dye.light, dye.shade)


def _quarter(sprite: Canvas, panel: Rect) -> None:
    y, x = np.mgrid[-1 : 1 : panel.h * 1j, -1 : 1 : panel.w * 1j]
    side = np.where(abs(y) > abs(x), np.where(y < 0, 0, 2), np.where(x > 0, 1, 3))
    bodies = np.array([DYES[color].body for color in COLORS])
    sprite.pixels[panel.y : panel.bottom, panel.x : panel.right] = bodies[side]


def _corner(sprite: Canvas, panel: Rect, card: Card, marked: bool) -> None:
    """All that shows of a card in a crowded hand, so it must tell the card by itself."""
    ink = DYES[card.color].ink if card.color else BLACK
    x, y = panel.x + 1, panel.y + 1
    if not card.color:
        sprite.fill(Rect(panel.x, panel.y, 14, 15), WHITE)
    elif not card.is_number:  # the trim gives way
        corner = sprite.pixels[y : y + (25 if marked else 14), x : x + 14]
        corner[:2] = corner[:, :2] = DYES[card.color].body
    if not marked:
        sprite.text(x, y, card.glyph.kanji, ink)
        return
    draw_mark(sprite, x, y, card, ink)
    if card.color:
        beside = sprite.rect.w < LARGE[0]
        draw_shape(sprite, (x + 18, y + 7) if beside else (x + 5, y + 19), card.color, 4, ink)


@cache
def priced(card: Card, size: Point, marked: bool) -> Canvas:
    """As it is turned up at a round's end, with its worth on a white foot."""
    sprite = Canvas(*size)
    foot = Rect(1, size[1] - 15, size[0] - 2, 14)
    panel = Rect(2, 2, size[0] - 4, foot.y - 2)
    if size == LARGE:
        sprite.stamp(face(card, size, marked), 0, 0)
    else:
        sprite.box(sprite.rect, WHITE, BLACK, 4)
        _paint(sprite, panel, card, (size[0] // 2, foot.y // 2 + 1), brushed=not marked)
    if marked and size != LARGE:  # the marks leave room only for a small glyph
        _corner(sprite, panel, card, marked)
        ink = DYES[card.color].ink if card.color else BLACK
        sprite.label(Rect(2, 20, panel.w, 16), card.glyph.kanji, ink, bold=True)
    sprite.fill(foot, WHITE, 3)
    sprite.fill(foot._replace(h=3), WHITE)
    sprite.label(foot.moved(0, 1), str(card.worth), bold=True)
    return sprite


def back(size: Point = LARGE) -> Canvas:
    return art({LARGE: "back-large", SMALL: "back-small"}.get(size, "back-sideways"))


@cache
def shaded(card: Canvas) -> Canvas:
    """Darker, but as legible as before, which dithering would not leave it."""
    darker = blends(BLACK)[1].copy()
    darker[CLEAR] = CLEAR
    for dye in DYES.values():
        darker[dye.body] = dye.dimmed  # the nearest colour would be of another hue
    sprite = Canvas(card.rect.w, card.rect.h)
    sprite.pixels[:] = darker[card.pixels]
    return sprite
