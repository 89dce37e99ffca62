"""Provides the canvas that the screen and every sprite are drawn on. It needs no window."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cache, lru_cache
from threading import get_ident
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from remake.toolbox.geometry import Point, Rect
from remake.toolbox.palette import BLACK, CLEAR, WHITE
from remake.toolbox.raster import Image
from remake.toolbox.words import LINE, Words, bold_latin_font, words_in

Align = Literal["left", "center", "right"]
_OVERHANG = 2  # how far an accent may reach outside its line
_images_to_free: list[Image] = []  # freed when the next canvas is made


class Canvas:
    def __init__(self, w: int, h: int, words: Words | None = None) -> None:
        self.rect, self._thread = Rect(0, 0, w, h), get_ident()
        self.image = Image(w, h)
        self.image.cls(CLEAR)
        self.pixels = np.frombuffer(self.image.data_ptr(), np.uint8).reshape(h, w)
        self.words = words or words_in("ja")  # sprites carry only kanji and digits
        self.origin = (0, 0)
        _images_to_free.clear()

    @staticmethod
    def of(pixels: NDArray[np.integer[Any]]) -> Canvas:
        """Return a sprite that holds a copy of these palette indices."""
        sprite = Canvas(pixels.shape[1], pixels.shape[0])
        sprite.pixels[:] = pixels
        return sprite

    def __del__(self) -> None:
        # The garbage collector may run on a network thread, where pyxel cannot free an image.
        if get_ident() != self._thread:
            _images_to_free.append(self.image)

    @contextmanager
    def moved_to(self, origin: Point) -> Iterator[None]:
        self.origin = origin
        self.image.camera(-origin[0], -origin[1])
        yield
        self.origin = (0, 0)
        self.image.camera()

    @contextmanager
    def clipped(self, rect: Rect) -> Iterator[None]:
        self.image.clip(*rect.moved(*self.origin))
        yield
        self.image.clip()

    @contextmanager
    def dithered(self, density: float) -> Iterator[None]:
        self.image.dither(density)
        yield
        self.image.dither(1)

    def fill(self, rect: Rect, color: int, radius: int = 0) -> None:
        x, y, w, h = rect
        insets = _corner_insets(radius)
        self.image.rect(x, y + len(insets), w, h - 2 * len(insets), color)
        for row, inset in enumerate(insets):
            self.image.rect(x + inset, y + row, w - 2 * inset, 1, color)
            self.image.rect(x + inset, y + h - 1 - row, w - 2 * inset, 1, color)

    def stipple(self, rect: Rect, color: int, radius: int = 0, density: float = 0.5) -> None:
        """Fill only a fraction of a rectangle's pixels, so that what is under it shows through."""
        with self.dithered(density):
            self.fill(rect, color, radius)

    def shadow(self, rect: Rect, radius: int = 0) -> None:
        self.stipple(rect.moved(2, 2), BLACK, radius)

    def frame(self, rect: Rect, color: int) -> None:
        self.image.rectb(*rect, color)

    def box(self, rect: Rect, color: int, edge: int = BLACK, radius: int = 0) -> None:
        self.fill(rect, edge, radius)
        self.fill(rect.inset(1), color, max(radius - 1, 0))

    def bevel(self, rect: Rect, light: int, dark: int) -> None:
        self.frame(rect, dark)
        self.image.rect(rect.x, rect.y, rect.w - 1, 1, light)
        self.image.rect(rect.x, rect.y, 1, rect.h - 1, light)

    def dotted(self, rect: Rect) -> None:
        """Draw a black and white dotted outline, which is visible on any background."""
        self.frame(rect, WHITE)
        with self.dithered(0.5):
            self.frame(rect, BLACK)

    def line(self, start: Point, end: Point, color: int) -> None:
        self.image.line(*start, *end, color)

    def disc(self, center: Point, radius: int, color: int) -> None:
        self.image.circ(*center, radius, color)

    def triangle(self, a: Point, b: Point, c: Point, color: int) -> None:
        self.image.tri(*a, *b, *c, color)

    def pattern(self, at: Point, rows: str, inks: Mapping[str, int] | int) -> None:
        """Draw a small picture from rows of characters, which are separated by spaces.

        `inks` maps each character to a colour. If it is a single colour, `#` is drawn in it.
        """
        colors = {"#": inks} if isinstance(inks, int) else inks
        for y, row in enumerate(rows.split(), at[1]):
            for x, mark in enumerate(row, at[0]):
                if mark in colors:
                    self.image.pset(x, y, colors[mark])

    def stamp(self, sprite: Canvas, x: int, y: int) -> None:
        """Draw a sprite on this canvas, leaving out its transparent pixels."""
        self.image.blt(x, y, sprite.image, *sprite.rect, CLEAR)

    def stamp_around(self, sprite: Canvas, center: Point) -> None:
        self.stamp(sprite, center[0] - sprite.rect.w // 2, center[1] - sprite.rect.h // 2)

    def stretch(self, sprite: Canvas, rect: Rect) -> None:
        """Draw a sprite scaled to fill a rectangle."""
        if rect[2:] != sprite.rect[2:]:
            if min(rect.w, rect.h) <= 0:
                return
            source, sprite = sprite.pixels, Canvas(rect.w, rect.h, self.words)
            rows = (2 * np.arange(rect.h) + 1) * source.shape[0] // (2 * rect.h)
            columns = (2 * np.arange(rect.w) + 1) * source.shape[1] // (2 * rect.w)
            sprite.pixels[:] = source.take(rows, 0).take(columns, 1)
        self.stamp(sprite, rect.x, rect.y)

    def turn_over(self, rect: Rect, before: Canvas, after: Canvas, part: float) -> None:
        """Draw a sprite that is `part` (0 to 1) of the way through turning to its other side."""
        width = round(rect.w * abs(1 - 2 * part))
        self.stretch(before if part < 0.5 else after, Rect.around(rect.center, width, rect.h))

    def text(
        self,
        x: int,
        y: int,
        text: str,
        color: int = BLACK,
        align: Align = "left",
        bold: bool = False,
    ) -> None:
        words = self.words
        if align != "left":
            width = words.width(text, bold)
            if bold:
                width -= 1  # bold text ends in an extra blank column
            x -= width // 2 if align == "center" else width
        if bold:
            self.stamp(_bold_line(words, text, color), x - _OVERHANG, y - _OVERHANG)
        else:
            for font, run in words.runs(text):
                self.image.text(x, y, run, color, font)
                x += font.text_width(run)

    def label(
        self, rect: Rect, text: str, color: int = BLACK, align: Align = "center", bold: bool = False
    ) -> None:
        """Draw one line in a rectangle. Text that is too wide loses its bold, and then its end."""
        bold = bold and self.words.width(text, bold) <= rect.w
        x = {"left": rect.x, "center": rect.center[0], "right": rect.right}[align]
        text = text if bold else self.words.shorten(text, rect.w)
        self.text(x, rect.center[1] - 7, text, color, align, bold)

    def paragraph(
        self,
        x: int,
        y: int,
        width: int,
        text: str,
        color: int = BLACK,
        align: Align = "left",
        bold: bool = False,
    ) -> int:
        """Draw text wrapped to a width, and return the y below its last line."""
        for line in self.words.wrap(text, width, bold):
            self.label(Rect(x, y, width, LINE), line, color, align, bold)
            y += LINE
        return y


@lru_cache(512)
def _bold_line(words: Words, text: str, color: int) -> Canvas:
    line = Canvas(words.width(text, bold=True) + 2 * _OVERHANG, LINE + _OVERHANG, words)
    latin, x = [], _OVERHANG
    for char in text:
        if bold_latin_font().text_width(char):
            latin.append((x, char))
        else:
            line.text(x, _OVERHANG, char, color)
        x += words.width(char, bold=True)
    # Thicken each stroke to the right, unless it would touch the next one and blur a kanji.
    ink = line.pixels != CLEAR
    line.pixels[:, 1:-1][ink[:, :-2] & ~ink[:, 2:]] = color
    for x, char in latin:
        line.image.text(x, _OVERHANG, char, color, bold_latin_font())
    return line


@cache
def _corner_insets(radius: int) -> tuple[int, ...]:
    """Return how many pixels each top row of a rounded rectangle is indented by."""
    rows = (radius - math.sqrt(radius**2 - (radius - row - 0.5) ** 2) for row in range(radius))
    return tuple(inset for inset in map(round, rows) if inset)
