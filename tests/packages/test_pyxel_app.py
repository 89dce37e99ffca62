"""Start the game in pyxel's own ways: `pyxel run` in a checkout, and `pyxel play` on the app."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from pyxel.cli import get_pyxel_app_metadata

from remake import __version__
from remake.ayafuda import Draw
from remake.storage import read_record
from tests.net.support import WINE
from tests.opens import opened
from tests.shells.window.real_window import eventually, needs_xvfb, xdotool, xvfb
from tests.support import ROOT, deal, write

pytestmark = pytest.mark.skipif(WINE, reason="copying the program takes a minute under Wine")

PYXEL = sys.executable, "-m", "pyxel"
# This plays the app, but opens a server on loopback in place of the window.
HOSTING = """
import sys, time, urllib.request, pyxel, pyxel.cli
def host(update, draw):
    from remake.net import hosting
    server = hosting.OwnServer(hosting.Path("data"))
    server.start("127.0.0.1", 0)
    while server.state == "starting":
        time.sleep(0.02)
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    print(opener.open(f"http://127.0.0.1:{server.port}/health").status, hosting.__file__)
pyxel.run = host
pyxel.cli.play_pyxel_app(sys.argv[1])
"""


@pytest.fixture(scope="module")
def app(tmp_path_factory):
    """Return the app that `.ci/packages` built, or else build one."""
    built = os.environ.get("AYAFUDA_PACKAGES")
    if not (built and (Path(built) / "ayafuda.pyxapp").exists()):
        built = tmp_path_factory.mktemp("pyxapp")
        command = [sys.executable, ROOT / "resources" / "package.py", built, "--pyxapp"]
        subprocess.run(command, check=True)
    return Path(built).absolute() / "ayafuda.pyxapp"


@pytest.fixture
def environment(tmp_path):
    return os.environ | {"XDG_DATA_HOME": str(tmp_path), "TMPDIR": str(tmp_path)}


def test_the_app_is_small_and_says_what_it_is_and_needs(app):
    assert app.stat().st_size <= 5_000_000
    metadata = get_pyxel_app_metadata(str(app))
    assert (metadata["title"], metadata["version"]) == ("Ayafuda", __version__)
    assert "\npyxel>=" in app.with_name("requirements.txt").read_text()


@needs_xvfb
@pytest.mark.parametrize("launcher", ["run", "play"])
def test_a_launcher_goes_on_with_the_match_in_the_usual_data_folder(
    launcher, app, environment, tmp_path
):
    record = write(tmp_path / "Ayafuda/records/ayafuda/2026-01-01.jsonl", deal("B1"))

    def has_drawn():
        xdotool(display, "key", "Return", "mousemove", 318, 290, "sleep", 0.2, "click", 1)
        return any(isinstance(event, Draw) for event in read_record(record).events)

    file = app if launcher == "play" else ROOT / "run.py"
    with opened([*PYXEL, launcher, file], tmp_path, environment) as display:
        eventually(has_drawn)


@needs_xvfb
def test_the_app_runs_its_own_server(app, environment, tmp_path):
    with xvfb("640x480") as display:
        environment |= {"DISPLAY": display, "SDL_AUDIODRIVER": "dummy"}
        command = [sys.executable, "-c", HOSTING, app]
        printed = subprocess.check_output(command, cwd=tmp_path, env=environment, text=True)
    assert f"\n200 {tmp_path}" in printed


def test_missing_libraries_are_named_in_one_line(app, environment, tmp_path):
    code = "import sys, pyxel.cli; sys.modules.update(PIL=None, websockets=None); pyxel.cli.cli()"
    command = [sys.executable, "-c", code, "play", app]
    ended = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
    assert (ended.returncode, ended.stderr.count("\n")) == (1, 1)
    assert ended.stderr.endswith('pip install "pillow>=10.1" "websockets>=15,<18"\n')
