"""Provides a one-line text field, and the clipboard that it uses."""

import re
import unicodedata
from collections.abc import Callable
from typing import Protocol

from remake.toolbox.canvas import Canvas
from remake.toolbox.geometry import Rect
from remake.toolbox.input import Clicks, Input
from remake.toolbox.palette import BLACK, LAVENDER, WHITE
from remake.toolbox.words import Words

BLINK_TICKS = 32
_WORD = re.compile(r"\w+|.")
_DIALOG_KEYS = ("return", "escape", "tab")


class Clipboard(Protocol):
    def copy(self, text: str) -> None: ...

    def paste(self) -> str: ...


class MemoryClipboard:
    """This clipboard keeps its text in memory. It is used until a shell supplies a real one."""

    def __init__(self) -> None:
        self._text = ""

    def copy(self, text: str) -> None:
        self._text = text

    def paste(self) -> str:
        return self._text


class TextField:
    """A text field edits one line, which starts out selected. It looks best 22 pixels high."""

    def __init__(
        self,
        words: Words,
        rect: Rect,
        text: str = "",
        limit: int = 200,
        accepts: Callable[[str], bool] = lambda text: True,
        help: str = "balloon.field",
    ) -> None:
        """Make the field. It takes a character only if `accepts` allows the resulting text."""
        self.rect, self.help = rect, help
        self._words, self._limit, self._accepts = words, limit, accepts
        self._inside = rect.inset(4, 3)
        self._clicks = Clicks()
        self._dragging = False
        self._scroll = self._ticks = 0
        self._typing = False  # consecutive typed characters are undone together
        self._undo_state: tuple[str, int, int] | None = None
        self._text, self._anchor, self._caret = text, 0, len(text)

    @property
    def text(self) -> str:
        return self._text

    @text.setter
    def text(self, text: str) -> None:
        self._text, self._undo_state = text, None
        self.select_all()

    @property
    def selected(self) -> str:
        start, end = self._span
        return self._text[start:end]

    @property
    def can_undo(self) -> bool:
        return self._undo_state is not None

    @property
    def _span(self) -> tuple[int, int]:
        return min(self._anchor, self._caret), max(self._anchor, self._caret)

    def select_all(self) -> None:
        self._select(0, len(self._text))

    def undo(self) -> None:
        """Undo the last change to the text. Undoing again restores that change."""
        if self._undo_state:
            now = self._text, self._anchor, self._caret
            (self._text, anchor, caret), self._undo_state = self._undo_state, now
            self._select(anchor, caret)

    def replace(self, new: str, typed: bool = False) -> None:
        """Replace the selection with new text, leaving out any characters that are refused."""
        start, end = self._span
        head, tail = self._text[:start], self._text[end:]
        for char in re.sub(r"\s", " ", unicodedata.normalize("NFC", new.strip("\r\n"))):
            if len(head + tail) >= self._limit:
                break
            if char.isprintable() and self._accepts(head + char + tail):
                head += char
        if len(head) == start and (new or start == end):
            return  # typing a refused character must not delete the selection
        if not (typed and self._typing):
            self._undo_state = self._text, self._anchor, self._caret
        self._text = head + tail
        self._select(len(head), len(head))
        self._typing = typed

    def _select(self, anchor: int, caret: int) -> None:
        self._anchor, self._caret, self._ticks, self._typing = anchor, caret, 0, False
        x, width = self._x_of(caret), self._inside.w - 1
        spare = max(self._x_of(len(self._text)) - width, 0)
        self._scroll = min(max(self._scroll, x - width), x, spare)

    def _x_of(self, place: int) -> int:
        return self._words.width(self._words.legible(self._text[:place]), bold=True)

    def handle(self, input: Input) -> bool:
        """Act on the input, and return True if this field used it.

        The field uses every key without ⌘, except Return, Esc and Tab.
        """
        self._clicks.update(input)
        if input.pressed:
            self._dragging = self.rect.holds(input.pointer)
        if dragging := self._dragging:
            self._select_by_mouse(input)
            self._dragging = input.down
        if input.text and not input.command:
            self.replace(input.text, typed=True)
        if input.key in ("backspace", "delete"):
            self._erase(-1 if input.key == "backspace" else 1)
        elif input.key:
            self._move_caret(input)
        return dragging or input.plain_key not in ("", *_DIALOG_KEYS)

    def _select_by_mouse(self, input: Input) -> None:
        if not (input.pressed or input.down):
            return
        x = input.pointer[0] - self._inside.x + self._scroll
        if self._clicks.count > 2:
            self.select_all()
        elif self._clicks.count == 2:
            words = [word.span() for word in _WORD.finditer(self._text)] or [(0, 0)]
            self._select(*next((word for word in words if x < self._x_of(word[1])), words[-1]))
        else:
            place = min(range(len(self._text) + 1), key=lambda place: abs(self._x_of(place) - x))
            self._select(place if input.pressed and not input.shift else self._anchor, place)

    def _erase(self, step: int) -> None:
        if not self.selected:
            self._anchor = min(max(self._caret + step, 0), len(self._text))
        self.replace("", typed=True)

    def _move_caret(self, input: Input) -> None:
        (start, end), last = self._span, len(self._text)
        if input.command:
            start, end = 0, last
        elif input.shift or start == end:
            start, end = max(self._caret - 1, 0), min(self._caret + 1, last)
        places = {"left": start, "right": end, "home": 0, "up": 0, "end": last, "down": last}
        if (place := places.get(input.key)) is not None:
            self._select(self._anchor if input.shift else place, place)

    def tick(self) -> bool:
        """Advance by one tick, and return True if the caret blinked."""
        self._ticks += 1
        return self._anchor == self._caret and self._ticks % BLINK_TICKS == 0

    def draw(self, canvas: Canvas, focused: bool) -> None:
        canvas.box(self.rect, WHITE)
        x, y = self._inside.x - self._scroll, self.rect.center[1] - 8
        start, end = map(self._x_of, self._span)
        with canvas.clipped(self.rect.inset(3, 1)):
            if focused and start != end:
                canvas.fill(Rect(x + start - 1, y, end - start, 16), LAVENDER)
            canvas.text(x, y + 1, self._words.legible(self._text), bold=True)
            if focused and start == end and self._ticks // BLINK_TICKS % 2 == 0:
                canvas.fill(Rect(x + start - 1, y, 1, 16), BLACK)
