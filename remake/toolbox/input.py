"""Describes one tick's mouse and keyboard input, and recognises double clicks."""

from __future__ import annotations

from typing import NamedTuple

from remake.toolbox.geometry import NOWHERE, Point

TICKS = 60
DOUBLE_CLICK_TICKS = 32  # half a second, plus a tick of timing error at each end
_SLIP, _FINGER_SLIP = 4, 14  # pixels that the pointer may move within a double click
_REPEATING = {"left", "right", "up", "down", "pageup", "pagedown"}


def key_repeats(key: str, typing: bool) -> bool:
    """Return True if a held key repeats. `typing` is True while a text field has the focus."""
    return key in _REPEATING or (typing and key in ("backspace", "delete"))


class Input(NamedTuple):
    pointer: Point = NOWHERE
    pressed: bool = False
    down: bool = False
    released: bool = False  # a fast click is pressed and released in one tick
    key: str = ""  # a letter, a digit, or a name such as "return" or "left"
    command: bool = False  # ⌘ or Ctrl is held
    shift: bool = False
    wheel: int = 0
    dropped: str = ""  # the path of a file that was dropped on the window
    text: str = ""  # the characters that the keyboard layout or input method produced
    touch: bool = False  # on a touch screen, the pointer is NOWHERE unless a finger is down

    @property
    def plain_key(self) -> str:
        return "" if self.command else self.key

    def relative_to(self, origin: Point) -> Input:
        return self._replace(pointer=(self.pointer[0] - origin[0], self.pointer[1] - origin[1]))

    def without_mouse(self) -> Input:
        return Input(key=self.key, command=self.command, shift=self.shift, text=self.text)


class Clicks:
    """Counts quick successive clicks, and times the repeats of a held mouse button."""

    def __init__(self) -> None:
        self.at = NOWHERE
        self.count = 0  # 1 for a single click, 2 for a double, and so on
        self._ticks = DOUBLE_CLICK_TICKS  # since the last press

    @property
    def repeating(self) -> bool:
        """Return True if a button that is still held should act again on this tick."""
        return self._ticks > 20 and self._ticks % 3 == 0

    def update(self, input: Input) -> None:
        """Count any new press in the input. This must be called once every tick."""
        self._ticks += 1
        if input.pressed:
            moved = max(abs(a - b) for a, b in zip(self.at, input.pointer, strict=True))
            near = moved <= (_FINGER_SLIP if input.touch else _SLIP)
            self.count = self.count + 1 if near and self._ticks <= DOUBLE_CLICK_TICKS else 1
            self.at, self._ticks = input.pointer, 0
        elif input.key or input.text:
            self.count = 0


class DoubleClickGuard:
    def __init__(self) -> None:
        self._clicks = Clicks()
        self._target: object = None
        self._ignoring = False

    def forget_target(self) -> None:
        self._target = None

    def filter(self, input: Input, under: object) -> Input:
        """Drop the second click of a double click if it lands on something other than the first."""
        self._clicks.update(input)
        if input.pressed:
            self._ignoring = self._clicks.count > 1 and under is not self._target
            self._target = under  # a third click on the new target then counts
        if not self._ignoring:
            return input
        self._ignoring = input.down
        return input._replace(pressed=False, down=False, released=False)
