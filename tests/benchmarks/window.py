"""Measure a real window on Linux: `xvfb-run python -m tests.benchmarks.window start|idle|slowed`.

`slowed` plays for a minute at IIci speed on one core that it shares with four busy loops.
"""

import os
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median, quantiles

import pyxel

from remake.app.app import App
from remake.app.bench.autopilot import at_the_table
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
    app.ayafuda.start()
    while not app.scene.controls.to_move:
        window.update(app)
        window.draw(app)
    began = time.perf_counter()
    for _ in range(6000):
        window.update(app)
        window.draw(app)
    print(f"an idle frame: {(time.perf_counter() - began) / 6:.3f} ms")


def slowed(data):
    app, window = App(Path(data), {"machine": "iici"}, seed=1), WindowShell(scale=1)
    app.ayafuda.start()
    for thread in Path("/proc/self/task").iterdir():
        os.sched_setaffinity(int(thread.name), {0})
    loops = [subprocess.Popen([sys.executable, "-c", "while True: pass"]) for _ in range(4)]
    inputs, began, polls, drawn = at_the_table(app, app.scene), time.perf_counter(), [], []
    used = resource.getrusage(resource.RUSAGE_SELF)

    def update():
        if len(polls) == len(drawn):
            polls.append(time.perf_counter())
        input = next(inputs, None)
        if input is None or polls[-1] > began + 60:
            for loop in loops:
                loop.kill()
            report()
        app.update(input)

    def draw():
        window.draw(app)
        drawn.append(None)

    def report():
        # A click just missed by one frame's input is read by the next, and shown before the third.
        waits = [1000 * (later - first) for first, later in zip(polls[1:], polls[3:], strict=False)]
        seconds, now = time.perf_counter() - began, resource.getrusage(resource.RUSAGE_SELF)
        share = (now.ru_utime + now.ru_stime - used.ru_utime - used.ru_stime) / seconds
        print(f"{seconds:.0f} s of play, with {share:.0%} of a core")
        print(f"{len(polls) / seconds:.0f} frames a second; click to screen, at worst timing:")
        p99 = quantiles(waits, n=100)[98]
        print(
            f"median {median(waits):.0f} ms, p99 {p99:.0f} ms, worst {max(waits):.0f} ms",
            flush=True,
        )
        pyxel.quit()

    pyxel.run(update, draw)


if __name__ == "__main__":
    os.environ["SDL_AUDIODRIVER"] = "dummy"
    with tempfile.TemporaryDirectory() as folder:
        {"start": start, "idle": idle, "slowed": slowed}[sys.argv[1]](folder)
