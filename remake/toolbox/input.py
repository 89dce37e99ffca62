"""What the person did during one tick. There are 60 ticks a second."""

from __future__ import annotations

from typing import NamedTuple

from remake.toolbox.geometry import NOWHERE, Point

TICKS = 60
DOUBLE_CLICK_TICKS = 32  # half a second, and a frame's doubt at either end
_SLIP, _FINGER_SLIP = 4, 14  # how far the hand may move within a double click


class Input(NamedTuple):
    pointer: Point = NOWHERE
    pressed: bool = False
    down: bool = False
    released: bool = False  # a fast click is pressed and released in one tick
    key: str = ""  # a letter, a digit, or a name such as "return" or "left"
    command: bool = False  # ⌘, or Ctrl
    shift: bool = False
    wheel: int = 0
    dropped: str = ""
    text: str = ""  # as typed, by whatever layout or input method
    touch: bool = False  # the pointer is a finger, which is nowhere while it is not down

    @property
    def plain_key(self) -> str:
        return "" if self.command else self.key

    def relative_to(self, origin: Point) -> Input:
        return self._replace(pointer=(self.pointer[0] - origin[0], self.pointer[1] - origin[1]))

    def without_mouse(self) -> Input:
        return Input(key=self.key, command=self.command, shift=self.shift, text=self.text)


class Clicks:
    """Times the presses of the mouse button."""

    def __init__(self) -> None:
        self.at = NOWHERE
        self.run = 0  # 1 for a single click, 2 for a double, and so on
        self._ticks = DOUBLE_CLICK_TICKS  # since the last press

    @property
    def repeating(self) -> bool:
        """Whether a button that is still held should act again on this tick."""
        return self._ticks > 20 and self._ticks % 3 == 0

    def follow(self, input: Input) -> None:
        """Call once a tick."""
        self._ticks += 1
        if input.pressed:
            moved = max(abs(a - b) for a, b in zip(self.at, input.pointer, strict=True))
            near = moved <= (_FINGER_SLIP if input.touch else _SLIP)
            self.run = self.run + 1 if near and self._ticks <= DOUBLE_CLICK_TICKS else 1
            self.at, self._ticks = input.pointer, 0
        elif input.key or input.text:
            self.run = 0
