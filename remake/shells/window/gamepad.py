"""Lets a gamepad move the pointer and click. It learns where the controls are from `Pad`."""

import math
from weakref import WeakKeyDictionary

import pyxel

from remake.toolbox.desktop import Desktop
from remake.toolbox.geometry import NOWHERE, SCREEN, Point, Rect
from remake.toolbox.input import Input
from remake.toolbox.pad import Control
from remake.toolbox.windows import Dialog

_DIRECTIONS = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}
_REPEATING = {name: f"DPAD_{name.upper()}" for name in _DIRECTIONS}
_REPEATING |= {"earlier": "LEFTSHOULDER", "later": "RIGHTSHOULDER"}
BUTTONS = {
    name: getattr(pyxel, f"GAMEPAD1_BUTTON_{pyxels_name}")
    for name, pyxels_name in (_REPEATING | {n: n.upper() for n in (*"abxy", "start")}).items()
}
_REPEAT = 20, 6  # a held button acts again after 20 ticks, and then every 6
FULL_TILT = 32767
_DRIFT = 0.25  # a stick at rest may lean by this part of its full tilt
_TOP_SPEED = 9  # pixels a tick


class Gamepad:
    def __init__(self) -> None:
        self._at: tuple[float, float] | None = None  # None while the mouse has the pointer
        self._mouse = NOWHERE
        self._front: object = None  # the window or scene that takes input
        self._left_at = WeakKeyDictionary[object, Point]()  # where the pointer was in earlier ones
        self._seeks_default = False  # True until the gamepad first points in a new window
        self._held = False  # A is holding the mouse button down

    @property
    def _pointer(self) -> Point:
        x, y = self._at or self._mouse
        return round(x), round(y)

    def add_to(self, input: Input, desktop: Desktop) -> Input:
        """Return this tick's input from the mouse and the keyboard, with the gamepad's added."""
        if input.pointer != self._mouse or input.pressed:
            self._mouse, self._at, self._held = input.pointer, None, False
        if not self._held:
            self._follow_front(desktop)
        self._follow_stick()
        for name, code in BUTTONS.items():
            if pyxel.btnp(code, *_REPEAT) if name in _REPEATING else pyxel.btnp(code):
                self._move_to(self._pointer)
                input = self._press(name, input._replace(pointer=self._pointer), desktop)
                break
        else:
            input = input._replace(pointer=self._pointer)
        if self._held:
            self._held = pyxel.btn(BUTTONS["a"]) and not pyxel.btnr(BUTTONS["a"])
            input = input._replace(down=self._held, released=not self._held)
        return input

    def _move_to(self, point: tuple[float, float]) -> None:
        self._at = min(max(point[0], 0), SCREEN.w - 1), min(max(point[1], 0), SCREEN.h - 1)

    def _follow_front(self, desktop: Desktop) -> None:
        """Point at a new window's default button, and go back when that window closes."""
        front = desktop.front or desktop.backdrop
        if front is self._front:
            return
        if isinstance(self._front, Dialog) and self._front.closed:
            self._left_at.pop(self._front, None)  # it may be opened again
        elif self._at:
            self._left_at[self._front] = self._pointer
        self._front, self._seeks_default = front, front not in self._left_at
        if self._at:
            self._move_to(self._left_at.get(front) or _find(desktop, "default") or self._at)

    def _follow_stick(self) -> None:
        x = pyxel.btnv(pyxel.GAMEPAD1_AXIS_LEFTX) / FULL_TILT
        y = pyxel.btnv(pyxel.GAMEPAD1_AXIS_LEFTY) / FULL_TILT
        if (tilt := math.hypot(x, y)) > _DRIFT:
            # The speed grows slowly at first, so that a small target is easy to hit.
            speed = _TOP_SPEED * min((tilt - _DRIFT) / (1 - _DRIFT), 1) ** 2
            at = self._at or self._mouse
            self._move_to((at[0] + speed * x / tilt, at[1] + speed * y / tilt))
            self._seeks_default = False

    def _press(self, button: str, input: Input, desktop: Desktop) -> Input:
        if button in ("b", "start"):
            return input._replace(key="escape" if button == "b" else "f10")
        if desktop.menu_bar.open is not None:
            keys = {"a": "return", "earlier": "left", "later": "right", "x": "", "y": ""}
            return input._replace(key=keys.get(button, button))
        if button == "y":
            return input._replace(key="s", command=True)
        if button == "x":
            pile = _find(desktop, "act", "draw")
            return input._replace(pointer=pile, pressed=True, released=True) if pile else input
        if button in ("earlier", "later"):
            has_list = any(row.kind == "list" for row in desktop.pad().rows)
            earlier, later = ("pageup", "pagedown") if has_list else ("left", "right")
            return input._replace(key=earlier if button == "earlier" else later)

        if self._seeks_default:
            self._seeks_default = False
            self._move_to(_find(desktop, "default") or self._pointer)
        if button == "a":
            self._held = True
        else:
            self._move_to(jump(self._pointer, button, [rect for _, rect in stops(desktop)]))
        return input._replace(pointer=self._pointer, pressed=button == "a")


def stops(desktop: Desktop) -> list[tuple[Control, Rect]]:
    """Return the controls that can be clicked now, each with its place on the screen."""
    found = []
    for part in desktop.front or desktop.backdrop, None if desktop.dialog else desktop.floating:
        area = part.rect if isinstance(part, Dialog) else SCREEN
        for control in part.pad(desktop.screen.words).controls if part else ():
            rect = control.rect and control.rect.moved(area.x, area.y)
            if rect and area.holds(rect.center):  # a dialog's pad may repeat a part of the table
                found.append((control, rect))
    return found


def _find(desktop: Desktop, key: str, value: str = "") -> Point | None:
    return next((at.center for each, at in stops(desktop) if each.data.get(key) == value), None)


def jump(point: Point, direction: str, rects: list[Rect]) -> Point:
    """Return the middle of the next rectangle in a direction, preferring those straight ahead.

    If there is none, return the middle of the nearest, so that the pointer rests on a control.
    """
    dx, dy = _DIRECTIONS[direction]

    def cost(rect: Rect) -> tuple[bool, int, float]:
        nearest = Rect(*point, 1, 1).kept_in(rect)
        x, y = nearest.x - point[0], nearest.y - point[1]
        ahead, aside = x * dx + y * dy, abs(x * dy + y * dx)
        return ahead <= 0, abs(ahead) + 3 * aside, math.dist(point, rect.center)

    return min(rects, key=cost).center if rects else point
