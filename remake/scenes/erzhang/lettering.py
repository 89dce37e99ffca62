"""Gilt signs, headings, and figures that always fit their place."""

import re
from functools import lru_cache

from remake.scenes.erzhang.pieces import DEEP, PALE_GOLD, art, piece, stamp_at
from remake.toolbox.canvas import Align, Canvas
from remake.toolbox.geometry import Point, Rect
from remake.toolbox.palette import BLACK, CLEAR, GREEN, RED
from remake.toolbox.words import Words

# What the sheets hold, in order.
SIGNS = "顺天地门角桥庄順門橋親至尊宝九王"
_FIGURES = "0123456789,+-"
# The cell of each face of figures, and the width of its comma.
_FACES = {"narrow": ((5, 10), 3), "heavy": ((7, 11), 3), "gilt": ((12, 24), 5)}


def draw_sign(canvas: Canvas, center: Point, text: str, shine: int = 0) -> None:
    """Brush lettering. A shine of 1 is brighter, and of -1 tarnished."""
    for place, glyph in enumerate(text):
        x = center[0] + 40 * place - 20 * (len(text) - 1)
        stamp_at(canvas, piece("signs", (42, 42), SIGNS.index(glyph), shine + 1), (x, center[1]))


def in_one_line(text: str) -> str:
    """Messages are broken by hand for the board. Only Latin words need a space instead."""
    return re.sub(r"(?<=[ -~])\n", " ", text).replace("\n", "")


def draw_embossed(
    canvas: Canvas, rect: Rect, text: str, ink: int = PALE_GOLD, align: Align = "center"
) -> None:
    canvas.label(rect.moved(1, 1), text, DEEP, align)
    canvas.label(rect, text, ink, align)


def draw_fret(canvas: Canvas, left: int, right: int, middle: int) -> None:
    """As many whole turns of the key pattern as fit."""
    width = max(right - left, 0) // 6 * 6
    canvas.image.blt(
        (left + right - width) // 2, middle - 2, art("fret").image, 0, 0, width, 4, CLEAR
    )


def draw_heading(canvas: Canvas, rect: Rect, text: str) -> None:
    draw_embossed(canvas, rect, text)
    x, y = rect.center
    reach = canvas.words.width(text) // 2 + 5
    draw_fret(canvas, rect.x, x - reach, y)
    draw_fret(canvas, x + reach, rect.right, y)


def draw_column_headings(canvas: Canvas, rect: Rect, left: str, right: str) -> None:
    draw_embossed(canvas, rect, left, align="left")
    draw_embossed(canvas, rect, right, align="right")
    width = canvas.words.width
    draw_fret(canvas, rect.x + width(left) + 4, rect.right - width(right) - 4, rect.center[1])


def abbreviate(words: Words, amount: int, width: int, sign: str = "") -> str:
    """In the language's large units, such as 123.4万 or 1.2M, and never more than it is."""
    units = (unit.split(":") for unit in words("figures.units").split())
    fitting = ((10 ** int(zeros), name) for zeros, name in units if 10 ** int(zeros) <= amount)
    size, name = max(fitting, default=(1, ""))
    whole, tenths = divmod(10 * amount // size, 10)
    finer = f"{sign}{whole}.{tenths}{name}"
    return finer if words.width(finer) <= width else f"{sign}{whole}{name}"


def draw_amount(
    canvas: Canvas, rect: Rect, amount: int, ink: int, bold: bool = True, sign: bool = False
) -> None:
    """At the right of its place: in heavy figures if they fit, or else narrow, or else rounded."""
    text = f"{amount:+,}" if sign and amount else f"{amount:,}"
    for face in ("heavy", "narrow")[not bold :]:
        if (figures := _inked(text, face, ink)).rect.w <= rect.w + 1:
            canvas.stamp(figures, rect.right - figures.rect.w, rect.center[1] - 5)
            return
    text = abbreviate(canvas.words, abs(amount), rect.w, text[0] if sign else "")
    canvas.label(rect, text, ink, "right")


def draw_entry(
    canvas: Canvas, line: Rect, label: str, tint: int, amount: int, ink: int, **style: bool
) -> None:
    """A label at the left, and an amount in what remains."""
    canvas.label(line, label, tint, "left")
    taken = canvas.words.width(label) + 1 + label.isascii()
    draw_amount(canvas, Rect(line.x + taken, line.y, line.w - taken, line.h), amount, ink, **style)


def gain_ink(words: Words, amount: int) -> int:
    """On paper. Chinese players expect gains in red."""
    gain, loss = (RED, GREEN) if words("figures.gains") == "red" else (GREEN, RED)
    return gain if amount > 0 else loss if amount < 0 else BLACK


def gilt(amount: int) -> Canvas:
    return _inked(f"{amount:,}", "gilt", None)


@lru_cache(256)
def _inked(text: str, face: str, ink: int | None) -> Canvas:
    size, comma = _FACES[face]
    widths = [comma if figure == "," else size[0] for figure in text]
    line = Canvas(sum(widths), size[1])
    for place, figure in enumerate(text):
        line.stamp(piece(face, size, _FIGURES.index(figure)), sum(widths[:place]), 0)
    if ink is not None:
        line.pixels[line.pixels != CLEAR] = ink
    return line
