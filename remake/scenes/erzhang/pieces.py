"""Playing cards, chips, dice and cloths."""

import math
from functools import cache
from typing import NamedTuple

from remake.erzhang import Card
from remake.erzhang.bets import CHIPS
from remake.erzhang.cards import BLACK as BLACK_SUITS
from remake.erzhang.cards import JOKER
from remake.scenes.erzhang.layout import CARD
from remake.toolbox.brush import brush
from remake.toolbox.canvas import Canvas
from remake.toolbox.geometry import Point, Rect
from remake.toolbox.palette import BLACK, GOLD, RED, SILVER, WHITE, rgb

MINI = (19, 27)


class Cloth(NamedTuple):
    ground: int
    lit: int
    print: int


CLOTHS = {
    "cloth_blue": Cloth(*map(rgb, (0x003366, 0x006699, 0x6699CC))),
    "cloth_green": Cloth(*map(rgb, (0x005500, 0x009933, 0x66CC66))),
    "cloth_red": Cloth(*map(rgb, (0x660000, 0x993333, 0xCC9966))),
    "cloth_night": Cloth(*map(rgb, (0x111111, 0x663399, 0x9999CC))),
}
_CHIP_COLORS = (
    *(0x777777, 0x996633, 0x993333, 0x336699, 0x006666, 0x0033CC, 0x333333),
    *(0x009933, 0x660099, 0xCC0000, 0xCC6600, 0xCC3399, 0x996600),
)
_SUITS = {
    "H": ".##.##. ####### ####### ####### .#####. ..###.. ...#...",
    "D": "...#... ..###.. .#####. ####### .#####. ..###.. ...#...",
    "S": "...#... ..###.. .#####. ####### ####### ...#... ..###..",
    "C": "..###.. ..###.. ##.#.## ####### ##.#.## ...#... ..###..",
    "J": "...#... ...#... ####### .#####. ..###.. .##.##. .#...#.",
}
_PIPS = ("4", "26", "246", "0268", "02468", "023568")


@cache
def card_face(card: Card, size: Point = CARD) -> Canvas:
    sprite = Canvas(*size)
    sprite.box(sprite.rect, WHITE, BLACK, 3)
    ink = BLACK if card.suit in BLACK_SUITS else RED
    if size == MINI:
        sprite.text(10, 1, "王" if card is JOKER else card.number, ink, "center")
        sprite.pattern((6, 16), _SUITS[card.suit], ink)
    elif card is JOKER:
        sprite.pattern((4, 4), _SUITS[card.suit], GOLD)
        brush(sprite, (19, 29), "doors", "王", RED)
    else:
        brush(sprite, (15 if card.number == "10" else 12, 15), "figures", card.number, ink)
        _draw_suit(sprite, 17, 40, card.suit, ink)
    return sprite


def _draw_suit(sprite: Canvas, x: int, y: int, suit: str, ink: int) -> None:
    if suit == "D":
        for tip in -10, 10:
            sprite.triangle((x - 7, y), (x + 7, y), (x, y + tip), ink)
        return
    down = 1 if suit == "H" else -1
    for side in -4, 4:
        sprite.disc((x + side + side // 4 * (suit == "C"), y - 3 * down - (suit != "H")), 4, ink)
    if suit == "C":
        sprite.disc((x, y - 5), 4, ink)
    else:
        sprite.triangle((x - 8, y - down), (x + 8, y - down), (x, y + 9 * down), ink)
    if suit != "H":
        sprite.triangle((x, y), (x - 3, y + 9), (x + 3, y + 9), ink)


@cache
def _chip(value: int, radius: int) -> Canvas:
    sprite, center = Canvas(2 * radius + 1, 2 * radius + 1), (radius, radius)
    body = rgb(_CHIP_COLORS[CHIPS.index(value)])
    sprite.disc(center, radius, BLACK)
    sprite.disc(center, radius - 1, body)
    for degrees in range(0, 360, 3):
        if degrees % 45 < 18:
            for reach in range(radius - 1 - radius // 6, radius - 1):
                angle = math.radians(degrees)
                x, y = (radius + round(reach * f(angle)) for f in (math.cos, math.sin))
                sprite.fill(Rect(x, y, 1, 1), WHITE)
    if radius > 10:
        sprite.text(
            radius + 1, radius - 7, "10K" if value == 10000 else str(value), WHITE, "center"
        )
    return sprite


def draw_chip(canvas: Canvas, center: Point, amount: int, radius: int = 8) -> None:
    value = max(chip for chip in CHIPS if chip <= max(amount, 1))
    canvas.stamp(_chip(value, radius), center[0] - radius, center[1] - radius)


@cache
def die(number: int) -> Canvas:
    """A Chinese die: the one and the four are red."""
    sprite = Canvas(23, 23)
    sprite.box(sprite.rect, SILVER, BLACK, 4)
    sprite.fill(Rect(1, 1, 20, 20), WHITE, 3)
    for spot in map(int, _PIPS[number - 1]):
        center = 5 + spot % 3 * 6, 5 + spot // 3 * 6
        sprite.disc(center, 4 if number == 1 else 2, RED if number in (1, 4) else BLACK)
    return sprite
