"""Defines the pad: the HTML text and controls that a web page shows beside the game's screen.

A pad repeats the front menu, window or scene in a form that suits a phone or a screen reader.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from itertools import zip_longest
from typing import Literal, NamedTuple

from remake.nicknames import as_drawn
from remake.toolbox.canvas import Canvas
from remake.toolbox.fields import TextField
from remake.toolbox.geometry import Rect
from remake.toolbox.words import Words

IN_BAR = 3  # the most buttons that fit at the bottom of a small phone


class Control(NamedTuple):
    """A control is a button, check box or text field that a web page shows beside the screen."""

    key: object  # identifies the control between refreshes, so that it keeps the focus
    name: str
    press: Callable[[], object]
    enabled: bool = True
    role: Literal["button", "checkbox", "radio"] = "button"
    checked: bool | None = None  # whether it is ticked or, for a button, selected
    text: str | None = None  # shown in place of the name
    note: str = ""  # shown under the name, or only spoken if there is a picture
    picture: Canvas | None = None
    data: Mapping[str, str] = {}  # the `data-` attributes, by which scripts and styles find it
    field: TextField | None = None
    rect: Rect | None = None  # its place in its window or scene, where a gamepad clicks
    dimmed: bool = False  # it looks unavailable, but can be pressed to be told why
    group: str = ""  # radio buttons that exclude each other have the same group


class Row(NamedTuple):
    """A row holds pieces of text and HTML controls that a web page shows side by side."""

    parts: Sequence[str | Control]
    kind: str = ""  # its class in `pad.css`
    name: str = ""  # what a screen reader calls the group

    @property
    def lines(self) -> list[str]:
        return [" ".join(part for part in self.parts if isinstance(part, str))]


Cell = str | Control | Canvas  # a picture is not spoken, so another cell of its row must name it


class Table(NamedTuple):
    """A table has a heading for each column, or none. The first text of a row is its heading."""

    headings: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    name: str = ""  # its caption
    kind: str = ""  # its class in `pad.css`, such as "prose" or "list"

    @property
    def parts(self) -> list[Cell]:
        return [cell for row in self.rows for cell in row]

    @property
    def lines(self) -> list[str]:
        """The rows as they are read out. Every cell but the first follows its column's heading."""
        lines = [self.name]
        for row in self.rows if self.kind != "live" else ():  # that kind changes too often
            cells = zip_longest(["", *self.headings[1:]], row)
            said = (f"{head or ''} {cell}" for head, cell in cells if cell and type(cell) is str)
            lines.append(", ".join(map(str.strip, said)))
        return lines


class Block(NamedTuple):
    """A block holds the HTML rows for one part of a window, and that part's rectangle."""

    rect: Rect
    rows: Sequence[Row | Table]


class Pad(NamedTuple):
    rows: Sequence[Row | Table] = ()  # these scroll if they do not fit
    bar: Sequence[Control] = ()  # these stay in sight at the bottom
    title: str = ""
    news: str = ""  # a sentence about the latest move
    prompt: str = ""  # what to do now
    seconds: int | None = None  # the time left, if a clock is running
    must_act: bool = False  # it is the person's turn, so they are warned when time is short
    figure: str = ""  # shown under the clock, such as the person's coins
    pictures: Sequence[tuple[Canvas, str]] = ()  # beside the prompt, each with its description
    look: str = "window"  # its class in `pad.css`
    texture: Canvas | None = None
    page: str = ""  # when this changes, the rows are shown from their top
    quiet: bool = False  # the rows are not read out when they change

    @property
    def controls(self) -> Iterator[Control]:
        yield from (part for row in self.rows for part in row.parts if isinstance(part, Control))
        yield from self.bar

    @property
    def lines(self) -> list[str]:
        """The plain text of each row, leaving out the controls and any row with no text."""
        return [line for row in self.rows for line in row.lines if line]


class _PadWords(Words):
    """Holds the strings for the pad, which the browser draws in its own fonts.

    A string under `[on_pad]` replaces the one with the same key, so that it can name the pad's
    buttons.
    """

    def __init__(self, words: Words) -> None:
        self.language = words.language
        self.strings = {
            key: words.strings.get(f"on_pad.{key}", text) for key, text in words.strings.items()
        }

    def legible(self, text: str) -> str:
        return "".join(char if char.isprintable() else "□" for char in as_drawn(text))


@cache
def pad_words(words: Words) -> Words:
    return words if isinstance(words, _PadWords) else _PadWords(words)
