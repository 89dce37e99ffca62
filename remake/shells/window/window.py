"""`WindowShell` connects the app to a pyxel window, with its input, sounds and clipboard."""

import atexit
import gc
import os
import sys
import threading
import time
from collections import deque
from collections.abc import Iterator
from contextlib import chdir, contextmanager, suppress
from functools import cache
from pathlib import Path

import numpy as np
import pyperclip
import pyxel
from numpy.typing import NDArray

from remake import RESOURCES
from remake.app.app import App
from remake.scenes.services import gain
from remake.shells.window.gamepad import Gamepad
from remake.shells.window.keyboard import FULL_SCREEN, Keyboard
from remake.shells.window.systems import this_system
from remake.shells.window.systems.system import System
from remake.toolbox.geometry import SCREEN, Point, Rect
from remake.toolbox.input import TICKS, Input
from remake.toolbox.palette import CLEAR, PALETTE
from remake.toolbox.sheets import sheet
from remake.toolbox.words import words_in

_CHANNELS = 8
_TIMINGS = Rect(0, 0, 32, 18)  # Alt+0 makes pyxel write its timings here, and it never erases them


class WindowShell:
    """Opens the pyxel window and runs the app in it. A process can create only one."""

    def __init__(self, scale: int | None = None, headless: bool = False) -> None:
        if headless:
            os.environ["SDL_AUDIODRIVER"] = "dummy"
        # pyxel drops half-composed text, so an input method must show it, and its candidates.
        for hint in "SDL_IME_INTERNAL_EDITING", "SDL_IME_SHOW_UI":
            os.environ.setdefault(hint, "1")
        self._system = System() if headless else this_system()
        try:
            with _stderr_silenced(), chdir(os.curdir):  # pyxel moves to this file's folder
                size = picture_size(self._system.display_size())
                self._shrunk = size != (SCREEN.w, SCREEN.h)
                pyxel.init(
                    *size,
                    title="Ayafuda 彩札",
                    fps=TICKS,
                    quit_key=pyxel.KEY_NONE,
                    display_scale=scale or self._system.largest_scale(),
                    capture_sec=0,
                    headless=headless,
                )
        except KeyboardInterrupt:
            raise
        except BaseException as error:  # a panic in pyxel's Rust code is not an `Exception`
            raise NoDisplayError(f"there is no display to open a window on: {error}") from None
        self._system.set_up_window(*size)
        _set_icon()
        pyxel.integer_scale(True)
        self._keyboard, self._speaker = Keyboard(self._system.us_key_at), Speaker()
        self._gamepad = Gamepad()
        self._updates = 0  # since the last draw; pyxel makes several when a frame is late
        self._full_screen, self._monitor = False, ""
        self._always_full_screen = not (headless or _has_desktop())
        words_in("ja").width("彩")  # the cards need this font, which takes a frame to load
        gc.freeze()  # a garbage collection over everything loaded so far would make a frame late

    def run(self, app: App) -> None:
        """Run the app until pyxel ends the process. This never returns."""
        # pyxel runs nothing but `atexit` after Quit, the close button, Ctrl-C or SIGTERM.
        atexit.register(app.close)
        app.desktop.clipboard = SystemClipboard()
        pyxel.run(lambda: self.update(app), lambda: self.draw(app))

    def update(self, app: App) -> None:
        if threading.active_count() > 1:
            time.sleep(0.001)  # pyxel keeps the interpreter's lock while it waits for a frame
        self._updates += 1
        services = app.services
        input = self._gamepad.add_to(self._input(app.desktop.typing), app.desktop)
        if input.key == FULL_SCREEN:
            services.choose(full_screen=not services.settings.full_screen)
            input = input._replace(key="")
        app.update(input)
        self._system.allow_input_method(app.desktop.typing)
        for name in dict.fromkeys(services.sounds):
            self._speaker.play(name, services.settings.volume)
        services.sounds.clear()
        if self._full_screen != (services.settings.full_screen or self._always_full_screen):
            self._full_screen = not self._full_screen
            pyxel.fullscreen(self._full_screen)
            pyxel.integer_scale(not self._full_screen or fills_enough(self._system.display_size()))
        if app.quitting.done:
            pyxel.quit()

    def draw(self, app: App) -> None:
        if self._monitor != app.services.settings.monitor:
            self._monitor = app.services.settings.monitor
            pyxel.colors[:] = [int.from_bytes(color.tobytes()) for color in app.services.colors]
        changed = app.draw()
        if not self._shrunk:
            pyxel.blt(0, 0, app.desktop.screen.image, *(SCREEN if changed else _TIMINGS))
        elif changed:
            _show_shrunk(app.desktop.screen.pixels, app.services.colors)
        app.think(late=self._updates > 1)
        self._updates = 0

    def _input(self, typing: bool) -> Input:
        stroke, left = self._keyboard.read(typing), pyxel.MOUSE_BUTTON_LEFT
        return Input(
            pointer=(
                pyxel.mouse_x * SCREEN.w // pyxel.width,
                pyxel.mouse_y * SCREEN.h // pyxel.height,
            ),
            pressed=pyxel.btnp(left),
            down=pyxel.btn(left) and not pyxel.btnr(left),
            released=pyxel.btnr(left),
            key=stroke.key,
            command=stroke.command,
            shift=stroke.shift,
            wheel=pyxel.mouse_wheel,
            dropped=next(iter(pyxel.dropped_files), ""),
            text=stroke.text,
        )


