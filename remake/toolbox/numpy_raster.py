"""Reimplements in NumPy the parts of pyxel's `Image` and `Font` that we use, for the browser.

They draw exactly the same pixels as pyxel, and take whole numbers only. Slopes are computed in
32-bit floats, because pyxel's are.
"""

from __future__ import annotations

from bisect import bisect_left
from functools import cache, lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike, NDArray

Pixels = NDArray[np.uint8]
Mask = NDArray[np.bool_]

# A dithered pixel is drawn if the density is above its threshold.
_THRESHOLDS = np.array([[1, 9, 3, 11], [13, 5, 15, 7], [3, 11, 1, 9], [15, 7, 13, 5]]) / 16
_GLYPH = b"\nENCODING "


class Image:
    def __init__(self, width: int, height: int) -> None:
        self._pixels = np.zeros((height, width), np.uint8)
        self._x = self._y = 0
        self._density = 1.0
        self._clip = self._whole = 0, 0, width, height  # left, top, right, bottom

    def data_ptr(self) -> Pixels:
        return self._pixels

    def camera(self, x: int = 0, y: int = 0) -> None:
        self._x, self._y = x, y

    def clip(self, *rect: int) -> None:
        self._clip = _, _, width, height = self._whole
        if rect:
            x, y, w, h = rect
            self._clip = max(x, 0), max(y, 0), min(x + w, width), min(y + h, height)

    def dither(self, density: float) -> None:
        self._density = density

    def cls(self, color: int) -> None:
        self._pixels.fill(color)

    def pset(self, x: int, y: int, color: int) -> None:
        self._paint(x, y, 1, 1, color)

    def rect(self, x: int, y: int, w: int, h: int, color: int) -> None:
        self._paint(x, y, w, h, color)

    def rectb(self, x: int, y: int, w: int, h: int, color: int) -> None:
        if w > 0 and h > 0:
            self._paint(x, y, w, 1, color)
            self._paint(x, y + h - 1, w, 1, color)
            self._paint(x, y, 1, h, color)
            self._paint(x + w - 1, y, 1, h, color)

    def line(self, x1: int, y1: int, x2: int, y2: int, color: int) -> None:
        if x1 == x2 or y1 == y2:
            self._paint(min(x1, x2), min(y1, y2), abs(x2 - x1) + 1, abs(y2 - y1) + 1, color)
        else:
            self._shape(min(x1, x2), min(y1, y2), _line(x2 - x1, y2 - y1), color)

    def circ(self, x: int, y: int, radius: int, color: int) -> None:
        self._shape(x - radius, y - radius, _disc(radius), color)

    def tri(self, x1: int, y1: int, x2: int, y2: int, x3: int, y3: int, color: int) -> None:
        corners = [(x - self._x, y - self._y) for x, y in ((x1, y1), (x2, y2), (x3, y3))]
        x, y, mask = _triangle(*corners)
        self._shape(x + self._x, y + self._y, mask, color)

    def text(self, x: int, y: int, text: str, color: int, font: Font) -> None:
        for row, line in enumerate(text.split("\n")):
            left, top, mask = _text_mask(font, line)
            self._shape(x + left, y + top + row * font.height, mask, color)

    def blt(
        self, x: int, y: int, image: Image, u: int, v: int, w: int, h: int, key: int | None = None
    ) -> None:
        source = image._pixels[max(v, 0) : max(v + h, 0), max(u, 0) : max(u + w, 0)]
        h, w = source.shape
        self._paint(
            x - min(u, 0), y - min(v, 0), w, h, source, None if key is None else source != key
        )

    def _shape(self, x: int, y: int, mask: Mask, color: int) -> None:
        h, w = mask.shape
        self._paint(x, y, w, h, color, mask)

    def _paint(
        self, x: int, y: int, w: int, h: int, ink: int | Pixels, mask: Mask | None = None
    ) -> None:
        """Paint a rectangle through a mask, applying the camera, the clip and the dither."""
        x, y = x - self._x, y - self._y
        left, top, right, bottom = self._clip
        if x < left or y < top or x + w > right or y + h > bottom:
            left, top = max(x, left), max(y, top)
            w, h = min(x + w, right) - left, min(y + h, bottom) - top
            part = np.s_[top - y : top - y + h, left - x : left - x + w]
            ink = ink[part] if isinstance(ink, np.ndarray) else ink
            x, y, mask = left, top, None if mask is None else mask[part]
        if w <= 0 or h <= 0:
            return
        if self._density < 1:
            dots = _dither_mask(self._density, x % 4, y % 4, w, h)
            mask = dots if mask is None else mask & dots
        if mask is None:
            self._pixels[y : y + h, x : x + w] = ink
        else:
            np.copyto(self._pixels[y : y + h, x : x + w], ink, "unsafe", mask)


