"""These tests run the page in WebKit, the engine of every browser on an iPhone."""

import pytest

from tests.net.support import Client, Server
from tests.shells.page.browsing import needs_browser, static_host
from tests.shells.page.test_alone import POSITION, begin
from tests.shells.page.test_installed import LOOPBACK, plays_with_no_network
from tests.shells.page.webkit import webkit_visitor

pytestmark = needs_browser

# A driven browser cancels its own picker, and only a picker that opened can be cancelled.
PICKERS = """() => {
    window.pickers = 0;
    const { click } = HTMLInputElement.prototype;
    HTMLInputElement.prototype.click = function () {
        this.oncancel = () => pickers++;
        click.call(this);
    };
}"""


@pytest.fixture
def guest(tmp_path):
    with webkit_visitor(tmp_path) as guest:
        yield guest


def pasted(guest):
    """Paste the system's clipboard into the game's text field, and return the field's text."""
    guest.until("desktop.typing")
    guest.key("Control+a")
    guest.key("Control+v")
    guest.frames(30)
    return guest.ask("desktop.field.text")


def test_a_click_copies_and_picks_a_file(guest, site, tmp_path):
    server = Server(tmp_path, "--site", site)
    try:
        host = Client(server, "Host")
        host.do("create", game="ayafuda", level="greedy", turn_seconds=0)
        address = f"http://127.0.0.1:{server.port}/"
        guest.open(address)
        guest.tab.evaluate(PICKERS)
        guest.key("Control+o")
        guest.press("button.pick_file")
        guest.tab.wait_for_function("pickers === 1")
        guest.key("Escape")
        guest.until("not desktop.dialog")

        guest.run("app.services.choose(name='Guest')")
        guest.choose("menu.nickname")
        guest.choose("edit.cut")
        guest.key("x")
        assert pasted(guest) == "Guest"
        guest.key("Escape")
        guest.until("not desktop.dialog")

        guest.tab.evaluate(f"location.hash = {host.table!r}")
        guest.until("desktop.typing")
        guest.key("Enter")
        guest.until("shared() and desktop.windows and not desktop.dialog")
        guest.press("lobby.copy")
        guest.run("app.together.offer_joining()")
        guest.key("x")
        assert pasted(guest) == f"{address}#{host.table}"
    finally:
        server.kill()


def test_a_match_survives_a_reload(guest, site):
    with static_host(site, LOOPBACK) as address:
        guest.open(address)
        begin(guest)
        guest.play_until("len(app.ayafuda.match.record.events) > 3 and app.scene.controls.to_move")
        before = guest.ask(POSITION)
        guest.tab.evaluate("ayafuda.storage.saved")
        guest.open().until("app.scene.controls.to_move")
        assert guest.ask(POSITION) == before


def test_the_installed_app_plays_with_no_network(guest, site):
    plays_with_no_network(guest, site)
