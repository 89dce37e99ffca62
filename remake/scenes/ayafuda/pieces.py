"""This module draws the faces and backs of the cards."""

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

Face = Card | Color  # a Color stands for the blank card of that colour
LARGE, SMALL = (58, 88), (36, 54)


class CardPalette(NamedTuple):
    """Holds the palette indices with which the cards of one colour are drawn."""

    body: int
    light: int
    shade: int
    ink: int
    dimmed: int


CARD_PALETTES = {
    Color.RED: CardPalette(*map(rgb, (0xCC0000, 0xFF6666, 0x880000, 0xFFFFFF, 0x770000))),
    Color.GREEN: CardPalette(*map(rgb, (0x009933, 0x33CC66, 0x005500, 0xFFFFFF, 0x007700))),
    Color.BLUE: CardPalette(*map(rgb, (0x0033CC, 0x6699FF, 0x000088, 0xFFFFFF, 0x000099))),
    Color.YELLOW: CardPalette(*map(rgb, (0xFFCC00, 0xFFFF99, 0xCC9900, 0x330000, 0x996600))),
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


def draw_shape(canvas: Canvas, center: Point, color: Color, radius: int, ink: int) -> None:
    """Draw a colour's shape: a red disc, a green triangle, a blue square or a yellow diamond."""
    x, y = center
    if color is Color.RED:
        canvas.disc(center, radius, ink)
    elif color is Color.GREEN:
        canvas.triangle((x, y - radius), (x - radius, y + radius), (x + radius, y + radius), ink)
    elif color is Color.BLUE:
        canvas.fill(Rect.around(center, 2 * radius + 1, 2 * radius + 1), ink)
    else:
        for tip in y - radius, y + radius:
            canvas.triangle((x, tip), (x - radius, y), (x + radius, y), ink)


def draw_mark(canvas: Canvas, x: int, y: int, card: Card, ink: int) -> None:
    """Draw a card's numeral or symbol, for players who cannot read its kanji."""
    if card.glyph in _SYMBOLS:
        canvas.pattern((x + 1, y + 3), _SYMBOLS[card.glyph], ink)
    elif card.is_number:
        canvas.text(x + 6, y, str(card.glyph.value), ink, "center", bold=True)
    else:
        canvas.text(x, y, f"+{card.gives}", ink)


@cache
def face(shown: Face, size: Point = LARGE, marked: bool = False) -> Canvas:
    """Return a card's face. `marked` puts a numeral or symbol and a colour shape in the corner."""
    sprite = Canvas(*size)
    sprite.box(sprite.rect, WHITE, BLACK, 4)
    panel = sprite.rect.inset(3 if size == LARGE else 2)
    if isinstance(shown, Color):
        _fill_panel(sprite, panel, CARD_PALETTES[shown])
        if marked:
            draw_shape(sprite, panel.center, shown, panel.w // 4, CARD_PALETTES[shown].ink)
        return sprite

    center = (panel.center[0], panel.center[1] + (3 if size == LARGE else 8))
    _draw_body(sprite, panel, shown, center)
    _draw_corner(sprite, panel, shown, marked)
    return sprite


def _draw_body(
    sprite: Canvas, panel: Rect, card: Card, center: Point, with_glyph: bool = True
) -> None:
    large = sprite.rect.w == LARGE[0]
    brush_size = "large" if large else "small"
    if card.color:
        palette = CARD_PALETTES[card.color]
        _fill_panel(sprite, panel, palette)
        if not card.is_number:
            sprite.frame(
                panel.inset(2 if large else 0), _TRIM if palette.ink == WHITE else palette.ink
            )
        strokes = [((center[0] + 1, center[1] + 1), palette.shade), (center, palette.ink)]
    else:
        _fill_with_four_colors(sprite, panel)
        sprite.disc(center, panel.w // 2 - 1, BLACK)
        sprite.disc(center, panel.w // 2 - 2, WHITE)
        brush_size, strokes = "medium" if large else brush_size, [(center, BLACK)]
    if with_glyph:
        for at, ink in strokes:
            brush(sprite, at, brush_size, card.glyph.kanji, ink)


def _fill_panel(sprite: Canvas, panel: Rect, palette: CardPalette) -> None:
    sprite.fill(panel, palette.body)
    band = panel.h // 12
    for step in range(1, 5):
        sprite.stipple(
            Rect(panel.x, panel.bottom - (5 - step) * band, panel.w, band),
            palette.shade,
            density=step / 8,
        )
    sprite.bevel(panel, palette.light, palette.shade)


def _fill_with_four_colors(sprite: Canvas, panel: Rect) -> None:
    y, x = np.mgrid[-1 : 1 : panel.h * 1j, -1 : 1 : panel.w * 1j]
    side = np.where(abs(y) > abs(x), np.where(y < 0, 0, 2), np.where(x > 0, 1, 3))
    bodies = np.array([CARD_PALETTES[color].body for color in COLORS])
    sprite.pixels[panel.y : panel.bottom, panel.x : panel.right] = bodies[side]


def _draw_corner(sprite: Canvas, panel: Rect, card: Card, marked: bool) -> None:
    """Draw a card's top left corner, which alone must identify the card in a crowded hand."""
    ink = CARD_PALETTES[card.color].ink if card.color else BLACK
    x, y = panel.x + 1, panel.y + 1
    if not card.color:
        sprite.fill(Rect(panel.x, panel.y, 14, 15), WHITE)
    elif not card.is_number:  # erase the action card's border where the corner is drawn
        corner = sprite.pixels[y : y + (25 if marked else 14), x : x + 14]
        corner[:2] = corner[:, :2] = CARD_PALETTES[card.color].body
    if not marked:
        sprite.text(x, y, card.glyph.kanji, ink)
        return
    draw_mark(sprite, x, y, card, ink)
    if card.color:
        beside = sprite.rect.w < LARGE[0]
        draw_shape(sprite, (x + 18, y + 7) if beside else (x + 5, y + 19), card.color, 4, ink)


@cache
def face_with_worth(card: Card, size: Point, marked: bool) -> Canvas:
    """Return a card's face as it is shown at a round's end, with its points on a white strip."""
    sprite = Canvas(*size)
    foot = Rect(1, size[1] - 15, size[0] - 2, 14)
    panel = Rect(2, 2, size[0] - 4, foot.y - 2)
    if size == LARGE:
        sprite.stamp(face(card, size, marked), 0, 0)
    else:
        sprite.box(sprite.rect, WHITE, BLACK, 4)
        _draw_body(sprite, panel, card, (size[0] // 2, foot.y // 2 + 1), with_glyph=not marked)
    if marked and size != LARGE:  # the marks leave room only for a small glyph
        _draw_corner(sprite, panel, card, marked)
        ink = CARD_PALETTES[card.color].ink if card.color else BLACK
        sprite.label(Rect(2, 20, panel.w, 16), card.glyph.kanji, ink, bold=True)
    sprite.fill(foot, WHITE, 3)
    sprite.fill(foot._replace(h=3), WHITE)
    sprite.label(foot.moved(0, 1), str(card.worth), bold=True)
    return sprite


def back(size: Point = LARGE) -> Canvas:
    return art({LARGE: "back-large", SMALL: "back-small"}.get(size, "back-sideways"))


@cache
def shaded(card: Canvas) -> Canvas:
    """Return a darker copy of a card. It swaps colours, since dithering would blur the glyph."""
    darker = blends(BLACK)[1].copy()
    darker[CLEAR] = CLEAR
    for palette in CARD_PALETTES.values():
        darker[palette.body] = palette.dimmed  # the nearest colour would be of another hue
    return Canvas.of(darker[card.pixels])
