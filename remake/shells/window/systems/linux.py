"""Implements the system calls for Linux, through the SDL library that pyxel has loaded."""

import ctypes
import os
from collections.abc import Callable

from remake.shells.window.systems.system import System

_SDL_INIT_VIDEO = 0x20
_INVISIBLE_DRIVERS = b"offscreen", b"dummy", b"evdev"
_SCANCODE_A = 4
_LAST_LATIN = 0x24F


class Linux(System):
    def __init__(self) -> None:
        self._sdl = ctypes.CDLL(None)  # pyxel has loaded it for the whole process
        self._sdl.SDL_GL_GetCurrentWindow.restype = ctypes.c_void_p
        self._sdl.SDL_GetScancodeName.restype = ctypes.c_char_p
        self._sdl.SDL_GetCurrentVideoDriver.restype = ctypes.c_char_p
        self._allowed = True
        # SDL can turn off an input method only by turning off all text input. We need that text to
        # tell + from 1, so it is turned off only if an input method is in use.
        self._has_input_method = any(map(os.environ.get, ("XMODIFIERS", "SDL_IM_MODULE")))

    def has_bare_screen(self) -> bool:
        if self._sdl.SDL_InitSubSystem(_SDL_INIT_VIDEO):
            return False
        driver = self._sdl.SDL_GetCurrentVideoDriver()
        self._sdl.SDL_QuitSubSystem(_SDL_INIT_VIDEO)
        return driver not in _INVISIBLE_DRIVERS

    def display_size(self) -> tuple[int, int] | None:
        return self._size(self._sdl.SDL_GetDisplayBounds)

    def work_area(self) -> tuple[int, int] | None:
        return self._size(self._sdl.SDL_GetDisplayUsableBounds)

    def _size(self, get_bounds: Callable[..., int]) -> tuple[int, int] | None:
        bounds = (ctypes.c_int * 4)()
        if self._sdl.SDL_InitSubSystem(_SDL_INIT_VIDEO) or get_bounds(0, bounds):
            return None
        return bounds[2], bounds[3]

    def set_up_window(self, least_width: int, least_height: int) -> None:
        if window := ctypes.c_void_p(self._sdl.SDL_GL_GetCurrentWindow()):
            self._sdl.SDL_SetWindowMinimumSize(window, least_width, least_height)

    def allow_input_method(self, allowed: bool) -> None:
        if self._has_input_method and allowed != self._allowed:
            self._allowed = allowed
            (self._sdl.SDL_StartTextInput if allowed else self._sdl.SDL_StopTextInput)()

    def us_key_at(self, code: int) -> int | None:
        if self._sdl.SDL_GetKeyFromScancode(_SCANCODE_A) <= _LAST_LATIN:
            return None
        name: bytes = self._sdl.SDL_GetScancodeName(self._sdl.SDL_GetScancodeFromKey(code))
        return ord(name.lower()) if len(name) == 1 else None
