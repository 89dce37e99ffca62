"""Cuts the Erzhang room's sprites from the sheets in `resources/art/erzhang`."""

from enum import IntEnum
from functools import cache

from remake.erzhang import DECK, Card
from remake.erzhang.bets import CHIPS
from remake.erzhang.commands import PRICES
from remake.scenes.erzhang.layout import CARD, STACK
from remake.scenes.portraits import PORTRAITS
from remake.toolbox.canvas import Canvas
from remake.toolbox.geometry import Point
from remake.toolbox.palette import rgb
from remake.toolbox.sheets import cell, sheet

SMALL, TINY = (19, 27), (11, 14)  # sizes of cards
_ICON_SIZE = (13, 13)
_TUMBLE_FRAMES = 12

PALE_GOLD, BRASS, TAN, BROWN = map(rgb, (0xFFFF99, 0xCC9933, 0xFFCC99, 0x663300))
LACQUER, DEEP, SKY = map(rgb, (0x880000, 0x330000, 0x99CCFF))

_FACES = {CARD: "cards", SMALL: "small_cards", TINY: "tiny_cards"}
_BACKS = [item for item in PRICES if item.startswith("back")]


class Icon(IntEnum):
    READY, AWAY, COIN, WON, LOST, STAR, GLINT, EMBER = range(8)


def art(name: str) -> Canvas:
    return sheet(f"erzhang/{name}")


def piece(name: str, size: Point, column: int, row: int = 0) -> Canvas:
    return cell(f"erzhang/{name}", size, column, row)


def card_face(card: Card, size: Point = CARD) -> Canvas:
    row, column = divmod(DECK.index(card), 8)
    return piece(_FACES[size], size, column, row)


def card_back(item: str) -> Canvas:
    return piece("backs", CARD, _BACKS.index(item))


def stack(item: str) -> Canvas:
    """Return the picture of a two-card stack with the given card back."""
    return piece("stacks", STACK, _BACKS.index(item))


def chip(value: int, picked: bool) -> Canvas:
    """Return a chip seen from above, without its value, whose text depends on the language."""
    return piece("chips", (48, 52), CHIPS.index(value), picked)


@cache
def lying_chip(value: int, turned: int = 0) -> Canvas:
    """Return a chip as it lies in a pile. `turned` is 0 or 1, to vary the pattern of its edge."""
    return piece("piles", (24, 14), CHIPS.index(value), turned)


def pile_shadow() -> Canvas:
    return piece("piles", (24, 14), len(CHIPS))


def die(number: int) -> Canvas:
    return piece("dice", (28, 28), number - 1)


def tumbling_die(turn: int) -> Canvas:
    row, column = divmod(turn % _TUMBLE_FRAMES, 6)
    return piece("dice", (28, 28), column, 1 + row)


def icon(which: Icon) -> Canvas:
    return piece("marks", _ICON_SIZE, which)


def small_portrait(who: str) -> Canvas:
    return piece("marks", _ICON_SIZE, PORTRAITS.index(who), 1)
