"""These tests drive the real window under Xvfb with xdotool."""

import os
import shutil
import signal
import subprocess
import sys

import numpy as np
import pytest
from PIL import ImageGrab

from remake.scenes.ayafuda.layout import BOTTOM, slots
from remake.storage import read_record
from tests.shells.window.real_window import echo, eventually, needs_xvfb, xvfb
from tests.support import ROOT, deal, play, write

pytestmark = needs_xvfb
CLOTH = 480, 230


@pytest.fixture
def display():
    with xvfb("1280x960") as name:
        yield name


def test_a_card_is_played_a_colour_named_and_quit_works_in_a_real_window(tmp_path, display):
    record = write(tmp_path / "途中 の.jsonl", deal("WC"))
    environment = os.environ | {"DISPLAY": display, "SDL_AUDIODRIVER": "dummy"}

    def xdotool(*words):
        subprocess.run(["xdotool", *map(str, words)], env=environment, check=True)

    def click(x, y):
        xdotool("mousemove", 2 * x, 2 * y, "sleep", 0.3, "click", 1)

    def pixel(x, y):
        return ImageGrab.grab(xdisplay=display).getpixel((2 * x, 2 * y))

    command = [sys.executable, ROOT / "run.py", "resume", record.name, "--scale", "2"]
    command += "--monitor", "1994"
    with subprocess.Popen([*command, "--data-dir", "data"], cwd=tmp_path, env=environment) as game:
        try:
            eventually(lambda: pixel(400, 2) == (255, 255, 255))  # the menu bar
            click(*slots(BOTTOM, 7, True)[0].center)
            eventually(lambda: pixel(30, 450) == (255, 255, 255))
            click(464, 390)
            eventually(lambda: read_record(record).events[1:2] == [play(0, "WC", "B")])
            xdotool("key", "ctrl+u")
            eventually((tmp_path / "data" / "settings.json").exists)
            assert pixel(*CLOTH) == (0, 136, 84)  # 006633 on the monitor of 1994
            xdotool("key", "ctrl+q")
            assert game.wait(60) == 0
        finally:
            game.kill()


def test_a_display_that_has_gone_is_one_line_and_no_invisible_game(tmp_path):
    environment = os.environ | {"DISPLAY": str(tmp_path / "gone:0"), "WAYLAND_DISPLAY": "gone"}
    environment.pop("SDL_VIDEODRIVER", None)
    command = [sys.executable, ROOT / "run.py", "--data-dir", tmp_path]
    ended = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=60)
    assert (ended.returncode, ended.stderr.count("\n")) == (1, 1)
    assert "no display" in ended.stderr


@pytest.mark.parametrize("how", ["SIGINT", "SIGTERM"])
def test_a_signal_closes_the_app_once_and_says_nothing(tmp_path, how):
    with xvfb("640x480") as display, echo(display, tmp_path) as window:
        window.process.send_signal(getattr(signal, how))
        assert window.process.wait(60) == 0
        assert window.printed() == '["ready"]\n["closed"]\n'


def test_1080_lines_give_double_size_a_least_size_and_an_icon(tmp_path):
    with xvfb("1920x1080") as display, echo(display, tmp_path) as window:
        number = window.run("xdotool", "getmouselocation").split("window:")[1].strip()
        assert "1280x960" in window.run("xdotool", "getwindowgeometry", number)
        if shutil.which("xprop"):
            icon = "-len", "16", "-f", "_NET_WM_ICON", "32c", "_NET_WM_ICON"
            assert "= 128, 128" in window.run("xprop", "-id", number, *icon)
            assert "minimum size: 640 by 480" in window.run(
                "xprop", "-id", number, "WM_NORMAL_HINTS"
            )


def test_the_volume_sets_the_level_that_is_heard(tmp_path):
    heard = tmp_path / "heard.raw"

    def peak():
        return np.frombuffer(heard.read_bytes(), np.int16).max(initial=0) / 2**15

    to_file = {"SDL_AUDIODRIVER": "disk", "SDL_DISKAUDIOFILE": str(heard)}
    with xvfb("640x480") as display, echo(display, tmp_path, **to_file) as window:
        window.strike("ctrl+1")
        eventually(lambda: peak() > 0.02)
        assert peak() < 0.03
        window.strike("ctrl+7")
        eventually(lambda: peak() > 0.25)
        assert peak() < 0.31
