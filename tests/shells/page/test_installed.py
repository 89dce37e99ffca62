"""These tests cover what a page downloads and when, and the app that it installs."""

import gzip
import shutil

from remake.web.site import build_name
from tests.shells.page.browsing import SMALL, needs_browser, static_host
from tests.shells.page.test_alone import POSITION, SCORED, begin

pytestmark = needs_browser

LOOPBACK = "127.0.0.1"  # a secure context, unlike the other tests' host
STORED = "navigator.serviceWorker.controller"
UPDATE = """async () => {
    const changed = new Promise((done) => (navigator.serviceWorker.oncontrollerchange = done));
    await (await navigator.serviceWorker.ready).update();
    await changed;
}"""
VERSION = "document.querySelector('script[src]').src.split('/').at(-2)"
RARE_NAME = "喆"


def parts_in(asked):
    return {path.rpartition("/")[2].removesuffix(".bin") for path in asked if path.endswith(".bin")}


def review_the_match(guest):
    guest.run("app.ayafuda.coach.review(app.ayafuda.match.record, 0)")
    guest.until("desktop.front.review.ratings")


def plays_with_no_network(guest, site):
    asked = []
    with static_host(site, LOOPBACK, asked, cached=False) as address:
        guest.open(address).tab.wait_for_function(f"!!{STORED}")
    assert "spare" not in parts_in(asked)
    guest.open()
    begin(guest)
    guest.run("app.services.choose(opponents='expert', lang='zh'); app.ayafuda.new_match()")
    guest.play_until(
        "len(app.ayafuda.match.record.events) > 12 and app.scene.controls.to_move or " + SCORED
    )
    review_the_match(guest)
    guest.run("app.games.erzhang.start()")
    guest.until("own_room()")
    guest.frames()
    assert not guest.message


def test_the_installed_app_plays_both_games_and_reviews_with_no_network(visitor, site):
    plays_with_no_network(visitor(SMALL), site)


def update(site):
    """Give the site's build another name, as a new version would, and return that name."""
    old, new = build_name(), "ayafuda-0123456789ab"
    (site / old).rename(site / new)
    for path in *site.glob("*.*"), site / new / "index.html":
        path.write_bytes(path.read_bytes().replace(old.encode(), new.encode()))
    return new


def test_the_stored_version_starts_until_a_new_one_is_whole(visitor, site, tmp_path):
    guest, site = visitor(SMALL), shutil.copytree(site, tmp_path / "www" / "games")
    with static_host(site, LOOPBACK, cached=False) as address:
        guest.open(address).tab.wait_for_function(f"!!{STORED}")
        new = update(site)
        whole = site.rename(tmp_path / "whole")
        assert guest.open().tab.evaluate(VERSION) == build_name()  # the host answers 404
        shutil.copytree(whole, site, ignore=shutil.ignore_patterns("program.bin"))
        assert guest.open().tab.evaluate(VERSION) == build_name()
        shutil.copytree(whole, site, dirs_exist_ok=True)
        guest.tab.evaluate(UPDATE)
        assert guest.open().tab.evaluate(VERSION) == new


def test_a_late_file_is_found_while_the_clock_stands_still(visitor, address):
    guest = visitor(SMALL, script="Date.now = () => 1e12").open(address, looking=False)
    assert guest.run("b'A'.decode('cp437')") == "A"


def test_a_new_version_waits_for_the_next_start_and_loses_nothing(visitor, site, tmp_path):
    guest, site = visitor(SMALL), shutil.copytree(site, tmp_path / "www" / "games")
    with static_host(site, LOOPBACK) as address:
        guest.open(address).tab.wait_for_function(f"!!{STORED}")
        devtools = guest.context.new_cdp_session(guest.tab)
        faults = devtools.send("Page.getInstallabilityErrors")["installabilityErrors"]
        assert {fault["errorId"] for fault in faults} <= {"in-incognito"}
        assert not devtools.send("Page.getAppManifest")["errors"]
        begin(guest)
        guest.until("app.scene.controls.to_move")
        before = guest.ask(POSITION)

        new = update(site)
        guest.tab.evaluate(UPDATE)
        assert guest.tab.evaluate(VERSION) == build_name()
        guest.run("app.ayafuda.coach.statistics()")
        guest.frames()
        assert not guest.message
    guest.open().until("app.scene.controls.to_move")
    assert (guest.tab.evaluate(VERSION), guest.ask(POSITION)) == (new, before)
    assert guest.tab.evaluate("caches.keys()") == [f"{address}{new}/"]


def test_the_first_download_leaves_out_what_only_the_search_needs(site):
    def listing(part):
        with gzip.open(next(site.glob(f"*/{part}.bin"))) as bundle:
            return bundle.readline().decode()

    assert ["numpy/random/" in listing(part) for part in ("library", "play")] == [False, True]


def test_a_part_is_fetched_when_it_is_needed_and_a_failure_is_named(visitor, site):
    guest, asked = visitor(SMALL), []
    with static_host(site, asked=asked) as address:
        guest.open(address, looking=False)
        guest.run("page.app.ayafuda.new_match()")
        guest.frames(100)
        assert parts_in(asked) == {"pyodide", "library", "program", "font-ayafuda-jp", "play"}
        for part, code in (
            ("font-55", f"page.app.services.choose(name={RARE_NAME!r})"),
            ("coach", "page.app.ayafuda.coach.statistics()"),
        ):
            asked.clear()
            guest.run(code)
            guest.frames(10)
            assert parts_in(asked) == {part}
    guest.run("page.app.services.alert('Go', ('button.ok', page.app.games.erzhang.start))")
    guest.key("Enter")
    assert "could not be downloaded" in guest.run("page.app.desktop.dialog.text")
    guest.run("page.app.desktop.dialog.close(); page.app.services.choose(lang='zh')")
    guest.tab.locator("#message").wait_for()
    assert "could not be loaded" in guest.message
