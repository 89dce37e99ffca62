"""A phone's user plays on the pad by touch, and a blind player by keys and accessible names."""

import re

import pytest

from tests.net.support import Client, Server
from tests.shells.page.browsing import HOST, PHONE, SMALL, needs_browser
from tests.shells.page.pad_checks import MISFITS, SIDEWAYS, UPRIGHT, serious_findings

pytestmark = needs_browser
SHOW_HAND = """
from msgspec.structs import replace
from remake.ayafuda import DECK
view = app.scene.view
app.scene.animation.reset(replace(view, hand=DECK[:{n}], refusals=(None,) * {n}))
desktop.stale = True
"""


@pytest.fixture
def server(site, tmp_path):
    server = Server(tmp_path, "--site", site, "--pace", 0.1)
    yield server
    assert "Traceback" not in server.kill()


class BlindPlayer:
    """This player knows only roles, names and what the live region says, and has only keys."""

    def __init__(self, guest, axe):
        self.tab, self.errors = guest.tab, guest.errors
        self.tab.evaluate(axe)
        self.tab.evaluate("""() => {
            window.heard = "";
            new MutationObserver((changes) => {
                for (const change of changes)
                    for (const node of change.addedNodes) heard += `${node.textContent}\\n`;
            }).observe(document.querySelector("[aria-live=polite]"), { childList: true });
        }""")

    @property
    def heard(self):
        return self.tab.evaluate("heard")

    def hears(self, pattern):
        """Wait to hear something, and return and forget all that was heard until then."""
        self.tab.wait_for_function("p => new RegExp(p).test(heard)", arg=pattern, polling=30)
        return self.tab.evaluate("[heard, heard = ''][0]")

    def buttons(self, name):
        return self.tab.get_by_role("button", name=re.compile(name), disabled=False)

    def press(self, name):
        button = self.buttons(name).first.element_handle()
        for _ in range(80):
            if button.evaluate("button => button === document.activeElement"):
                self.tab.keyboard.press("Enter")
                assert self.tab.evaluate("Boolean(document.activeElement.closest('#pad'))")
                return
            self.tab.keyboard.press("Tab")
        raise AssertionError(f"Tab never reached {name}")

    def check_with_axe(self):
        assert serious_findings(self.tab) == []

    def play_a_round_of_cards(self):
        played = 0
        while "won the round" not in (heard := self.hears("Your turn|keep it|won the round")):
            if not played:
                self.check_with_axe()
            played += 1
            if "keep it" in heard:
                self.press("^Keep It$")
                continue
            field = self.tab.get_by_role("img", name="The field card is").get_attribute("alt")
            color = field.split()[4]
            number = self.buttons(rf"^{color} . \d$")
            self.press(rf"^{color} . \d$" if number.count() and "Gift" not in field else "^Draw$")
        assert played > 3
        assert re.search(r"won the round\. (\w+ [-+]?\d+[,.] ?){4}", heard)

    def play_a_round_in_the_room(self):
        self.hears("Pick a chip")
        self.press("^500$")
        self.press("^Tian Me 0$")
        self.hears("You have 500 on Tian")
        self.press("^Ready$")
        assert "The banker had" in self.hears(r"Your result is [-+]500\.")
        self.check_with_axe()


def test_a_blind_player_finds_the_pad_and_plays_both_games_alone(visitor, address, axe):
    guest = visitor(SMALL).open(address)
    assert not guest.tab.locator("#pad").is_visible()
    guest.key("Tab")
    guest.key("Enter")
    guest.run("reseed(1); app.services.choose(speed='fast', opponents='greedy')")
    player = BlindPlayer(guest, axe)
    player.check_with_axe()
    player.press("^Begin$")
    player.check_with_axe()
    player.press("^Play$")
    player.play_a_round_of_cards()
    player.hears("Total")
    player.check_with_axe()
    player.press("^What is on the table$")
    assert re.search(r"Ume.*: \d+ cards?, score", player.hears("The field card is"))
    for name in "^Close$", "^Next Round$", "^Menus$", "^Switch$":
        player.press(name)
    player.check_with_axe()
    player.press("Erzhang")
    player.press("^Go There$")
    player.play_a_round_in_the_room()
    assert not player.errors


