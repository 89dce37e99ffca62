"""These tests play alone in a page. Loading is slow, so each test checks many things."""

import re

import numpy as np
import pytest
from PIL import Image

from remake.storage import read_record
from remake.storage.library import DEMO
from remake.toolbox.palette import MONITORS, RGB
from remake.web.tools import REQUIREMENTS
from tests.shells.page.browsing import HURRY, PHONE, Visitor, needs_browser
from tests.support import ROOT

pytestmark = needs_browser

SCORED = "any(type(event).__name__ == 'Score' for event in app.ayafuda.match.record.events)"
POSITION = "len(app.ayafuda.match.record.events), list(map(str, app.scene.view.hand))"
WALLET = "(app.services.data_folder / 'wallet.json')"
COINS = f"json.loads({WALLET}.read_text())['coins']"
# A row of the canvas, which on this phone is three times as large, and that row of the game's.
BOTH_SCREENS = """() => {
    const context = document.querySelector("canvas").getContext("2d");
    const { data } = context.getImageData(0, 722, 1920, 1), { runPython } = ayafuda.pyodide;
    const row = runPython("json.dumps(desktop.screen.pixels[240].repeat(3).tolist())");
    return [[...data].filter((_, n) => n % 4 < 3), JSON.parse(row)];
}"""
KEPT = "Object.defineProperty(navigator, 'storage', { value: { persist: async () => kept = 1 } })"
HEARD = """
    window.heard = 0;
    const start = AudioBufferSourceNode.prototype.start;
    AudioBufferSourceNode.prototype.start = function () { heard++; start.call(this); };
"""


def begin(guest):
    """Go from the title into a match whose first round is short."""
    guest.run("reseed(7); app.services.choose(opponents='greedy', speed='fast', original=True)")
    guest.press("button.begin")
    guest.until("app.ayafuda.match")


def canvas_width(guest):
    return guest.tab.locator("canvas").bounding_box()["width"]


def test_a_round_by_mouse_a_reload_and_a_second_tab(visitor, address, tmp_path):
    guest, asked = visitor(), []
    guest.tab.add_init_script(HEARD)
    guest.tab.on("request", lambda request: asked.append(request.url))
    guest.open(address)
    assert {url for url in asked if not url.startswith((address, "blob:", "data:"))} == set()
    assert canvas_width(guest) == 1280
    assert guest.route_to("menu.open")
    assert not guest.route_to("menu.quit") + guest.route_to("menu.host")
    begin(guest)
    guest.play_until("len(app.ayafuda.match.record.events) > 8 and app.scene.controls.to_move")
    assert guest.tab.evaluate("heard")

    before = guest.ask(POSITION)
    guest.open()
    guest.until("app.scene.controls.to_move")
    assert guest.ask(POSITION) == before
    assert guest.ask("app.services.settings.speed") == "fast"
    assert guest.play_until(SCORED)
    guest.play_until("app.scene.view.round == 2 and app.scene.controls.to_move")

    picture = guest.download(lambda: guest.choose("menu.save_picture"))
    with Image.open(picture.path()) as saved:
        corner = np.asarray(saved.convert("RGB"))[440:, :100]
    assert (corner == RGB[guest.ask("desktop.screen.pixels[440:, :100].tolist()")]).all()

    guest.key("Control+o")
    record = read_record(guest.download(lambda: guest.press("button.download")).path())
    assert len(record.events) == guest.ask(POSITION)[0]
    with guest.tab.expect_file_chooser() as chooser:
        guest.press("button.pick_file")
    chooser.value.set_files(DEMO)
    guest.until("type(app.scene).__name__ == 'Viewer'")

    guest.choose("games.erzhang")
    guest.key("Enter")
    guest.until("own_room()")
    guest.run("rounds = lambda: own_room().referee.room.session.rounds")
    guest.run("next_input, page.input.next = page.input.next, in_the_room(app.scene).__next__")
    guest.until("rounds()")
    guest.run("page.input.next = next_input")
    coins = guest.ask(COINS)

    later = Visitor(guest.context).open(address)
    guest.tab.locator("#message").wait_for()
    assert "another tab" in guest.message
    guest.run(f"{WALLET}.write_text('spoilt')")
    guest.tab.evaluate("ayafuda.storage.save(), ayafuda.storage.saved")
    assert later.open().ask(COINS) == coins
    assert not guest.errors + later.errors


