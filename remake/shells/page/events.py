"""Turns a browser's pointer and key events into one `Input` for each tick of the app."""

import re
from collections import deque

from remake.toolbox.geometry import NOWHERE, SCREEN
from remake.toolbox.input import Input

# With ⌘ or Ctrl, the browser keeps these for windows, tabs, the address, reload, find and zoom.
BROWSERS_KEYS = frozenset("ntwqlrf0123456789-=") | {"tab", "pageup", "pagedown"}
_NAMES = {"enter": "return", " ": "space", "+": "="}
_NAMED = re.compile(
    r"[a-z0-9./=-]|return|space|escape|tab|backspace|delete|left|right|up|down|home|end"
    r"|page(up|down)|f10"
)


def key_name(key: str, code: str) -> str:
    """Return the app's name for a key. A non-Latin letter is named by its place on a US layout."""
    name = _NAMES.get(key.lower(), key.lower().removeprefix("arrow"))
    if _NAMED.fullmatch(name) and (name, code) != ("-", "Digit6"):  # a French keyboard's 6
        return name
    place = re.fullmatch(r"Key([A-Z])|Digit(\d)", code)
    by_place = place and (place[2] or (key.isalpha() and len(key) == 1))
    return code[-1].lower() if by_place else ""


class Events:
    """Queues the browser's input, so that each click and key gets its own tick, in order."""

    def __init__(self) -> None:
        self._queue: deque[Input] = deque()
        self._held = Input()  # the pointer's state after everything in the queue

    @property
    def waiting(self) -> int:
        return len(self._queue)

    def point(self, x: int, y: int, down: bool, touch: bool, shift: bool) -> None:
        was_down = self._held.down
        # A finger aimed at the menu bar often lands above the screen.
        pointer = (x, max(y, 0)) if touch and y > -SCREEN.h // 20 else (x, y)
        self._held = Input(pointer, down=down, shift=shift, touch=touch)
        if down != was_down:
            self._queue.append(self._held._replace(pressed=down, released=was_down))

    def leave(self) -> None:
        """Move the pointer off the screen, which cancels a press that was under way."""
        self.point(*NOWHERE, False, self._held.touch, False)

    def lift_finger(self) -> None:
        if self._held.touch and not self._held.down:
            self.leave()

    def press_key(self, key: str, command: bool, shift: bool) -> None:
        self._queue.append(self._held._replace(key=key, command=command, shift=shift))

    def write(self, text: str) -> None:
        self._queue.append(self._held._replace(text=text))

    def scroll(self, steps: int) -> None:
        self._queue.append(self._held._replace(wheel=steps))

    def drop(self, path: str) -> None:
        self._queue.append(self._held._replace(dropped=path))

    def next(self) -> Input:
        return self._queue.popleft() if self._queue else self._held
