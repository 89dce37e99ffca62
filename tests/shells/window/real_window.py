"""These helpers start a private X display, and run `echo.py` in a window on it."""

import json
import os
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager

import pytest

from tests.support import ROOT

needs_xvfb = pytest.mark.skipif(
    sys.platform != "linux"
    or not (os.environ.get("CI") or (shutil.which("Xvfb") and shutil.which("xdotool"))),
    reason="needs Xvfb and xdotool",
)


@contextmanager
def xvfb(size):
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", f"{size}x24", "-nolisten", "tcp"]
    command.append("-noreset")  # or it refuses new clients for a moment after the last one leaves
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        try:
            yield f":{int(server.stdout.readline())}"
        finally:
            server.terminate()


def xdotool(display, *words):
    subprocess.run(["xdotool", *map(str, words)], env=os.environ | {"DISPLAY": display}, check=True)


def eventually(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


class Echoing:
    def __init__(self, process, environment, folder):
        self.process, self.folder, self._environment = process, folder, environment

    def run(self, *command):
        return subprocess.check_output(command, env=self._environment, text=True)

    def printed(self):
        return (self.folder / "printed").read_text()

    def strike(self, *chords):
        """Press each chord, and return the key and text that arrived. A number is a key code."""
        before = len(self.printed())
        self.run("xdotool", "key", *chords)
        return self.since(before)

    def since(self, before):
        self.run("xdotool", "sleep", "0.05", "key", "End")  # marks the end
        eventually(lambda: 'end", ""]\n' in self.printed()[before:])
        return [tuple(json.loads(line)) for line in self.printed()[before:].splitlines()[:-1]]


@contextmanager
def echo(display, folder, **variables):
    ours = {"DISPLAY": display, "SDL_AUDIODRIVER": "dummy", "XMODIFIERS": "", "SDL_IM_MODULE": ""}
    environment = os.environ | ours | {"LC_ALL": "C.UTF-8"} | variables
    command = [sys.executable, "-m", "tests.shells.window.echo", folder]
    with (folder / "printed").open("w") as printed:
        process = subprocess.Popen(
            command, cwd=ROOT, env=environment, stdout=printed, stderr=printed
        )
    window = Echoing(process, environment, folder)
    try:
        eventually(lambda: "ready" in window.printed())
        yield window
    finally:
        process.kill()
        process.wait()
