"""Measure a real window on Linux: `xvfb-run python -m tests.benchmarks.window start|idle`."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from remake.app.app import App
from remake.shells.window.window import WindowShell
from tests.support import ROOT

FIRST_FRAME = """
import os, resource, runpy, pyxel
run = pyxel.run
def first_frame(update, draw):
    def drawn():
        if pyxel.frame_count and not hasattr(drawn, "once"):
            drawn.once = print(flush=True)
        if pyxel.frame_count > 300:
            print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024, flush=True)
            os._exit(0)
        draw()
    run(update, drawn)
pyxel.run = first_frame
runpy.run_path("run.py", run_name="__main__")
"""


def start(data):
    """Measure the time from launch to the first frame, and the memory five seconds later."""
    seconds, megabytes = [], []
    for _ in range(5):
        command, began = (
            [sys.executable, "-c", FIRST_FRAME, "--data-dir", data],
            time.perf_counter(),
        )
        with subprocess.Popen([*command, "--seed", "1"], cwd=ROOT, stdout=subprocess.PIPE) as game:
            game.stdout.readline()
            seconds.append(time.perf_counter() - began)
            megabytes.append(int(game.stdout.readline()))
    print(f"first frame: median {median(seconds):.2f} s, worst {max(seconds):.2f} s")
    print(f"peak resident memory: {max(megabytes)} MB")


def idle(data):
    app, window = App(Path(data), {}, seed=1), WindowShell(headless=True)
    app.ayafuda.new_match()
    while not app.scene.controls.to_move:
        window.update(app)
        window.draw(app)
    began = time.perf_counter()
    for _ in range(6000):
        window.update(app)
        window.draw(app)
    print(f"an idle frame: {(time.perf_counter() - began) / 6:.3f} ms")


if __name__ == "__main__":
    os.environ["SDL_AUDIODRIVER"] = "dummy"
    with tempfile.TemporaryDirectory() as folder:
        {"start": start, "idle": idle}[sys.argv[1]](folder)
