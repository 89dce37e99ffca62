"""The picture is as large as suits the display."""

import sys

import pytest
from PIL import ImageGrab

from remake.ayafuda import Draw
from remake.scenes.ayafuda.layout import PILE
from remake.shells.window import window
from remake.shells.window.systems.system import System
from remake.shells.window.window import fills_enough, picture_size
from remake.storage import read_record
from tests.opens import opened
from tests.shells.window.real_window import echo, eventually, needs_xvfb, xdotool, xvfb
from tests.support import ROOT, deal, write

WHITE = 255, 255, 255


@pytest.mark.parametrize(
    ("display", "size", "whole"),
    [
        ((320, 240), (320, 240), False),
        ((480, 320), (427, 320), False),
        ((640, 480), (640, 480), True),
        ((720, 720), (640, 480), False),
        ((1280, 720), (640, 480), False),
        ((1920, 1080), (640, 480), True),
        ((1920, 1280), (640, 480), True),
        (None, (640, 480), True),
    ],
)
def test_each_display_has_its_size_and_its_kind_of_scale(display, size, whole):
    assert (picture_size(display), fills_enough(display)) == (size, whole)


@needs_xvfb
def test_a_small_display_shows_the_whole_table_and_takes_clicks(tmp_path):
    record = write(tmp_path / "match.jsonl", deal("B1"))
    command = [sys.executable, ROOT / "run.py", "resume", record, "--data-dir", tmp_path]
    with opened(command, tmp_path, size="320x240") as display:

        def has_drawn():
            xdotool(display, "mousemove", *(each // 2 for each in PILE.center), "click", 1)
            return any(isinstance(event, Draw) for event in read_record(record).events)

        eventually(has_drawn)


@needs_xvfb
def test_full_screen_on_720_lines_fills_the_height(tmp_path):
    (tmp_path / "settings.json").write_text('{"full_screen": true}')
    with xvfb("1280x720") as display, echo(display, tmp_path) as shell:

        def fills_the_height():
            # Xvfb has no window manager to do this when a window asks for the full screen.
            number = shell.run("xdotool", "getmouselocation").split("window:")[1].strip()
            xdotool(display, "windowmove", number, 0, 0, "windowsize", number, 1280, 720)
            return ImageGrab.grab(xdisplay=display).getpixel((800, 2)) == WHITE

        eventually(fills_the_height, 10)


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a desktop")
def test_a_handheld_needs_no_desktop(monkeypatch):
    for name in "DISPLAY", "WAYLAND_DISPLAY":
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr(window, "this_system", System)
    with pytest.raises(window.NoDisplayError):
        window.require_display()
    monkeypatch.setattr(System, "has_bare_screen", lambda _: True)
    window.require_display()
