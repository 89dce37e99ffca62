"""Two real windows, each on a display of its own, play at one table."""

import json
import os
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from threading import Thread

from tests.net.support import Server
from tests.shells.window.real_window import needs_xvfb, xvfb
from tests.support import ROOT

pytestmark = needs_xvfb


@contextmanager
def window(folder, link, name):
    """Run a window at the table, and click in it with xdotool wherever it asks."""
    folder.mkdir()
    (folder / "settings.json").write_text(json.dumps({"speed": "fast"}))
    options = "--name", name, "--scale", "1", "--data-dir", folder
    command = [sys.executable, "-m", "tests.shells.window.pointing", "join", link, *options]
    clicks = []
    with xvfb("640x480") as display:
        environment = os.environ | {"DISPLAY": display, "SDL_AUDIODRIVER": "dummy"}

        def follow(lines):
            for line in lines:
                words = "xdotool", "mousemove", *line.split(), "sleep", "0.05", "click", "1"
                clicks.append(subprocess.run(words, env=environment))

        with subprocess.Popen(command, cwd=ROOT, env=environment, stdout=subprocess.PIPE) as game:
            clicker = Thread(target=follow, args=[game.stdout])
            clicker.start()
            try:
                yield clicks
                assert game.poll() is None
            finally:
                game.kill()
                clicker.join()


def test_two_windows_play_a_round_against_each_other(tmp_path):
    with ExitStack() as stack:
        server = Server(tmp_path / "server", "--pace", 0)
        stack.callback(server.kill)
        (host,) = server.table("ayafuda", "Host", level="greedy", turn_seconds=0)
        link = f"127.0.0.1:{server.port}/#{host.table}"
        clicks = [stack.enter_context(window(tmp_path / n, link, n)) for n in ("Ann", "阿明")]
        host.until(lambda view: len(view["players"]) == 3)
        host.do("begin")
        while host.view["phase"] == "playing":  # with no limit, only a click moves a window's seat
            host.ask(**host.view["moves"][0]) if host.view["moves"] else host.read(60)
        moved = {event["seat"] for event in host.events if event["type"] in ("play", "draw")}
        assert (moved >= {1, 2}, all(clicks)) == (True, True)
        assert not host.events_like("away")
