"""A page has the browser's time zone and no file locks, and Today's Deal and Open must cope."""

from tests.shells.page.browsing import needs_browser

pytestmark = needs_browser


def test_the_next_deal_is_in_local_time_and_the_record_in_play_is_kept(visitor, address):
    guest = visitor(timezone_id="Asia/Kolkata").open(address)
    guest.run("app.ayafuda.welcomed = True; app.ayafuda.daily.show()")
    guest.until("'Next deal at 05:30, your time' in desktop.pad().lines")
    guest.key("Enter")
    guest.until("app.ayafuda.match")
    guest.choose("menu.open")
    guest.press("button.delete_asking")
    guest.press("button.delete")
    guest.until("getattr(desktop.dialog, 'text', '') == app.services.words('open.in_use')")
    assert guest.ask("app.ayafuda.match.record.path.exists()")
