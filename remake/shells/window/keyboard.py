"""Reads keys and typed text from pyxel, giving keys the same names on every keyboard layout."""

import string
from collections import deque
from collections.abc import Callable, Iterator
from typing import NamedTuple

import pyxel

from remake.toolbox.input import key_repeats

_EDITING = "return escape tab backspace delete left right up down home end pageup pagedown f10"
_EDITING_KEYS = {getattr(pyxel, f"KEY_{name.upper()}"): name for name in _EDITING.split()}
_KEYPAD = {getattr(pyxel, f"KEY_KP_{digit}"): digit for digit in string.digits} | {
    pyxel.KEY_KP_PERIOD: ".",
    pyxel.KEY_KP_DIVIDE: "/",
    pyxel.KEY_KP_MINUS: "-",
    pyxel.KEY_KP_PLUS: "=",
    pyxel.KEY_KP_EQUALS: "=",
}
_SIGNS = {".": ".", "/": "/", "-": "-", "=": "=", "+": "="}
# A character key's code is that of the character it types without Shift.
KEYS = (
    {ord(char): char for char in string.ascii_lowercase + string.digits}
    | {ord(char): name for char, name in _SIGNS.items()}
    | {pyxel.KEY_SPACE: "space", pyxel.KEY_KP_ENTER: "return"}
    | _EDITING_KEYS
    | _KEYPAD
)
# On some layouts these signs need Shift. The tables apply when a key produces no text.
_SHIFTED = {ord(";"): "="}  # Japanese
_SHIFTED_WITH_COMMAND = {
    ord("7"): "/",  # German, Spanish, Italian, Nordic
    ord("6"): "/",  # Hungarian
    ord("3"): "/",  # Canadian French
    ord(":"): "/",  # French
    ord("ú"): "/",  # Czech
    ord(";"): ".",  # French
}
_REPEAT_AFTER, _REPEAT_EVERY = 20, 3  # ticks
FULL_SCREEN = "alt+return"  # the window handles this key itself, and the game never sees it


class Stroke(NamedTuple):
    key: str = ""
    text: str = ""
    command: bool = False
    shift: bool = False


def name_of(code: int, text: str, command: bool, shift: bool) -> str:
    """Return the app's name for a key. A sign is named by its text, and the rest by their codes.

    Without Shift, a digit's key is always that digit, even where it types a sign, as 6 does in
    France.
    """
    is_digit = pyxel.KEY_0 <= code <= pyxel.KEY_9 and not shift
    if text in _SIGNS and not is_digit:
        return _SIGNS[text]
    shifted = _SHIFTED_WITH_COMMAND if command else _SHIFTED
    if shift and not text and code in shifted:
        return shifted[code]
    return KEYS.get(code, "")


def paired(codes: list[int], text: str) -> Iterator[tuple[int, str]]:
    """Yield each key pressed in a frame with the text it typed, which pyxel reports separately."""
    text_keys = [place for place, code in enumerate(codes) if _produces_text(code)]
    if text and not text_keys:  # the text came from an input method or a held key
        yield pyxel.KEY_UNKNOWN, text
    for place, code in enumerate(codes):
        if place not in text_keys:
            length = 0
        elif place == text_keys[-1]:
            length = len(text)
        else:
            length = 1
        yield code, text[:length]
        text = text[length:]


def _produces_text(code: int) -> bool:
    return code in _KEYPAD or (pyxel.KEY_SPACE <= code <= 0xFFFF and code not in _EDITING_KEYS)


class Keyboard:
    """Queues keystrokes and returns one each tick, so that none is lost in fast typing."""

    def __init__(self, us_key_at: Callable[[int], int | None]) -> None:
        self._by_position = us_key_at
        self._strokes: deque[Stroke] = deque()
        self._last = pyxel.KEY_UNKNOWN  # only the last key pressed repeats

    def read(self, typing: bool) -> Stroke:
        codes = list(pyxel.input_keys)
        if codes or pyxel.input_text:
            self._strokes.extend(self._new_strokes(codes, typing))
        if self._strokes:
            return self._strokes.popleft()
        _, command, shift = _modifiers([])
        name = KEYS.get(self._last, "")
        repeats = key_repeats(name, typing)
        if repeats and pyxel.btnp(self._last, _REPEAT_AFTER, _REPEAT_EVERY):
            return Stroke(name, "", command, shift)
        return Stroke(shift=shift)

    def _new_strokes(self, codes: list[int], typing: bool) -> Iterator[Stroke]:
        if pyxel.KEY_ALT in codes and (typing or pyxel.KEY_RALT in codes):
            # AltGr and Option type characters. Hide them from pyxel, whose Alt+R would restart.
            pyxel.set_btn(pyxel.KEY_ALT, False)
        for code, typed in paired(codes, pyxel.input_text):
            later = codes[codes.index(code) :] if code in codes else []
            alt, command, shift = _modifiers(later)
            text = "" if command else typed
            latin = self._by_position(code) if _produces_text(code) else None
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
    """Return whether Alt, ⌘ and Shift were held for a key, ignoring the keys in `later`.

    `later` has the keys pressed from that key on in this frame. A modifier released in this frame
    counts as held, since a quick shortcut can fit in one frame.
    """

    def held(*codes: int) -> bool:
        return any((pyxel.btn(code) or pyxel.btnr(code)) and code not in later for code in codes)

    alt_gr = held(pyxel.KEY_RALT)  # Windows can report AltGr as Ctrl too
    command = held(pyxel.KEY_CTRL, pyxel.KEY_GUI) and not alt_gr
    return alt_gr or held(pyxel.KEY_LALT), command, held(pyxel.KEY_SHIFT)