@pytest.mark.parametrize("game", ["ayafuda", "erzhang"])
def test_a_blind_player_plays_at_a_shared_table(server, visitor, axe, game):
    host = Client(server, "Host")
    options = {"level": "greedy", "turn_seconds": 0} if game == "ayafuda" else {"computers": 1}
    host.do("create", game=game, **options)
    guest = visitor(SMALL).open(f"http://{HOST}:{server.port}/?pad=1#{host.table}")
    guest.run("app.services.choose(speed='fast')")
    player = BlindPlayer(guest, axe)
    guest.tab.get_by_role("textbox", name="Nickname").wait_for()
    player.check_with_axe()
    guest.tab.keyboard.type("Helen")
    guest.tab.keyboard.press("Enter")
    guest.until("shared()")
    if game == "ayafuda":
        player.hears("Waiting for the host")
        player.check_with_axe()
        host.do("begin")
        host.do("leave")
        player.play_a_round_of_cards()
    else:
        host.do("leave")
        player.play_a_round_in_the_room()
    assert not player.errors


@pytest.mark.parametrize("language", ["en", "ja"])
def test_everything_is_large_and_in_sight_on_a_small_phone(visitor, address, language):
    guest = visitor(PHONE | {"viewport": UPRIGHT}, script="", locale=language).open(address)

    def misfits(may_scroll=False):
        found = []
        for size in SIDEWAYS, UPRIGHT:
            guest.tab.set_viewport_size(size)
            guest.frames(8)
            found += guest.tab.evaluate(MISFITS, may_scroll)
        return found

    assert misfits(may_scroll=True) == []
    guest.run("reseed(1); app.ayafuda.new_match(); app.services.choose(speed='fast')")
    guest.until("app.scene.controls.to_move")
    for cards, may_scroll in (12, False), (30, True):
        guest.run(SHOW_HAND.format(n=cards))
        assert misfits(may_scroll) == []
        assert guest.tab.locator("#pad button[data-card]").count() == cards
    assert guest.tab.evaluate(MISFITS, False) == ["scrolls"]
    guest.tab.locator("#pad [data-act=menus]").tap()
    assert misfits(may_scroll=True) == []
    guest.run("app.games.erzhang.start()")
    assert misfits() == []
    assert not guest.errors


def test_nothing_moves_under_a_finger_and_a_second_tap_hits_nothing_new(visitor, address):
    guest = visitor(PHONE).open(address)
    tab, finger = guest.tab, guest.context.new_cdp_session(guest.tab)
    guest.run("app.services.alert('First')")
    tab.locator("#pad .rows").get_by_text("First").wait_for()
    finger.send(
        "Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [{"x": 9, "y": 500}]}
    )
    guest.run("app.services.alert('Second')")
    guest.frames(20)
    assert tab.locator("#pad .rows").inner_text() == "First"
    finger.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    tab.locator("#pad .rows").get_by_text("Second").wait_for()

    tab.evaluate("""() => {
        const taps = [1, 2].map(() => new MouseEvent("click", { bubbles: true, detail: 1 }));
        for (const tap of taps) document.querySelector("#pad [data-default]").dispatchEvent(tap);
    }""")
    assert guest.ask("desktop.dialog.text") == "First"


def test_an_input_method_composes_in_a_real_field_and_the_link_is_shared(server, visitor):
    host = Client(server, "Host")
    host.do("create", game="ayafuda")
    guest = visitor(PHONE, script="navigator.share = async (what) => (window.sent = what)")
    guest.open(link := f"http://{HOST}:{server.port}/#{host.table}")
    field, keyboard = guest.tab.locator("#pad input"), guest.context.new_cdp_session(guest.tab)
    field.fill("")
    keyboard.send("Input.imeSetComposition", {"text": "a", "selectionStart": 1, "selectionEnd": 1})
    guest.frames(20)
    assert (field.input_value(), guest.ask("desktop.field.text")) == ("a", "")
    keyboard.send("Input.insertText", {"text": "阿明"})
    guest.tab.locator("#pad [data-default]").tap()
    guest.until("shared()")
    assert "阿明" in [each["name"] for each in host.catch_up()["players"]]
    guest.tab.get_by_role("button", name="Share the Link").tap()
    assert guest.tab.evaluate("sent") == {"url": link}
    assert not guest.errors
