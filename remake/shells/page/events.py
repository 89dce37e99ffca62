"""A browser's events, as one `Input` a tick."""

import re
from collections import deque
from typing import Any

from remake.toolbox.geometry import NOWHERE, SCREEN
from remake.toolbox.input import Input

# With ⌘ or Ctrl: windows and tabs, the address, reload, find and zoom.
BROWSERS_KEYS = frozenset("ntwqlrf0123456789-=") | {"tab", "pageup", "pagedown"}
_NAMES = {"enter": "return", " ": "space", "+": "="}
_NAMED = re.compile(
    r"[a-z0-9./=-]|return|space|escape|tab|backspace|delete|left|right|up|down|home|end"
    r"|page(up|down)|f10"
)


def key_name(key: str, code: str) -> str:
    """What the key types, or else, on a layout with no such letters or digits, where it lies."""
    name = _NAMES.get(key.lower(), key.lower().removeprefix("arrow"))
    if _NAMED.fullmatch(name):
        return name
    place = re.fullmatch(r"Key([A-Z])|Digit(\d)", code)
    by_place = place and (place[2] or (key.isalpha() and len(key) == 1))
    return code[-1].lower() if by_place else ""


class Events:
    """Each click and key gets a tick of its own, so that none is lost or out of turn."""

    def __init__(self) -> None:
        self._queue: deque[Input] = deque()
        self._held = Input()  # where the pointer is, and how, after all that is in the queue

    @property
    def waiting(self) -> int:
        return len(self._queue)

    def point(self, x: int, y: int, down: bool, touch: bool, shift: bool) -> None:
        was_down = self._held.down
        # A finger aimed at the menu bar often lands above the screen.
        pointer = (x, max(y, 0)) if touch and y > -SCREEN.h // 20 else (x, y)
        self._held = Input(pointer, down=down, shift=shift, touch=touch)
        if down != was_down:
            self._add(pressed=down, released=was_down)

    def leave(self) -> None:
        """The pointer is gone. A press that it had made comes to nothing."""
        self.point(*NOWHERE, False, self._held.touch, False)

    def lift_finger(self) -> None:
        if self._held.touch and not self._held.down:
            self.leave()

    def strike(self, key: str, command: bool, shift: bool) -> None:
        self._add(key=key, command=command, shift=shift)

    def write(self, text: str) -> None:
        self._add(text=text)

    def scroll(self, steps: int) -> None:
        self._add(wheel=steps)

    def drop(self, path: str) -> None:
        self._add(dropped=path)

    def next(self) -> Input:
        return self._queue.popleft() if self._queue else self._held

    def _add(self, **what: Any) -> None:
        self._queue.append(self._held._replace(**what))
