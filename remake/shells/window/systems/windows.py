"""Implements the system calls for Windows, where letter keys are Latin on every layout."""

import ctypes
import sys
from ctypes import wintypes

from remake.shells.window.systems.system import System

assert sys.platform == "win32"

_GET_WORK_AREA = 0x30
_SCREEN_WIDTH, _SCREEN_HEIGHT = 0, 1
_NO_CONTEXT, _DEFAULT_CONTEXT = 0, 0x10


class Windows(System):
    def __init__(self) -> None:
        self._user, self._imm = ctypes.WinDLL("user32"), ctypes.WinDLL("imm32")
        self._window = wintypes.HWND()
        self._allowed = True

    def display_size(self) -> tuple[int, int]:
        metric = self._user.GetSystemMetrics
        return metric(_SCREEN_WIDTH), metric(_SCREEN_HEIGHT)

    def work_area(self) -> tuple[int, int] | None:
        area = wintypes.RECT()
        self._user.SystemParametersInfoW(_GET_WORK_AREA, 0, ctypes.byref(area), 0)
        return area.right - area.left, area.bottom - area.top

    def set_up_window(self, least_width: int, least_height: int) -> None:
        surface = ctypes.WinDLL("opengl32").wglGetCurrentDC
        surface.restype, self._user.WindowFromDC.restype = wintypes.HDC, wintypes.HWND
        self._window = wintypes.HWND(self._user.WindowFromDC(wintypes.HDC(surface())))

    def allow_input_method(self, allowed: bool) -> None:
        # SDL turns the input method on again whenever the window comes to the front.
        if self._window and not (allowed and self._allowed):
            context = _DEFAULT_CONTEXT if allowed else _NO_CONTEXT
            self._imm.ImmAssociateContextEx(self._window, None, context)
        self._allowed = allowed
