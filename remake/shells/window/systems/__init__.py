"""Asks the operating system directly for the window and keyboard features that pyxel lacks."""

import logging
import sys
from collections.abc import Callable
from typing import TypeVar

from remake.shells.window.systems.system import System

Result = TypeVar("Result")


def this_system() -> System:
    return Forgiving(_load)


def _load() -> System:
    # Each module is imported only on its own system, since the Windows one fails on any other.
    if sys.platform == "linux":
        from remake.shells.window.systems.linux import Linux

        return Linux()
    if sys.platform == "win32":
        from remake.shells.window.systems.windows import Windows

        return Windows()
    if sys.platform == "darwin":
        from remake.shells.window.systems.macos import MacOS

        return MacOS()
    return System()


class Forgiving(System):
    """Wraps a `System`. A call that raises is logged, returns None, and is never made again."""

    def __init__(self, load: Callable[[], System]) -> None:
        self._failed: set[str] = set()
        self._system = self._attempt(load) or System()

    def has_bare_screen(self) -> bool:
        return bool(self._attempt(self._system.has_bare_screen))

    def display_size(self) -> tuple[int, int] | None:
        size = self._attempt(self._system.display_size)
        return size if size and min(size) > 0 else None

    def work_area(self) -> tuple[int, int] | None:
        return self._attempt(self._system.work_area)

    def set_up_window(self, least_width: int, least_height: int) -> None:
        self._attempt(self._system.set_up_window, least_width, least_height)

    def allow_input_method(self, allowed: bool) -> None:
        self._attempt(self._system.allow_input_method, allowed)

    def us_key_at(self, code: int) -> int | None:
        return self._attempt(self._system.us_key_at, code)

    def _attempt(self, call: Callable[..., Result], *arguments: int) -> Result | None:
        if call.__name__ not in self._failed:
            try:
                return call(*arguments)
            except Exception as error:
                self._failed.add(call.__name__)
                logging.warning("Playing on without the system call %s: %s", call.__name__, error)
        return None
