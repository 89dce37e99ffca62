"""The wooden trays and the name plates of both tables."""

from remake.toolbox.canvas import Canvas
from remake.toolbox.geometry import Rect
from remake.toolbox.palette import BLACK, CREAM, SLATE, rgb

BAIZE = rgb(0x003300)
_WOOD = rgb(0xCC9966), rgb(0x996633), rgb(0x663300)
_GILT = rgb(0xFFFF99), rgb(0xFFCC33), rgb(0xCC9900)


def draw_tray(canvas: Canvas, rect: Rect, lit: bool = False) -> None:
    light, middle, dark = _GILT if lit else _WOOD
    canvas.box(rect, BAIZE)
    canvas.bevel(rect.inset(1), light, dark)
    canvas.frame(rect.inset(2), middle)
    canvas.frame(rect.inset(3), middle)
    canvas.bevel(rect.inset(4), dark, light if lit else middle)
    canvas.frame(rect.inset(5), BLACK)


def draw_plate(canvas: Canvas, rect: Rect, name: str, figure: str) -> None:
    canvas.box(rect, CREAM)
    inside = rect.inset(4, 0)
    canvas.label(inside, figure, SLATE, "right")
    canvas.label(inside._replace(w=inside.w - canvas.words.width(figure) - 3), name, BLACK, "left")
