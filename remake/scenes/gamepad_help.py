"""Draws the page about the gamepad that ends both games' How to Play."""

import sys

from remake.toolbox.canvas import Canvas
from remake.toolbox.geometry import Point, Rect
from remake.toolbox.pages import MARGIN, WIDTH, Page
from remake.toolbox.palette import BLACK, GREY, INDIGO, PALE, SILVER, SLATE, WHITE
from remake.toolbox.transcript import unspoken

_USES = "dpad", "stick", "a", "b", "x", "y", "start", "shoulders"
_ROUND_BUTTONS = {"A": (0, 1), "B": (1, 0), "X": (-1, 0), "Y": (0, -1)}


def _draw_gamepad(canvas: Canvas, body: Rect) -> None:
    def disc(center: Point, radius: int, color: int) -> None:
        canvas.disc(center, radius, BLACK)
        canvas.disc(center, radius - 1, color)

    for letter, x in ("L", body.x + 30), ("R", body.right - 80):
        canvas.box(Rect(x, body.y - 15, 50, 24), SILVER, BLACK, 5)
        canvas.label(Rect(x, body.y - 14, 50, 14), letter, bold=True)
    canvas.fill(body.moved(2, 2), GREY, 30)
    canvas.box(body, PALE, BLACK, 30)
    x, y = body.center
    for size in (44, 14), (14, 44):
        canvas.box(Rect.around((body.x + 48, y), *size), SLATE, SLATE, 2)
    disc((x - 26, y + 16), 15, SILVER)
    disc((x - 26, y + 16), 9, SLATE)
    canvas.box(Rect.around((x + 12, y - 8), 28, 9), SLATE, BLACK, 4)
    canvas.text(x + 12, y - 28, "Start", SLATE, "center")
    for letter, (across, down) in _ROUND_BUTTONS.items():
        center = body.right - 48 + 20 * across, y + 20 * down
        disc(center, 10, INDIGO)
        canvas.label(Rect.around(center, 20, 14).moved(1, 0), letter, WHITE, bold=True)


def _draw_buttons(canvas: Canvas, y: int) -> int:
    with unspoken(canvas):
        _draw_gamepad(canvas, Rect((WIDTH - 250) // 2, y + 17, 250, 84))
    y += 114
    for use in _USES:
        canvas.text(MARGIN, y, canvas.words(f"gamepad.{use}"), bold=True)
        canvas.text(MARGIN + 96, y, canvas.words(f"gamepad.{use}_does"))
        y += 19
    return y


# The browser version reads no gamepad.
GAMEPAD_PAGES = [] if sys.platform == "emscripten" else [Page("gamepad.page", _draw_buttons)]
