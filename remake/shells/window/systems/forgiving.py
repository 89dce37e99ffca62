"""The game can be played without any of the system calls, so none of them may stop it."""

import logging
from collections.abc import Callable
from typing import TypeVar

from remake.shells.window.systems.system import System

Result = TypeVar("Result")


class Forgiving(System):
    """This passes calls on to another system. A call that fails is logged and never made again."""

    def __init__(self, load: Callable[[], System]) -> None:
        self._failed: set[str] = set()
        self._system = self._attempt(load) or System()

    def work_area(self) -> tuple[int, int] | None:
        return self._attempt(self._system.work_area)

    def set_up_window(self) -> None:
        self._attempt(self._system.set_up_window)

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
