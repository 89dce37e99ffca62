"""Measure the Linux package: `python -m tests.benchmarks.package ARCHIVE`."""

import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from PIL import ImageGrab

from tests.shells.window.real_window import eventually, xvfb


def first_frame(program, home):
    """Return the seconds from launch until the menu bar is on the display."""
    with xvfb("640x480") as display:
        environment = {"HOME": home, "DISPLAY": display, "SDL_AUDIODRIVER": "dummy"}
        began = time.perf_counter()
        with subprocess.Popen([program], env=environment) as game:
            try:
                eventually(lambda: ImageGrab.grab(xdisplay=display).getpixel((400, 2))[0] == 255)
                return time.perf_counter() - began
            finally:
                game.kill()


if __name__ == "__main__":
    archive = Path(sys.argv[1])
    with tempfile.TemporaryDirectory() as folder:
        shutil.unpack_archive(archive, folder)
        seconds = [first_frame(Path(folder, "Ayafuda", "ayafuda"), folder) for _ in range(9)]
    print(f"download: {archive.stat().st_size / 1e6:.1f} MB")
    print(f"first frame: median {median(seconds):.2f} s, worst {max(seconds):.2f} s")
