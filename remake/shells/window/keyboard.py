"""Keys and typed text, named the same on every layout."""

import string
from collections import deque
from collections.abc import Callable, Iterator
from typing import NamedTuple

import pyxel

_EDITING = "return escape tab backspace delete left right up down home end pageup pagedown f10"
_SILENT = {getattr(pyxel, f"KEY_{name.upper()}"): name for name in _EDITING.split()}
_KEYPAD = {getattr(pyxel, f"KEY_KP_{digit}"): digit for digit in string.digits} | {
    pyxel.KEY_KP_PERIOD: ".",
    pyxel.KEY_KP_DIVIDE: "/",
    pyxel.KEY_KP_MINUS: "-",
    pyxel.KEY_KP_PLUS: "=",
    pyxel.KEY_KP_EQUALS: "=",
}
_SIGNS = {".": ".", "/": "/", "-": "-", "=": "=", "+": "="}
# The code of a key that types is the character that it types without Shift.
KEYS = (
    {ord(char): char for char in string.ascii_lowercase + string.digits}
    | {ord(char): name for char, name in _SIGNS.items()}
    | {pyxel.KEY_SPACE: "space", pyxel.KEY_KP_ENTER: "return"}
    | _SILENT
    | _KEYPAD
)
# Signs that need Shift somewhere, for when no text comes to say what was meant.
_SHIFTED = {ord(";"): "="}  # Japanese
_SHIFTED_WITH_COMMAND = {
    ord("7"): "/",  # German, Spanish, Italian, Nordic
    ord("6"): "/",  # Hungarian
    ord("3"): "/",  # Canadian French
    ord(":"): "/",  # French
    ord("ú"): "/",  # Czech
    ord(";"): ".",  # French
}
_REPEATING = {"left", "right", "up", "down", "pageup", "pagedown"}
_REPEATING_IN_TEXT = _REPEATING | {"backspace", "delete"}
_REPEAT_AFTER, _REPEAT_EVERY = 20, 3  # ticks
FULL_SCREEN = "alt+return"  # for the window itself


class Stroke(NamedTuple):
    key: str = ""
    text: str = ""
    command: bool = False
    shift: bool = False


def name_of(code: int, text: str, command: bool, shift: bool) -> str:
    """A sign is what was typed; a letter is its key, whatever Shift or Caps Lock made of it."""
    if text in _SIGNS:
        return _SIGNS[text]
    shifted = _SHIFTED_WITH_COMMAND if command else _SHIFTED
    if shift and not text and code in shifted:
        return shifted[code]
    return KEYS.get(code, "")


def paired(codes: list[int], text: str) -> Iterator[tuple[int, str]]:
    """pyxel gives a frame's keys and its text apart. Put them back in the order of typing."""
    typists = [place for place, code in enumerate(codes) if _types(code)]
    if text and not typists:  # from an input method, or a key that is held
        yield pyxel.KEY_UNKNOWN, text
    for place, code in enumerate(codes):
        length = 0 if place not in typists else len(text) if place == typists[-1] else 1
        yield code, text[:length]
        text = text[length:]


def _types(code: int) -> bool:
    return code in _KEYPAD or (pyxel.KEY_SPACE <= code <= 0xFFFF and code not in _SILENT)


class Keyboard:
    """Gives one stroke a tick, so that quick typing loses none."""

    def __init__(self, by_position: Callable[[int], int | None]) -> None:
        self._by_position = by_position
        self._strokes: deque[Stroke] = deque()
        self._last = pyxel.KEY_UNKNOWN  # only the last key struck repeats

    def read(self, typing: bool) -> Stroke:
        codes = list(pyxel.input_keys)
        if codes or pyxel.input_text:
            self._strokes.extend(self._struck(codes, typing))
        if self._strokes:
            return self._strokes.popleft()
        _, command, shift = _modifiers([])
        name = KEYS.get(self._last, "")
        repeats = name in (_REPEATING_IN_TEXT if typing else _REPEATING)
        if repeats and pyxel.btnp(self._last, _REPEAT_AFTER, _REPEAT_EVERY):
            return Stroke(name, "", command, shift)
        return Stroke(shift=shift)

    def _struck(self, codes: list[int], typing: bool) -> Iterator[Stroke]:
        if pyxel.KEY_ALT in codes and (typing or pyxel.KEY_RALT in codes):
            # AltGr and Option type characters. Hide them from pyxel, whose Alt+R would restart.
            pyxel.set_btn(pyxel.KEY_ALT, False)
        for code, typed in paired(codes, pyxel.input_text):
            later = codes[codes.index(code) :] if code in codes else []
            alt, command, shift = _modifiers(later)
            text = "" if command else typed
            latin = self._by_position(code) if _types(code) else None
            name = KEYS.get(latin, "") if latin else name_of(code, text, command, shift)
            if alt and code == pyxel.KEY_RETURN:
                name = FULL_SCREEN
            elif alt:
                name = ""
            elif name:
                self._last = code
            if name or text:
                yield Stroke(name, text, command, shift)


def _modifiers(later: list[int]) -> tuple[bool, bool, bool]:
    """Alt, ⌘ and Shift, but for those pressed too late. A quick chord can be over in the frame."""

    def held(*codes: int) -> bool:
        return any((pyxel.btn(code) or pyxel.btnr(code)) and code not in later for code in codes)

    alt_gr = held(pyxel.KEY_RALT)  # which Windows can report with Ctrl
    command = held(pyxel.KEY_CTRL, pyxel.KEY_GUI) and not alt_gr
    return alt_gr or held(pyxel.KEY_LALT), command, held(pyxel.KEY_SHIFT)