class Font:
    """A font is a sorted BDF file. A glyph is looked up by bisection when it is first used."""

    def __init__(self, filename: str) -> None:
        self._text = text = Path(filename).read_bytes()
        box = text[text.index(b"FONTBOUNDINGBOX") : text.index(_GLYPH)]
        _, self.height, self._left, below = map(int, box.split()[1:5])
        self._baseline = self.height + below
        self.glyph = cache(self._glyph)
        self.text_width = lru_cache(4096)(self._text_width)

    def _glyph_after(self, place: int) -> list[bytes]:
        """Return the first glyph after this offset in the file, as its code and its other text."""
        start = self._text.index(_GLYPH, place) + len(_GLYPH)
        return self._text[start : self._text.index(b"ENDCHAR", start)].split(None, 1)

    def _text_width(self, text: str) -> int:
        return max(sum(self.glyph(char)[0] for char in line) for line in text.split("\n"))

    def _glyph(self, char: str) -> tuple[int, int, int, Mask]:
        """Return a glyph's advance, left, top and pixels. A missing glyph has no width."""
        last = self._text.rindex(_GLYPH)
        place = bisect_left(range(last), ord(char), key=lambda at: int(self._glyph_after(at)[0]))
        code, rest = self._glyph_after(place)
        if int(code) != ord(char):
            return 0, 0, 0, np.zeros((0, 0), bool)
        words = rest.decode().split()
        box, first = words.index("BBX") + 1, words.index("BITMAP") + 1
        w, h, x, y = map(int, words[box : box + 4])
        rows = np.frombuffer(bytes.fromhex("".join(words[first : first + h])), np.uint8)
        ink = np.unpackbits(rows).reshape(h, -1)[:, :w] > 0
        return int(words[words.index("DWIDTH") + 1]), self._left + x, self._baseline - h - y, ink


@lru_cache(1024)
def _text_mask(font: Font, text: str) -> tuple[int, int, Mask]:
    """Return the left offset, the top offset and the pixels of one line of text."""
    placed, pen = [], 0
    for char in text:
        advance, x, y, ink = font.glyph(char)
        placed.append((pen + x, y, ink))
        pen += advance
    left = min((x for x, _, _ in placed), default=0)
    top = min((y for _, y, _ in placed), default=0)
    right = max((x + ink.shape[1] for x, _, ink in placed), default=0)
    bottom = max((y + ink.shape[0] for _, y, ink in placed), default=0)
    mask = np.zeros((bottom - top, right - left), bool)
    for x, y, ink in placed:
        mask[y - top : y - top + ink.shape[0], x - left : x - left + ink.shape[1]] |= ink
    return left, top, mask


@lru_cache(64)
def _dither_mask(density: float, x: int, y: int, w: int, h: int) -> Mask:
    return np.tile(np.float32(density) > _THRESHOLDS, (h // 4 + 2, w // 4 + 2))[
        y : y + h, x : x + w
    ]


def _rounded(values: ArrayLike) -> NDArray[np.int_]:
    """Round to whole numbers as pyxel does, with halves going away from zero."""
    exact = np.asarray(values, np.float64)
    return np.asarray(exact + np.copysign(0.5, exact)).astype(int)


def _slope(rise: int, run: int) -> np.float32:
    return np.float32(rise) / np.float32(run) if run else np.float32(0)


@lru_cache(256)
def _line(dx: int, dy: int) -> Mask:
    """Return a line's pixels, stepping along its longer axis from the left or the top."""
    flat = abs(dx) > abs(dy)
    run, rise = (dx, dy) if flat else (dy, dx)
    along = np.arange(abs(run) + 1)
    across = _rounded(_slope(rise, run) * along.astype(np.float32))
    mask = np.zeros((abs(run) + 1, abs(rise) + 1), bool)
    mask[along, across - across.min()] = True
    return mask.T if flat else mask


@cache
def _disc(radius: int) -> Mask:
    away = np.abs(np.arange(-radius, radius + 1))
    reach = _rounded(np.sqrt(radius**2 - away**2) + 0.01)
    upright: Mask = away[:, None] <= reach
    return upright | upright.T


@lru_cache(64)
def _triangle(*corners: tuple[int, int]) -> tuple[int, int, Mask]:
    """Return a filled triangle's left, top and pixels.

    As in pyxel, both edges of each row are measured from the row of the middle corner.
    """
    (x1, y1), (x2, y2), (x3, y3) = sorted(corners, key=lambda corner: corner[1])
    if y1 == y3:
        return min(x1, x2, x3), y1, np.ones((1, max(x1, x2, x3) - min(x1, x2, x3) + 1), bool)
    rows, long = np.arange(y1 - y2, y3 - y2 + 1, dtype=np.float32), _slope(x3 - x1, y3 - y1)
    opposite = int(_rounded(np.float32(x1) + long * np.float32(y2 - y1)))
    short = np.where(rows <= 0, _slope(x2 - x1, y2 - y1), _slope(x3 - x2, y3 - y2))
    edges = _rounded(np.float32(opposite) + long * rows), _rounded(np.float32(x2) + short * rows)
    starts, ends = edges if opposite < x2 else edges[::-1]
    columns = np.arange(starts.min(), ends.max() + 1)
    return int(starts.min()), y1, (starts[:, None] <= columns) & (columns <= ends[:, None])
