"""What pyxel has no call for, asked of each operating system in its own way."""

import sys

from remake.shells.window.systems.system import System


def this_system() -> System:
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
