"""Draws the room's gold signs, its headings, and amounts that are made to fit."""

import re
from functools import lru_cache

from remake.scenes.erzhang.pieces import DEEP, PALE_GOLD, art, piece
from remake.toolbox.canvas import Align, Canvas
from remake.toolbox.geometry import Point, Rect
from remake.toolbox.palette import BLACK, CLEAR, GREEN, RED
from remake.toolbox.words import Words

# The characters in the sprite sheets of signs and of digits, in order.
SIGNS = "顺天地门角桥庄順門橋親至尊宝九王"
_FIGURES = "0123456789,+-"
# For each typeface of digits, the size of one character and the width of the comma.
_FACES = {"narrow": ((5, 10), 3), "heavy": ((7, 11), 3), "gilt": ((12, 24), 5)}


def draw_sign(canvas: Canvas, center: Point, text: str, shine: int = 0) -> None:
    """Draw text in brush lettering. `shine` is 1 for bright, 0 for normal and -1 for dull."""
    for place, glyph in enumerate(text):
        x = center[0] + 40 * place - 20 * (len(text) - 1)
        canvas.stamp_around(piece("signs", (42, 42), SIGNS.index(glyph), shine + 1), (x, center[1]))


def in_one_line(text: str) -> str:
    """Join a message's lines, with a space after Latin text and none after other scripts."""
    return re.sub(r"(?<=[ -~])\n", " ", text).replace("\n", "")


def draw_embossed(
    canvas: Canvas, rect: Rect, text: str, ink: int = PALE_GOLD, align: Align = "center"
) -> None:
    canvas.label(rect.moved(1, 1), text, DEEP, align)
    canvas.label(rect, text, ink, align)


def _draw_ornament(canvas: Canvas, left: int, right: int, middle: int) -> None:
    """Draw a band of Chinese key pattern between two x positions, in whole repeats."""
    width = max(right - left, 0) // 6 * 6
    canvas.image.blt(
        (left + right - width) // 2, middle - 2, art("fret").image, 0, 0, width, 4, CLEAR
    )


def draw_heading(canvas: Canvas, rect: Rect, text: str) -> None:
    draw_embossed(canvas, rect, text)
    x, y = rect.center
    reach = canvas.words.width(text) // 2 + 5
    _draw_ornament(canvas, rect.x, x - reach, y)
    _draw_ornament(canvas, x + reach, rect.right, y)


def draw_column_headings(canvas: Canvas, rect: Rect, left: str, right: str) -> None:
    draw_embossed(canvas, rect, left, align="left")
    draw_embossed(canvas, rect, right, align="right")
    width = canvas.words.width
    _draw_ornament(canvas, rect.x + width(left) + 4, rect.right - width(right) - 4, rect.center[1])


def abbreviate(words: Words, amount: int, width: int, sign: str = "") -> str:
    """Return an amount rounded down to the language's large units, as in 123.4万 or 1.2M."""
    units = (unit.split(":") for unit in words("figures.units").split())
    fitting = ((10 ** int(zeros), name) for zeros, name in units if 10 ** int(zeros) <= amount)
    size, name = max(fitting, default=(1, ""))
    whole, tenths = divmod(10 * amount // size, 10)
    finer = f"{sign}{whole}.{tenths}{name}"
    return finer if words.width(finer) <= width else f"{sign}{whole}{name}"


def draw_amount(
    canvas: Canvas, rect: Rect, amount: int, ink: int, bold: bool = True, sign: bool = False
) -> None:
    """Draw an amount right-aligned, in narrower digits or abbreviated if it does not fit."""
    text = f"{amount:+,}" if sign and amount else f"{amount:,}"
    for face in ("heavy", "narrow") if bold else ("narrow",):
        if (figures := _figures_sprite(text, face, ink)).rect.w <= rect.w + 1:
            canvas.stamp(figures, rect.right - figures.rect.w, rect.center[1] - 5)
            return
    text = abbreviate(canvas.words, abs(amount), rect.w, text[0] if sign else "")
    canvas.label(rect, text, ink, "right")


def draw_labelled_amount(
    canvas: Canvas, line: Rect, label: str, label_ink: int, amount: int, ink: int, **style: bool
) -> None:
    """Draw a label at the left of a line, and an amount in the space that remains."""
    canvas.label(line, label, label_ink, "left")
    taken = canvas.words.width(label) + (2 if label.isascii() else 1)
    draw_amount(canvas, Rect(line.x + taken, line.y, line.w - taken, line.h), amount, ink, **style)


def gain_ink(words: Words, amount: int) -> int:
    """Return the colour of a gain or loss on a light ground. In Chinese, gains are red."""
    gain, loss = (RED, GREEN) if words.language == "zh" else (GREEN, RED)
    return gain if amount > 0 else loss if amount < 0 else BLACK


def gilt_figures(amount: int) -> Canvas:
    return _figures_sprite(f"{amount:,}", "gilt", None)


@lru_cache(256)
def _figures_sprite(text: str, face: str, ink: int | None) -> Canvas:
    """Return a picture of a number, in `ink` or else in the typeface's own colours."""
    size, comma = _FACES[face]
    widths = [comma if figure == "," else size[0] for figure in text]
    line = Canvas(sum(widths), size[1])
    for place, figure in enumerate(text):
        line.stamp(piece(face, size, _FIGURES.index(figure)), sum(widths[:place]), 0)
    if ink is not None:
        line.pixels[line.pixels != CLEAR] = ink
    return line
