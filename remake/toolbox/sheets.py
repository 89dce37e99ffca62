"""Loads sprites and textures from the palette-indexed PNGs in `resources/art`.

The canvases returned here are cached and shared, so never draw on them.
"""

import math
from functools import cache, lru_cache

import numpy as np

from remake.toolbox.art import read_art
from remake.toolbox.canvas import Canvas
from remake.toolbox.geometry import Rect


@cache
def sheet(name: str) -> Canvas:
    """Return `resources/art/NAME.png` as one sprite. Its magenta pixels are transparent."""
    return Canvas.of(read_art(name))


@cache
def cut(name: str, rect: Rect) -> Canvas:
    return Canvas.of(sheet(name).pixels[rect.y : rect.bottom, rect.x : rect.right])


def cell(name: str, size: tuple[int, int], column: int, row: int = 0) -> Canvas:
    """Return one sprite from a sheet that is a grid of equally sized cells."""
    return cut(name, Rect(column * size[0], row * size[1], *size))


def tile(canvas: Canvas, name: str, rect: Rect) -> None:
    """Fill a rectangle with a texture, aligned to the canvas so that adjacent fills match."""
    texture = sheet(name).rect
    x, y = rect.x % texture.w, rect.y % texture.h
    across, down = math.ceil((x + rect.w) / texture.w), math.ceil((y + rect.h) / texture.h)
    canvas.image.blt(rect.x, rect.y, _tiled(name, across, down).image, x, y, rect.w, rect.h)


@lru_cache(32)
def _tiled(name: str, across: int, down: int) -> Canvas:
    return Canvas.of(np.tile(sheet(name).pixels, (down, across)))
