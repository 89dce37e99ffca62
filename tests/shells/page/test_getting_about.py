"""These tests use the browser's own ways of getting about: Tab, the arrow keys and Back."""

from tests.shells.page.browsing import PHONE, SMALL, needs_browser
from tests.shells.page.pad_checks import UPRIGHT

pytestmark = needs_browser

FOCUSED = "document.activeElement.id || document.activeElement.localName"
MORE_BELOW = "getComputedStyle(document.querySelector('.rows'), '::after').opacity === '1'"


def test_a_tap_before_python_has_come_is_answered_and_then_carried_out(visitor, address):
    guest, held = visitor(PHONE), []
    guest.tab.route("**/program.bin", lambda route: held.append(route))
    guest.tab.goto(address)
    guest.tab.locator("#pad [data-default]").tap()
    assert "Starting" in guest.tab.get_by_role("status").inner_text()
    held[0].continue_()
    guest.tab.get_by_role("button", name="Teach Me First").wait_for()
    assert not guest.tab.locator("#starting").inner_text()


def test_tab_reaches_the_offer_goes_through_the_title_and_leaves(visitor, address):
    guest = visitor(SMALL).open(address)
    stops, buttons = [], guest.ask("len(desktop.front.buttons)")
    for _ in range(buttons + 3):
        guest.key("Tab")
        stops.append(guest.tab.evaluate(FOCUSED))
    assert stops == ["show-pad", *["canvas"] * (buttons + 1), "body"]


def test_back_closes_what_is_in_front_before_it_leaves(visitor, address):
    guest = visitor(PHONE | {"viewport": UPRIGHT})
    tab = guest.tab
    tab.goto(f"{address}ayafuda-licenses.txt")
    guest.open(address)

    tab.get_by_role("button", name="How to Play").tap()
    tab.wait_for_function(MORE_BELOW)
    tab.locator("#pad .rows").evaluate("rows => rows.scrollTo(0, 9999)")
    tab.wait_for_function(f"!({MORE_BELOW})")
    tab.get_by_role("button", name="Next").press("Enter")
    tab.get_by_text("The cards that do something").first.wait_for()
    assert tab.locator("#pad .rows").evaluate("rows => rows.scrollTop") == 0

    tab.get_by_role("button", name="Menus").press("Enter")
    guest.until("desktop.menu_bar.open is not None")
    for closed in "desktop.menu_bar.open is None", "len(desktop.windows) == 1":
        tab.evaluate("history.back()")
        guest.until(closed)

    guest.run("app.ayafuda.welcomed = True; app.ayafuda.ask_new_match(); desktop.stale = True")
    levels = tab.get_by_role("radiogroup", name="Opponents")
    chosen = levels.get_by_role("radio", checked=True)
    before = chosen.inner_text()
    chosen.press("ArrowDown")
    guest.frames(8)
    assert tab.evaluate("document.activeElement.innerText") == chosen.inner_text() != before

    tab.get_by_role("button", name="Cancel").press("Enter")
    guest.until("not desktop.dialog")
    tab.evaluate("history.back()")
    tab.wait_for_url("**/ayafuda-licenses.txt")
