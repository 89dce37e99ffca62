"""Defines the pad: the HTML text and controls that a web page shows beside the game's screen.

A pad repeats the front menu, window or scene in a form that suits a phone or a screen reader.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Literal, NamedTuple

from remake.toolbox.canvas import Canvas
from remake.toolbox.fields import TextField
from remake.toolbox.geometry import Rect

IN_BAR = 3  # the most buttons that fit at the bottom of a small phone


class Control(NamedTuple):
    """A control is a button, check box or text field that a web page shows beside the screen."""

    key: object  # stays the same while this is the same control, so that it keeps the focus
    name: str
    press: Callable[[], object]
    enabled: bool = True
    role: Literal["button", "checkbox", "radio"] = "button"
    checked: bool | None = None  # for a button, whether it is the selected one of its kind
    text: str | None = None  # shown in place of the name
    note: str = ""  # shown under the name, or only spoken if there is a picture
    picture: Canvas | None = None
    data: Mapping[str, str] = {}  # the `data-` attributes, by which scripts and styles find it
    field: TextField | None = None
    rect: Rect | None = None  # where a click presses it, in its window or scene, for a gamepad


class Row(NamedTuple):
    """A row holds pieces of text and HTML controls that a web page shows side by side."""

    parts: Sequence[str | Control]
    kind: str = ""  # its class in `pad.css`
    name: str = ""  # what a screen reader calls the group


class Pad(NamedTuple):
    rows: Sequence[Row] = ()  # these scroll if they do not fit
    bar: Sequence[Control] = ()  # these stay in sight at the bottom
    title: str = ""
    prompt: str = ""  # what to do now
    seconds: int | None = None  # the time left, if a clock is running
    figure: str = ""  # shown under the clock, such as the person's coins
    pictures: Sequence[tuple[Canvas, str]] = ()  # beside the prompt, each with its description
    look: str = "window"  # its class in `pad.css`
    texture: Canvas | None = None

    @property
    def controls(self) -> Iterator[Control]:
        yield from (part for row in self.rows for part in row.parts if isinstance(part, Control))
        yield from self.bar

    @property
    def lines(self) -> list[str]:
        """The plain text of each row, leaving out the controls and any row with no text."""
        texts = ([part for part in row.parts if isinstance(part, str)] for row in self.rows)
        return [" ".join(parts) for parts in texts if parts]
