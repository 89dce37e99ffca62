"""Draws large brush-written characters, with their edges blended into the background."""

import tomllib
from functools import cache

import numpy as np
from numpy.typing import NDArray

from remake.toolbox.art import ART, read_art
from remake.toolbox.canvas import Canvas
from remake.toolbox.geometry import Point
from remake.toolbox.palette import blends


@cache
def _glyphs(strip: str) -> dict[str, NDArray[np.uint8]]:
    glyphs = tomllib.loads((ART / "brush.toml").read_text("utf-8"))[strip]["glyphs"]
    cells = np.hsplit(read_art(strip) // 85, len(glyphs))
    trimmed = {}
    for glyph, cell in zip(glyphs, cells, strict=True):
        inked = np.flatnonzero(cell.any(0))
        trimmed[glyph] = np.pad(cell[:, inked[0] : inked[-1] + 1], ((0, 0), (1, 0)))
    return trimmed


def brush(canvas: Canvas, center: Point, strip: str, text: str, color: int) -> None:
    """Draw centred text. `strip` names a size and a set of glyphs in `resources/art/brush.toml`."""
    ink = np.hstack([_glyphs(strip)[glyph] for glyph in text])
    x = canvas.origin[0] + center[0] - (ink.shape[1] + 1) // 2
    y = canvas.origin[1] + center[1] - ink.shape[0] // 2
    ink = ink[max(-y, 0) :, max(-x, 0) :]
    x, y = max(x, 0), max(y, 0)
    under = canvas.pixels[y : y + ink.shape[0], x : x + ink.shape[1]]
    under[:] = blends(color)[ink[: under.shape[0], : under.shape[1]], under]
