"""The pyxel window: real input in, the screen and sounds out."""

import os
import string
import sys
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import pyxel

from remake.app.app import App
from remake.app.speaker import Speaker
from remake.toolbox.geometry import SCREEN
from remake.toolbox.input import TICKS, Input
from remake.toolbox.palette import PALETTE

_NAMED = "return escape space tab backspace left right up down home end pageup pagedown f10"
KEYS = {
    getattr(pyxel, f"KEY_{name.upper()}"): name
    for name in (*string.ascii_lowercase, *string.digits, *_NAMED.split())
} | {
    pyxel.KEY_KP_ENTER: "return",
    pyxel.KEY_PERIOD: ".",
    pyxel.KEY_SLASH: "/",
    pyxel.KEY_MINUS: "-",
    pyxel.KEY_KP_MINUS: "-",
    pyxel.KEY_EQUALS: "=",
    pyxel.KEY_PLUS: "=",
    pyxel.KEY_KP_PLUS: "=",
}
_REPEATING = {"left", "right", "up", "down", "pageup", "pagedown"}


class NoDisplayError(Exception):
    pass


def require_display() -> None:
    if sys.platform in ("win32", "darwin"):
        return
    if not (os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")):
        raise NoDisplayError("there is no display to open a window on: DISPLAY is not set")
    # Left to itself, SDL answers a dead display by playing on in an invisible window.
    os.environ.setdefault("SDL_VIDEODRIVER", "x11,wayland")


@contextmanager
def _hushed() -> Iterator[None]:
    """SDL, ALSA and a Rust panic write straight to the terminal, many lines at a time."""
    stderr = os.dup(2)
    with Path(os.devnull).open("wb") as nowhere:
        os.dup2(nowhere.fileno(), 2)
    try:
        yield
    finally:
        os.dup2(stderr, 2)
        os.close(stderr)


class Window:
    """There can be only one in a process. Opening it changes the working folder."""

    def __init__(self, scale: int | None = None, headless: bool = False) -> None:
        if headless:
            os.environ["SDL_AUDIODRIVER"] = "dummy"
        try:
            with _hushed():
                pyxel.init(
                    SCREEN.w,
                    SCREEN.h,
                    title="Ayafuda 彩札",
                    fps=TICKS,
                    quit_key=pyxel.KEY_NONE,
                    display_scale=scale,
                    capture_sec=0,
                    headless=headless,
                )
        except BaseException as error:  # a Rust panic is no `Exception`
            raise NoDisplayError(f"there is no display to open a window on: {error}") from None
        pyxel.colors[:] = PALETTE
        pyxel.integer_scale(True)
        self._speaker = Speaker()
        self._full_screen = False
        self._keys: deque[tuple[str, bool, bool]] = deque()

    def run(self, app: App) -> None:
        """Never returns: pyxel ends the process. Everything is saved as it happens."""
        pyxel.run(lambda: self.update(app), lambda: self.draw(app))

    def update(self, app: App) -> None:
        app.update(self._input())
        for name in dict.fromkeys(app.services.sounds):
            self._speaker.play(name, app.services.settings.volume)
        app.services.sounds.clear()
        if self._full_screen != app.services.settings.full_screen:
            self._full_screen = not self._full_screen
            pyxel.fullscreen(self._full_screen)
        if app.quitting:
            app.close()
            pyxel.quit()

    def draw(self, app: App) -> None:
        if app.draw():
            pyxel.blt(0, 0, app.desktop.screen.image, *SCREEN)
        app.think()

    def _input(self) -> Input:
        def held(*keys: int) -> bool:
            """A quick chord can be over within the frame."""
            return any(pyxel.btn(key) or pyxel.btnr(key) for key in keys)

        shift = held(pyxel.KEY_SHIFT)
        for key, name in KEYS.items():
            struck = pyxel.btnp(key, 20, 3) if name in _REPEATING else pyxel.btnp(key)
            if struck and not held(pyxel.KEY_ALT):  # with Alt, it is one of pyxel's own
                self._keys.append((name, held(pyxel.KEY_CTRL, pyxel.KEY_GUI), shift))
        name, command, shift = self._keys.popleft() if self._keys else ("", False, shift)
        left = pyxel.MOUSE_BUTTON_LEFT
        return Input(
            (pyxel.mouse_x, pyxel.mouse_y),
            pyxel.btnp(left),
            pyxel.btn(left) and not pyxel.btnr(left),
            pyxel.btnr(left),
            name,
            command,
            shift,
            pyxel.mouse_wheel,
            next(iter(pyxel.dropped_files), ""),
        )