def test_a_round_by_touch_on_a_phone_that_refuses_storage(visitor, address):
    guest = visitor(PHONE, locale="zh-CN")
    guest.tab.add_init_script("IDBFactory.prototype.open = () => { throw new Error('refused') }")
    guest.open(f"{address}?pad=0")
    assert canvas_width(guest) == pytest.approx(390, abs=0.1)
    assert guest.ask("app.services.words.language") == "zh"
    guest.until("desktop.dialog")
    guest.press("button.ok")

    guest.run("app.services.choose(name='Guest')")
    guest.choose("menu.nickname")
    guest.click(guest.ask("desktop.field_rect.center"))
    assert guest.tab.evaluate("document.activeElement.id") == "typing"
    keyboard = guest.context.new_cdp_session(guest.tab)
    keyboard.send("Input.imeSetComposition", {"text": "a", "selectionStart": 1, "selectionEnd": 1})
    guest.frames()
    assert guest.ask("desktop.field.selected") == "Guest"
    keyboard.send("Input.insertText", {"text": "阿明"})
    for key in "x", "y", "Backspace", "Enter":
        guest.key(key)
    guest.until("not desktop.dialog")
    assert guest.ask("app.services.settings.name") == "阿明x"

    guest.tab.set_viewport_size({"width": 750, "height": 330})
    guest.frames()
    assert canvas_width(guest) == pytest.approx(440, abs=0.1)
    begin(guest)
    assert guest.play_until(SCORED) > 3
    shown, drawn = guest.tab.evaluate(BOTH_SCREENS)
    assert shown == RGB[drawn].ravel().tolist()
    assert not guest.errors


@pytest.mark.parametrize(
    ("script", "blocked", "said"),
    [
        ("delete window.WebAssembly", "nothing", "cannot run"),
        ("WebAssembly.validate = () => false", "nothing", "cannot run"),
        ("0", "pyodide.bin", "could not be loaded"),
    ],
)
def test_a_page_that_cannot_start_says_why(visitor, address, script, blocked, said):
    guest = visitor(script=script)
    guest.tab.route(f"**/{blocked}", lambda route: route.abort())
    guest.tab.goto(address)
    guest.tab.locator("#message").wait_for()
    assert said in guest.tab.get_by_role("alertdialog", name=said).inner_text()
    assert guest.tab.evaluate("Boolean(document.activeElement.closest('#message'))")
    assert guest.tab.evaluate("['#pad', '#screen'].every((s) => document.querySelector(s).inert)")


def test_a_reload_opens_the_older_match_that_was_in_play(visitor, address):
    guest = visitor(script=HURRY + KEPT).open(address)
    assert not guest.tab.evaluate("window.kept")
    guest.run("app.ayafuda.new_match()")
    older = guest.ask("str(app.ayafuda.match.record.path)")
    guest.until("app.scene.controls.to_move")
    guest.run("app.ayafuda.new_match()")
    guest.run(f"import pathlib; app.ayafuda.resume(pathlib.Path({older!r}))")
    guest.run(f"app.games.open_record(pathlib.Path({older!r}))")
    guest.frames()
    assert guest.tab.evaluate("ayafuda.storage.saved.then(() => kept)")
    assert guest.open().ask("str(app.ayafuda.match.record.path)") == older

    guest.until("app.scene.controls.to_move")
    guest.run("app.services.choose(monitor='1994')")
    guest.frames()
    shown = "[...document.querySelector('canvas').getContext('2d').getImageData(9, 99, 1, 1).data]"
    index = guest.ask("int(desktop.screen.pixels[99, 9])")
    assert guest.tab.evaluate(shown)[:3] == MONITORS["1994"][index].tolist() != RGB[index].tolist()


def test_the_site_carries_its_licences(site):
    licences = (site / "ayafuda-licenses.txt").read_text("utf-8")
    for name in "pyodide", "python", *re.findall(r"(\w+)==", REQUIREMENTS.read_text()):
        assert f"\n==== {name}" in licences
    for text in (ROOT / "LICENSE").read_text(), "Emscripten", "libffi", "Summary of changes":
        assert text in licences
