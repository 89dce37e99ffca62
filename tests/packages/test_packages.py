"""Try the package and the wheel that `resources/package.py` wrote into AYAFUDA_PACKAGES."""

import json
import os
import re
import runpy
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import pytest
from PIL import ImageGrab

from remake.cli import main
from remake.net.hosting import OwnServer
from remake.scenes.ayafuda.layout import BOTTOM, slots
from remake.storage import read_record
from remake.web.site import build_name, sources
from tests.net.support import WINE
from tests.shells.window.real_window import eventually, needs_xvfb, xdotool, xvfb
from tests.support import ROOT, deal, play, write

BUILT = Path(os.environ.get("AYAFUDA_PACKAGES", "")).absolute()
PROGRAM, CONTENTS = {
    "win32": ("Ayafuda/Ayafuda.com", "Ayafuda/_internal"),
    "darwin": ("Ayafuda.app/Contents/MacOS/ayafuda", "Ayafuda.app/Contents/Resources"),
}.get(sys.platform, ("Ayafuda/ayafuda", "Ayafuda/_internal"))
LOG = ".local/state/Ayafuda/log/failure.log"
DIALOG_GRAY = 56, 54, 53  # the background of SDL's message box

pytestmark = pytest.mark.skipif(
    "AYAFUDA_PACKAGES" not in os.environ, reason="set AYAFUDA_PACKAGES, or run .ci/packages"
)
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux")


@pytest.fixture(scope="module")
def unpacked(tmp_path_factory):
    """Unpack the package, and check at the end that it wrote nothing beside itself."""
    folder = tmp_path_factory.mktemp("package") / "彩札 の 場所"
    (archive,) = BUILT.glob("Ayafuda-*.tar.gz" if sys.platform == "linux" else "Ayafuda-*.zip")
    if sys.platform == "darwin":
        subprocess.run(["ditto", "-xk", archive, folder], check=True)
    else:
        shutil.unpack_archive(archive, folder)

    def listing():
        return {path: path.stat().st_mtime for path in folder.rglob("*") if path.is_file()}

    before = listing()
    yield folder
    assert listing() == before


@pytest.fixture
def bare(tmp_path):
    """Make an environment with a new home, and with no Python or npm on the PATH."""
    kept = {key: value for key, value in os.environ.items() if re.match("SYSTEM|TEMP|WINE", key)}
    kept.pop("WINEPATH", None)
    home = {"HOME": str(tmp_path), "PATH": str(tmp_path)}
    return kept | home | {"LANG": "C.UTF-8", "SDL_AUDIODRIVER": "dummy"}


@contextmanager
def running(command, environment):
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process
        finally:
            process.kill()


def fetch(port, path=""):
    with build_opener(ProxyHandler({})).open(f"http://127.0.0.1:{port}/{path}", timeout=20) as page:
        return page.read()


def assert_serves_this_version(port):
    assert build_name().encode() in fetch(port)
    assert fetch(port, f"{build_name()}/main.js")


@pytest.mark.parametrize(
    "words",
    [
        "simulate --players expert,greedy,casual,random --matches 4 --jobs 2 --json",
        "simulate --game erzhang --rounds 3 --json",
        "review 途中.jsonl --json --lang ja --data-dir data",
    ],
)
def test_a_command_prints_what_a_checkout_does(
    words, unpacked, bare, tmp_path, capsys, monkeypatch
):
    lines = (ROOT / "resources" / "demo.jsonl").read_bytes().splitlines(keepends=True)
    (tmp_path / "途中.jsonl").write_bytes(b"".join(lines[:30]))
    monkeypatch.chdir(tmp_path)
    printed = subprocess.check_output([unpacked / PROGRAM, *words.split()], env=bare)
    assert main(words.split()) == 0
    assert json.loads(printed) == json.loads(capsys.readouterr().out)


def test_a_picture_and_a_film_are_saved(unpacked, bare, tmp_path):
    record = write(tmp_path / "short.jsonl", deal("WC"), play(0, "WC", "B"))
    words = "replay", record, "--png", "a.png", "--gif", "a.gif", "--data-dir", "data"
    subprocess.run([unpacked / PROGRAM, *words], env=bare, cwd=tmp_path, check=True)
    assert (tmp_path / "a.png").read_bytes().startswith(b"\x89PNG")
    assert (tmp_path / "a.gif").read_bytes().startswith(b"GIF8")


