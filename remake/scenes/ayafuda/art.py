"""This module loads the pictures in `resources/art/ayafuda`, and draws paper and large text."""

from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from remake.toolbox.canvas import Align, Canvas
from remake.toolbox.geometry import Point, Rect
from remake.toolbox.palette import BLACK, CLEAR, CREAM, WHITE, rgb
from remake.toolbox.sheets import cell, sheet
from remake.toolbox.words import LINE, Words

BROWN, TAN, LEMON = rgb(0x663300), rgb(0xCC9966), rgb(0xFFFF99)
MINT = rgb(0xCCFFCC)
FIGURE_WIDTH, _DIGITS = 28, "0123456789+"


def art(name: str) -> Canvas:
    return sheet(f"ayafuda/{name}")


def art_frame(name: str, frames: int, frame: int) -> Canvas:
    """Return one frame of a picture whose frames lie side by side. The index wraps around."""
    whole = art(name).rect
    return cell(f"ayafuda/{name}", (whole.w // frames, whole.h), frame % frames)


@cache
def mirrored(sprite: Canvas) -> Canvas:
    return Canvas.of(sprite.pixels[:, ::-1])


def draw_paper(canvas: Canvas, rect: Rect) -> None:
    canvas.box(rect, CREAM)
    canvas.bevel(rect.inset(1), WHITE, TAN)


def draw_note(canvas: Canvas, foot: Rect, text: str) -> Rect:
    """Draw text on a slip of paper that grows upward from `foot`, and return its rectangle."""
    height = len(canvas.words.wrap(text, foot.w - 10)) * LINE + 8
    note = foot._replace(y=foot.y - height, h=height)
    canvas.shadow(note)
    draw_paper(canvas, note)
    canvas.paragraph(note.x + 5, note.y + 4, note.w - 10, text)
    return note


def draw_dotted_line(canvas: Canvas, rect: Rect, color: int = TAN) -> None:
    canvas.stipple(rect, color)


def draw_shadowed_label(
    canvas: Canvas, rect: Rect, text: str, color: int, align: Align = "center"
) -> None:
    """Draw a bold label with a shadow, which keeps it legible on cloth or wood."""
    canvas.label(rect.moved(1, 1), text, BLACK, align, bold=True)
    canvas.label(rect, text, color, align, bold=True)


def draw_figure(canvas: Canvas, center: Point, text: str) -> None:
    """Draw a number in large red brush digits. It may include a plus sign."""
    for place, digit in enumerate(text):
        x = center[0] + FIGURE_WIDTH * (2 * place + 1 - len(text)) // 2
        canvas.stamp_around(
            art_frame("figures", len(_DIGITS), _DIGITS.index(digit)), (x, center[1])
        )


@lru_cache(64)
def headline(words: Words, text: str, ink: int, edge: int) -> Canvas:
    """Return a sprite of the text in bold at twice its size, outlined in the colour `edge`."""
    line = Canvas(words.width(text, bold=True) + 2, LINE + 2, words)
    line.text(1, 1, text, ink, bold=True)
    grown = inked = _doubled(line.pixels != CLEAR)
    for axis in 0, 1:
        grown = grown | np.roll(grown, 1, axis) | np.roll(grown, -1, axis)
    sprite = Canvas(inked.shape[1], inked.shape[0])
    sprite.pixels[grown | np.roll(grown, 1, 0)] = edge
    sprite.pixels[inked] = ink
    return sprite


def _doubled(ink: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """Return a mask at twice its size, with slanting strokes smoothed (the Scale2x method)."""
    twice = ink.repeat(2, 0).repeat(2, 1)
    for dy, dx in np.ndindex(2, 2):
        above, below = np.roll(ink, 1 - 2 * dy, 0), np.roll(ink, 2 * dy - 1, 0)
        left, right = np.roll(ink, 1 - 2 * dx, 1), np.roll(ink, 2 * dx - 1, 1)
        on_a_slant = (above == left) & (above != below) & (left != right)
        twice[dy::2, dx::2] = np.where(on_a_slant, above, ink)
    return twice
