"""The real window, under Xvfb, driven by xdotool."""

import os
import shutil
import subprocess
import sys
import time

import pytest
from PIL import ImageGrab

from remake.scenes.ayafuda.layout import BOTTOM, slots
from remake.storage import read_record
from tests.support import ROOT, deal, play, write

pytestmark = pytest.mark.skipif(
    not (os.environ.get("CI") or (shutil.which("Xvfb") and shutil.which("xdotool"))),
    reason="needs Xvfb and xdotool",
)


@pytest.fixture
def display():
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x960x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        yield f":{int(server.stdout.readline())}"
        server.terminate()


def eventually(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.1)


def test_a_card_a_colour_and_quit_in_a_real_window(tmp_path, display):
    record = write(tmp_path / "途中 の.jsonl", deal("WC"))
    environment = os.environ | {"DISPLAY": display, "SDL_AUDIODRIVER": "dummy"}

    def xdotool(*words):
        subprocess.run(["xdotool", *map(str, words)], env=environment, check=True)

    def click(x, y):
        xdotool("mousemove", 2 * x, 2 * y, "sleep", 0.3, "click", 1)

    def pixel(x, y):
        return ImageGrab.grab(xdisplay=display).getpixel((2 * x, 2 * y))

    command = [sys.executable, ROOT / "run.py", "resume", record.name, "--scale", "2"]
    with subprocess.Popen([*command, "--data-dir", "data"], cwd=tmp_path, env=environment) as game:
        try:
            eventually(lambda: pixel(200, 200) == (0x00, 0x66, 0x33))
            click(*slots(BOTTOM, 7, True)[0].center)
            eventually(lambda: pixel(30, 450) == (255, 255, 255))
            click(464, 390)
            eventually(lambda: read_record(record).events[1:2] == [play(0, "WC", "B")])
            xdotool("key", "ctrl+u")
            eventually((tmp_path / "data" / "settings.json").exists)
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