class NoDisplayError(Exception):
    pass


def require_display() -> None:
    if not _has_desktop():
        with _stderr_silenced():
            found = this_system().has_bare_screen()
        if not found:
            raise NoDisplayError("there is no display to open a window on: DISPLAY is not set")
    elif sys.platform not in ("win32", "darwin"):
        # Otherwise, if the display is unreachable, SDL would run the game in an invisible window.
        os.environ.setdefault("SDL_VIDEODRIVER", "x11,wayland")


def _has_desktop() -> bool:
    named = os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
    return sys.platform in ("win32", "darwin") or bool(named)


@contextmanager
def _stderr_silenced() -> Iterator[None]:
    """Discard standard error, to which SDL, ALSA and a Rust panic write many lines directly."""
    stderr = os.dup(2)
    with Path(os.devnull).open("wb") as nowhere:
        os.dup2(nowhere.fileno(), 2)
    try:
        yield
    finally:
        os.dup2(stderr, 2)
        os.close(stderr)


def _set_icon() -> None:
    """Set the window's icon. This overwrites pyxel's palette, as an icon has only 16 colours."""
    pixels = sheet("icon").pixels
    colors = np.unique(pixels).tolist()
    pyxel.colors[:] = [PALETTE[color] for color in colors]
    rows = ["".join(map("{:x}".format, row)) for row in np.searchsorted(colors, pixels).tolist()]
    pyxel.icon(rows, 2, colors.index(CLEAR))


def picture_size(display: Point | None) -> Point:
    """Return 640×480, or less for a smaller display, since pyxel crops and never shrinks."""
    scale = min(_largest_scale(display), 1) if display else 1
    return round(SCREEN.w * scale), round(SCREEN.h * scale)


def fills_enough(display: Point | None) -> bool:
    """Return whether the largest whole scale covers three quarters of a full screen's height."""
    return not display or int(_largest_scale(display)) * SCREEN.h >= 0.75 * display[1]


def _largest_scale(display: Point) -> float:
    return min(display[0] / SCREEN.w, display[1] / SCREEN.h)


def _show_shrunk(pixels: NDArray[np.uint8], colors: NDArray[np.uint8]) -> None:
    """Draw these pixels over the whole of pyxel's screen, which is smaller."""
    from PIL import Image  # few displays need it, and loading it would slow every start

    picture = Image.fromarray(pixels)
    picture.putpalette(colors.tobytes())
    # Pixels are blended, since dropping some would drop whole strokes of the letters.
    small = picture.convert("RGB").resize((pyxel.width, pyxel.height), Image.Resampling.HAMMING)
    shown = np.frombuffer(pyxel.screen.data_ptr(), np.uint8)
    shown[:] = np.asarray(small.quantize(palette=picture, dither=Image.Dither.NONE)).ravel()


class SystemClipboard:
    """Copies and pastes with the system's clipboard, or with a private one if that fails."""

    def __init__(self) -> None:
        self._text = ""
        if sys.platform == "darwin":
            # pbcopy and pbpaste take their encoding from the locale, and the Finder gives an app
            # none. pyperclip always speaks UTF-8 to them.
            os.environ["LC_CTYPE"] = "UTF-8"

    def copy(self, text: str) -> None:
        self._text = text
        with suppress(pyperclip.PyperclipException, OSError):
            pyperclip.copy(text)

    def paste(self) -> str:
        try:
            return pyperclip.paste()
        except UnicodeDecodeError:  # the clipboard holds something other than text
            return ""
        except (pyperclip.PyperclipException, OSError):
            return self._text


class Speaker:
    def __init__(self) -> None:
        pyxel.channels[:] = [pyxel.Channel() for _ in range(_CHANNELS)]
        # The channel that started playing longest ago is first.
        self._channels = deque(pyxel.channels)

    def play(self, name: str, volume: int) -> None:
        """Play a sound on a free channel if there is one, since cutting a sound short clicks."""
        channel = next((c for c in self._channels if c.play_pos() is None), self._channels[0])
        self._channels.remove(channel)
        self._channels.append(channel)
        channel.gain = gain(volume)
        channel.play(_sample(name))


@cache
def _sample(name: str) -> pyxel.Sound:
    sound = pyxel.Sound()
    sound.pcm(str(RESOURCES / "sounds" / f"{name}.wav"))
    return sound
