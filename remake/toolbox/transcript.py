"""Provides a canvas that records the text drawn on it, so that a web page can show it as HTML."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from remake.toolbox.canvas import Align, Canvas
from remake.toolbox.geometry import Rect
from remake.toolbox.pad import Table
from remake.toolbox.palette import BLACK
from remake.toolbox.words import LINE, Words


class Written(NamedTuple):
    rect: Rect
    text: str


class Transcript(Canvas):
    """This canvas records the text drawn on it, including that of transcripts stamped on it."""

    def __init__(self, w: int, h: int, words: Words) -> None:
        super().__init__(w, h, words)
        self.written: list[Written] = []
        self.tables: list[tuple[Rect, Table]] = []

    def text(
        self,
        x: int,
        y: int,
        text: str,
        color: int = BLACK,
        align: Align = "left",
        bold: bool = False,
    ) -> None:
        super().text(x, y, text, color, align, bold)
        width = self.words.width(text, bold)
        left = x - {"left": 0, "center": width // 2, "right": width}[align]
        self._note(Rect(left, y, width, LINE), text)

    def label(
        self, rect: Rect, text: str, color: int = BLACK, align: Align = "center", bold: bool = False
    ) -> None:
        before = len(self.written)
        super().label(rect, text, color, align, bold)
        self.written[before:] = [each._replace(text=text) for each in self.written[before:]]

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
        before = len(self.written)
        bottom = super().paragraph(x, y, width, text, color, align, bold)
        del self.written[before:]  # keep the paragraph whole, since HTML wraps it again
        self._note(Rect(x, y, width, bottom - y), text)
        return bottom

    def stamp(self, sprite: Canvas, x: int, y: int) -> None:
        super().stamp(sprite, x, y)
        if isinstance(sprite, Transcript):
            for rect, text in sprite.written:
                self._note(rect.moved(x, y), text)

    def _note(self, rect: Rect, text: str) -> None:
        rect = rect.moved(*self.origin)
        # A shadow or an outline is the same text again, a pixel or two away.
        again = any(t == text and r.inset(-2).holds(rect[:2]) for r, t in self.written[-1:])
        if text.strip() and not again:
            self.written.append(Written(rect, text))


@contextmanager
def unspoken(canvas: Canvas) -> Iterator[list[str]]:
    """Draw the text inside this block without recording it for phones and screen readers.

    Use it for text that makes no sense without its picture, such as the labels on a chart's axis.
    After the block, the list that it gives has that text, so that `speak` can put it elsewhere.
    """
    written = canvas.written if isinstance(canvas, Transcript) else []
    before = len(written)
    lines: list[str] = []
    yield lines
    lines += (each.text for each in written[before:])
    del written[before:]


def speak(canvas: Canvas, rect: Rect, *lines: str) -> None:
    """Record lines for phones and screen readers as if they were in `rect`, but draw nothing."""
    if isinstance(canvas, Transcript):
        first = rect.moved(*canvas.origin)._replace(h=LINE)
        for row, line in enumerate(filter(None, lines)):
            canvas.written.append(Written(first.moved(0, LINE * row), line))


def speak_table(canvas: Canvas, rect: Rect, table: Table) -> None:
    """Give phones and screen readers a table in place of the text and any list drawn in `rect`."""
    if isinstance(canvas, Transcript):
        canvas.tables.append((rect.moved(*canvas.origin), table))


def transcribe(draw: Callable[[Canvas], object], words: Words) -> Transcript:
    transcript = Transcript(1, 1, words)
    draw(transcript)
    return transcript


def written_by(draw: Callable[[Canvas], object], words: Words) -> list[Written]:
    """Return the text that a drawing function writes."""
    return transcribe(draw, words).written
