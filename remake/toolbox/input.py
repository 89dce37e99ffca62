"""What the person did during one tick. There are 60 ticks a second."""

from __future__ import annotations

from typing import NamedTuple

from remake.toolbox.geometry import NOWHERE, Point

TICKS = 60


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

    @property
    def plain_key(self) -> str:
        return "" if self.command else self.key

    def relative_to(self, origin: Point) -> Input:
        return self._replace(pointer=(self.pointer[0] - origin[0], self.pointer[1] - origin[1]))

    def without_mouse(self) -> Input:
        return Input(key=self.key, command=self.command, shift=self.shift)