def test_an_error_in_a_terminal_is_one_line_and_waits_for_nobody(unpacked, bare):
    for words, status in (["verify", "missing.jsonl"], 1), (["--no-such-option"], 2):
        command = [unpacked / PROGRAM, *words]
        ended = subprocess.run(command, env=bare, capture_output=True, timeout=60)
        assert (ended.returncode, ended.stderr.count(b"\n")) == (status, 1)


def test_it_holds_every_source_file_and_the_licences(unpacked):
    for name, path in sources().items():  # otherwise the lobby would ask for a new browser version
        assert (unpacked / CONTENTS / name).read_bytes() == path.read_bytes()
    (licenses,) = {path.resolve() for path in unpacked.rglob("Licenses.txt")}
    text = licenses.read_text("utf-8")
    for words in "PYTHON SOFTWARE FOUNDATION", "numpy-", "pillow-", "pyxel-", "SDL", "Open Font":
        assert words in text
    assert "truststore-" in text  # so the package has it, and trusts what the system does


def test_a_library_of_unknown_licence_stops_the_build():
    notices = runpy.run_path(str(ROOT / "resources/tools/packaging/notices.py"))["notices"]
    with pytest.raises(SystemExit, match=r"libreadline\.so\.8: its licence is unknown"):
        notices([Path("libffi.so.8"), Path("libreadline.so.8")])


@pytest.mark.skipif(WINE, reason="Wine 8's sockets crash it now and then")
def test_host_a_table_serves_the_browser_version(unpacked, tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "executable", str(unpacked / PROGRAM))
    server = OwnServer(tmp_path)
    server.start("127.0.0.1", 0)
    try:
        eventually(lambda: server.state != "starting")
        assert server.state == "running"
        assert_serves_this_version(server.port)
    finally:
        server.stop()


@linux_only
def test_the_wheel_serves_the_browser_version_without_npm(bare, tmp_path):
    (wheel,) = BUILT.glob("*.whl")
    pip = sys.executable, "-m", "pip", "install", "--no-deps", "--no-compile", "--target"
    subprocess.run([*pip, tmp_path / "installed", wheel], check=True)
    environment = bare | {"PYTHONPATH": str(tmp_path / "installed")}
    command = [tmp_path / "installed" / "bin" / "ayafuda", "serve", "--port", "0"]
    with running(command, environment) as server:
        assert_serves_this_version(re.search(r":(\d+)/", server.stdout.readline())[1])
    check = "from remake.web.site import *; assert is_built(BUNDLED_SITE)"
    subprocess.run([sys.executable, "-c", check], env=environment, cwd=tmp_path, check=True)


@needs_xvfb
def test_a_card_is_played_in_a_match_from_the_usual_data_folder(unpacked, bare, tmp_path):
    records = tmp_path / ".local/share/Ayafuda/records/ayafuda"
    records.mkdir(parents=True)
    record = write(records / "2026-01-01.jsonl", deal("WC"))

    def click_when_white(pixel, target):
        eventually(lambda: ImageGrab.grab(xdisplay=display).getpixel(pixel) == (255, 255, 255))
        xdotool(display, "mousemove", *target, "sleep", 0.3, "click", 1)

    command = [unpacked / PROGRAM, "resume"]
    with xvfb("640x480") as display, running(command, bare | {"DISPLAY": display}) as game:
        click_when_white((400, 2), slots(BOTTOM, 7, True)[0].center)  # the menu bar
        click_when_white((30, 450), (464, 390))  # the colour dialog
        eventually(lambda: read_record(record).events[1:2] == [play(0, "WC", "B")])
        xdotool(display, "key", "ctrl+q")
        assert game.wait(60) == 0


@needs_xvfb
@pytest.mark.parametrize("fault, logged", [("graphics", "missing.so"), ("strings", "Traceback")])
def test_a_failure_to_start_is_shown_and_logged(fault, logged, unpacked, bare, tmp_path):
    if fault == "graphics":
        bare["SDL_OPENGL_LIBRARY"] = bare["SDL_VIDEO_GL_DRIVER"] = "missing.so"
    else:
        without = shutil.ignore_patterns("strings")
        unpacked = shutil.copytree(unpacked, tmp_path / "damaged", symlinks=True, ignore=without)
    with (
        xvfb("900x480") as display,
        running(unpacked / PROGRAM, bare | {"DISPLAY": display}) as game,
    ):
        eventually(lambda: ImageGrab.grab(xdisplay=display).getpixel((450, 110)) == DIALOG_GRAY)
        assert logged in (tmp_path / LOG).read_text("utf-8")
        assert game.poll() is None
        xdotool(display, "mousemove", 450, 249, "sleep", 0.3, "click", 1)  # OK
        assert game.wait(60) == 1
