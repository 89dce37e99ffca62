"""The arrow and the wristwatch."""

from functools import cache

from remake.toolbox.canvas import Canvas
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


@cache
def cursor(busy: bool) -> tuple[Canvas, int]:
    """The picture, and how far in from its corner it points."""
    sprite = Canvas(16, 16)
    sprite.pattern((0, 0), _WATCH if busy else _ARROW, {"#": BLACK, "o": WHITE})
    return sprite, 8 if busy else 1
