"""`python -m tests.opens FOLDER COMMAND…` checks that a command shows the game and ends cleanly."""

import os
import subprocess
import sys
from contextlib import contextmanager

from PIL import ImageGrab

from tests.shells.window.real_window import eventually, xvfb


@contextmanager
def opened(command, folder, environment=os.environ, size="640x480"):
    """Run a command in a folder until its window shows the menu bar, and yield its display."""
    with xvfb(size) as display:
        environment = environment | {"DISPLAY": display, "SDL_AUDIODRIVER": "dummy"}
        with subprocess.Popen(command, cwd=folder, env=environment) as game:

            def is_shown():
                assert game.poll() is None, f"{command} has ended"
                screen = ImageGrab.grab(xdisplay=display)
                return screen.getpixel((screen.width * 5 // 8, 2)) == (255, 255, 255)

            try:
                eventually(is_shown, seconds=180)  # the command may install the game first
                yield display
                game.terminate()
                assert game.wait(60) == 0
            finally:
                game.kill()


if __name__ == "__main__":
    with opened(sys.argv[2:], sys.argv[1]):
        pass
