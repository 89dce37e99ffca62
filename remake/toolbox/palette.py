"""Defines the 256 colours of a Macintosh in 8-bit mode."""

from functools import cache
from itertools import product

import numpy as np
from numpy.typing import NDArray

_CUBE = (0xFF, 0xCC, 0x99, 0x66, 0x33, 0x00)
_RAMP = (0xEE, 0xDD, 0xBB, 0xAA, 0x88, 0x77, 0x55, 0x44, 0x22, 0x11)

PALETTE = (
    *[r << 16 | g << 8 | b for r, g, b in product(_CUBE, repeat=3)][:-1],
    *(level * hue for hue in (0x010000, 0x000100, 0x000001, 0x010101) for level in _RAMP),
    0x000000,
)
RGB = np.array([(value >> 16, value >> 8 & 255, value & 255) for value in PALETTE], np.uint8)
# The colours as each monitor shows them. A Macintosh of 1994 was lighter, by our estimate.
MONITORS = {"modern": RGB, "1994": (255 * (RGB / 255) ** (1 / 1.45)).round().astype(np.uint8)}


@cache
def rgb(value: int) -> int:
    """Return the palette index of a 0xRRGGBB colour, which must be in the palette."""
    return PALETTE.index(value)


@cache
def blends(ink: int) -> NDArray[np.uint8]:
    """Return a table of the colour nearest to each palette colour mixed with `ink`.

    Its four rows are for no ink, one third, two thirds and full ink.
    """
    colors = RGB.astype(np.float32)
    mixed = colors + (colors[ink] - colors) * np.linspace(0, 1, 4, dtype=np.float32)[:, None, None]
    nearest: NDArray[np.intp] = ((colors**2).sum(1) - 2 * mixed @ colors.T).argmin(2)
    return nearest.astype(np.uint8)


WHITE, BLACK = rgb(0xFFFFFF), rgb(0x000000)
PALE, SILVER, GREY, SLATE = rgb(0xEEEEEE), rgb(0xCCCCCC), rgb(0x888888), rgb(0x555555)
LAVENDER, INDIGO, NAVY = rgb(0xCCCCFF), rgb(0x666699), rgb(0x333366)
CREAM, GOLD, RED, GREEN = rgb(0xFFFFCC), rgb(0xFFCC33), rgb(0xCC0000), rgb(0x007700)
CLEAR = rgb(0xFF00FF)  # the colour that is transparent in a sprite
