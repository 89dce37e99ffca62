"""Draws the mouse cursors: the arrow, the wristwatch and the I-beam."""

from functools import cache
from typing import Literal

from remake.toolbox.canvas import Canvas
from remake.toolbox.geometry import NOWHERE, Point
from remake.toolbox.palette import BLACK, WHITE

_ARROW = """
    oo.......... o#o......... o##o........ o###o....... o####o...... o#####o.....
    o######o.... o#######o... o########o.. o#########o. o######ooooo o##o###o....
    o#o.o##o.... oo...o##o... .....o##o... ......oo....
"""
_WATCH = """
    ....oooooooo.... ....o######o.... ....o######o.... ...o########o... ..o##oooooo##o..
    .o##ooo#oooo##o. .o#oooo#ooooo#oo .o#oooo#ooooo##o .o#oooo####oo##o .o#oooooooooo#oo
    .o##oooooooo##o. ..o##oooooo##o.. ...o########o... ....o######o.... ....o######o....
    ....oooooooo....
"""
_BEAM = "##...## ..#.#.. " + "...#... " * 12 + "..#.#.. ##...##"

Shape = Literal["arrow", "watch", "beam"]
_SHAPES = {"arrow": (_ARROW, (1, 1)), "watch": (_WATCH, (8, 8)), "beam": (_BEAM, (3, 8))}


class Cursor:
    """Remembers what the cursor covers, so that it can move without the rest being redrawn."""

    def __init__(self) -> None:
        self._covered, self._corner = Canvas(16, 16), NOWHERE

    def draw(self, canvas: Canvas, shape: Shape, at: Point) -> None:
        rows, (x, y) = _SHAPES[shape]
        self._corner = at[0] - x, at[1] - y
        self._covered.image.blt(0, 0, canvas.image, *self._corner, 16, 16)
        canvas.stamp(_sprite(rows), *self._corner)

    def erase(self, canvas: Canvas) -> None:
        canvas.image.blt(*self._corner, self._covered.image, 0, 0, 16, 16)


@cache
def _sprite(rows: str) -> Canvas:
    sprite = Canvas(16, 16)
    sprite.pattern((0, 0), rows, {"#": BLACK, "o": WHITE})
    return sprite
