"""Asks the operating system directly for the window and keyboard features that pyxel lacks."""

import sys

from remake.shells.window.systems.forgiving import Forgiving
from remake.shells.window.systems.system import System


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
