"""`python -m tests.benchmarks.pointer` times the pointer on a tenth of a core, from outside.

Three windows take turns on one core that they share with nine busy loops. One is bare pyxel, which
only draws the pointer. The others are the game at IIci speed: playing without a pause, and waiting
for the person in mid-match. This process and Xvfb use another core. It needs Linux and 3 minutes.
"""

import ctypes
import os
import random
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack
from ctypes import c_ulong, c_void_p
from itertools import cycle, product
from statistics import median, quantiles

from tests.opens import opened
from tests.support import ROOT

TURNS, SECONDS, BUSY_LOOPS = 3, 20, 9
SPOTS = (440, 8), (500, 8)  # on the menu bar, which is white there
BARE = """
import pyxel
pyxel.init(640, 480, fps=60, display_scale=1, capture_sec=0)
pyxel.colors[7] = 0xFFFFFF
def draw():
    pyxel.cls(7)
    pyxel.rect(pyxel.mouse_x, pyxel.mouse_y, 11, 16, 0)
pyxel.run(lambda: None, draw)
"""
PLAYING = """
import sys
from remake.cli import main
from remake.app.app import App
from remake.app.autopilot import at_the_table
update, clicks = App.update, None
def update_and_play(app, input):
    global clicks
    clicks = clicks or at_the_table(app, app.scene)
    click = next(clicks, input)
    update(app, click if click.pressed or click.released else input)
App.update = update_and_play
main(["--machine", "iici", *sys.argv[1:]])
"""
WAITING = """
import sys
from pathlib import Path
from remake.cli import main
match = Path(sys.argv[-1], "match.jsonl")
match.write_bytes(b"".join(Path("resources/demo.jsonl").read_bytes().splitlines(True)[:300]))
main(["resume", str(match), "--machine", "iici", *sys.argv[1:]])
"""
WINDOWS = {"bare pyxel": BARE, "playing": PLAYING, "waiting": WAITING}


class Display:
    """Moves the pointer and reads pixels through Xlib, since a program for each would be slow."""

    def __init__(self, name):
        self._x = x = ctypes.CDLL("libX11.so.6")
        x.XOpenDisplay.restype = x.XGetImage.restype = c_void_p
        self._display = c_void_p(x.XOpenDisplay(name.encode()))
        self._root = c_ulong(x.XDefaultRootWindow(self._display))

    def move(self, x, y):
        self._x.XWarpPointer(self._display, None, self._root, 0, 0, 0, 0, x, y)
        self._x.XFlush(self._display)

    def shows_pointer(self, x, y):
        place = self._display, self._root, x, y + 2, 10, 1
        image = c_void_p(self._x.XGetImage(*place, c_ulong(0xFFFFFF), 2))
        pixels = [self._x.XGetPixel(image, column, 0) for column in range(10)]
        self._x.XDestroyImage(image)
        return 0 in pixels  # both the arrow and the wristwatch have some black there

    def close(self):
        self._x.XCloseDisplay(self._display)


def waits(code, turn, slow_core):
    """Run a window for a turn, and yield the milliseconds that each move took to show."""
    pinned = "taskset", "-c", str(slow_core), sys.executable, "-c"
    loop = f"import time\nend = time.time() + {SECONDS + 10}\nwhile time.time() < end: pass"
    with ExitStack() as stack:
        options = (
            "--seed",
            str(turn),
            "--data-dir",
            stack.enter_context(tempfile.TemporaryDirectory()),
        )
        display = Display(stack.enter_context(opened([*pinned, code, *options], ROOT)))
        stack.callback(display.close)
        for _ in range(BUSY_LOOPS):
            stack.callback(stack.enter_context(subprocess.Popen([*pinned, loop])).kill)
        time.sleep(1)
        end, chance = time.monotonic() + SECONDS, random.Random(turn)
        for spot in cycle(SPOTS):
            time.sleep(chance.uniform(0, 0.1))  # so that a move comes at any point of a frame
            began = time.monotonic()
            if began > end:
                return
            display.move(*spot)
            while not display.shows_pointer(*spot):
                assert time.monotonic() < began + 5
                time.sleep(0.002)
            yield 1000 * (time.monotonic() - began)


def p95(samples):
    return quantiles(samples, n=20)[18]


def main():
    slow_core, other_core, *_ = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {other_core})
    samples = {name: [] for name in WINDOWS}
    for turn, name in product(range(TURNS), WINDOWS):
        samples[name] += waits(WINDOWS[name], turn, slow_core)
    bare, again = samples["bare pyxel"], random.Random(0).choices
    for name, own in samples.items():
        print(f"{name}: {len(own)} moves, median {median(own):.0f} ms, p95 {p95(own):.0f} ms")
        if own is not bare:
            ratios = [
                p95(again(own, k=len(own))) / p95(again(bare, k=len(bare))) for _ in range(999)
            ]
            low, *_, high = quantiles(ratios, n=40)
            print(f"  {p95(own) / p95(bare):.2f} times bare (95% interval {low:.2f} to {high:.2f})")


if __name__ == "__main__":
    main()
