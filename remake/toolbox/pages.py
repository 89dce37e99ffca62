"""Provides a window of illustrated pages, with buttons to turn them."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from remake.toolbox.buttons import Button
from remake.toolbox.canvas import Canvas
from remake.toolbox.geometry import Rect
from remake.toolbox.pad import Pad
from remake.toolbox.palette import BLACK, SLATE
from remake.toolbox.windows import Window
from remake.toolbox.words import Words

WIDTH, HEIGHT, MARGIN = 540, 390, 16
TEXT_WIDTH = WIDTH - 2 * MARGIN


class Page(NamedTuple):
    key: str  # the string key of its text; the heading's key is this plus "_title"
    # Draws the picture at a given y, and returns the y below it.
    picture: Callable[[Canvas, int], int] | None = None


class Pages(Window):
    def __init__(self, title: str, pages: Sequence[Page], first: int = 0) -> None:
        super().__init__(title, WIDTH, HEIGHT)
        self.pages = pages
        y = HEIGHT - 30
        self.buttons += [
            Button(Rect(WIDTH - 270, y, 76, 20), "button.back", lambda: self.turn(-1), ("left",)),
            Button(Rect(WIDTH - 184, y, 76, 20), "button.next", lambda: self.turn(1), ("right",)),
            Button(Rect(WIDTH - 90, y, 76, 20), "button.close", self.close, ("return",)),
        ]
        self.page = first
        self.turn(0)

    def turn(self, pages: int) -> None:
        self.page += pages
        self.buttons[0].enabled = self.page > 0
        self.buttons[1].enabled = self.page < len(self.pages) - 1

    def pad(self, words: Words) -> Pad:
        return super().pad(words)._replace(page=str(self.page))

    def draw_content(self, canvas: Canvas) -> None:
        key, picture = self.pages[self.page]
        canvas.text(MARGIN, 9, canvas.words(f"{key}_title"), bold=True)
        canvas.fill(Rect(MARGIN, 26, TEXT_WIDTH, 1), BLACK)
        y = picture(canvas, 35) + 8 if picture else 35
        canvas.paragraph(MARGIN, y, TEXT_WIDTH, canvas.words(key))
        canvas.text(MARGIN, HEIGHT - 27, f"{self.page + 1} / {len(self.pages)}", SLATE)
