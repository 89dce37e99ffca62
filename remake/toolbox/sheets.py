"""Sprite sheets and textures: the palette-indexed PNGs in `resources/art`.

What these return is shared, so stamp it and never draw on it.
"""

from functools import cache, lru_cache

import numpy as np

from remake.toolbox.art import ART as ART
from remake.toolbox.art import read_art
from remake.toolbox.canvas import Canvas
from remake.toolbox.geometry import Rect


@cache
def sheet(name: str) -> Canvas:
    """The whole of NAME.png. Magenta and transparent pixels are see-through."""
    pixels = read_art(name)
    canvas = Canvas(pixels.shape[1], pixels.shape[0])
    canvas.pixels[:] = pixels
    return canvas


@cache
def cut(name: str, rect: Rect) -> Canvas:
    sprite = Canvas(rect.w, rect.h)
    sprite.pixels[:] = sheet(name).pixels[rect.y : rect.bottom, rect.x : rect.right]
    return sprite


def cell(name: str, size: tuple[int, int], column: int, row: int = 0) -> Canvas:
    """From a sheet that is a grid of cells of one size."""
    return cut(name, Rect(column * size[0], row * size[1], *size))


def tile(canvas: Canvas, name: str, rect: Rect) -> None:
    """Cover a rect with a texture. It starts at the canvas's origin, so neighbours join up."""
    texture = sheet(name).rect
    x, y = rect.x % texture.w, rect.y % texture.h
    across, down = -(-(x + rect.w) // texture.w), -(-(y + rect.h) // texture.h)
    canvas.image.blt(rect.x, rect.y, _tiled(name, across, down).image, x, y, rect.w, rect.h)


@lru_cache(32)
def _tiled(name: str, across: int, down: int) -> Canvas:
    pixels = np.tile(sheet(name).pixels, (down, across))
    canvas = Canvas(pixels.shape[1], pixels.shape[0])
    canvas.pixels[:] = pixels
    return canvas
