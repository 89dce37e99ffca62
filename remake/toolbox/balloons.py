"""Balloon help."""

from remake.toolbox.canvas import Canvas
from remake.toolbox.geometry import DESK, Point, Rect
from remake.toolbox.palette import BLACK, WHITE
from remake.toolbox.words import LINE

WIDEST = 230


def draw_balloon(canvas: Canvas, tip: Point, title: str, text: str) -> None:
    words = canvas.words
    lines = words.wrap(text, WIDEST)
    width = max(words.width(title, bold=True), *map(words.width, lines)) + 20
    height = (len(lines) + 1) * LINE + 12
    body = Rect(tip[0] - 30, tip[1] - 10 - height, width, height).kept_in(DESK.inset(4))
    canvas.box(body, WHITE, BLACK, 9)
    x, y = min(max(tip[0] + 4, body.x + 10), body.right - 24), body.bottom - 1
    canvas.triangle((x, y), (x + 12, y), tip, WHITE)
    canvas.line((x, y), tip, BLACK)
    canvas.line((x + 12, y), tip, BLACK)
    canvas.text(body.x + 10, body.y + 6, title, bold=True)
    canvas.paragraph(body.x + 10, body.y + 6 + LINE, WIDEST, text)
