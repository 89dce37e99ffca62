"""A desktop window and two pages play at one table, served by `run.py serve`."""

import json
import os
import subprocess
import sys
import time
from contextlib import contextmanager
from threading import Thread

import pytest

from remake.scenes.erzhang.layout import AREAS
from tests.net.support import Client, Server
from tests.shells.page.browsing import HOST, PHONE, SMALL, needs_browser
from tests.shells.window.real_window import eventually, xvfb
from tests.support import ROOT

pytestmark = needs_browser

# Headless Chromium never hides a tab. This does to the page what hiding does.
HIDING = """{
    let waiting = [];
    const request = requestAnimationFrame;
    window.requestAnimationFrame = (call) => document.hidden ? waiting.push(call) : request(call);
    window.hide = (value) => {
        Object.defineProperty(document, "hidden", { value, configurable: true });
        waiting.splice(0).forEach((call) => requestAnimationFrame(call));
        document.dispatchEvent(new Event("visibilitychange", { bubbles: true }));
    };
}"""
AWAKE = """{
    window.awake = 0;
    const request = async () => (awake++, { release: async () => awake-- });
    navigator.wakeLock = { request }; // a page on plain HTTP has none
}"""
SEAT = "shared().view.you, shared().session.connection.token"


@pytest.fixture
def server(site, tmp_path):
    server = Server(tmp_path, "--site", site, "--pace", 0.1)
    yield server
    assert "Traceback" not in server.kill()


@contextmanager
def window_at(link, folder):
    """Run a desktop window at a table, and yield a growing list of the views that it prints."""
    options = "--name", "Desk", "--scale", "1", "--mute", "--data-dir", folder
    command = [sys.executable, "-m", "tests.shells.page.desk", "join", link, *options]
    folder.mkdir()
    (folder / "settings.json").write_text('{"format": 1, "speed": "fast"}')
    with xvfb("640x480") as display:
        environment = os.environ | {"DISPLAY": display, "SDL_AUDIODRIVER": "dummy"}
        with subprocess.Popen(command, cwd=ROOT, env=environment, stdout=subprocess.PIPE) as game:
            views = []
            Thread(target=views.extend, args=[map(json.loads, game.stdout)], daemon=True).start()
            try:
                eventually(lambda: views)
                yield views
            finally:
                game.kill()


def sit_down(guest, name, code):
    guest.until("desktop.typing")
    assert guest.ask("desktop.field.text and desktop.field.selected == desktop.field.text")
    guest.tab.keyboard.type(name)
    guest.key("Enter")
    wait_for_seat(guest, code)


def wait_for_seat(guest, code):
    seated = f"shared() and shared().code == {code!r}"
    warned = "type(desktop.dialog).__name__ == 'Alert'"  # about the table that is left
    guest.until(f"{seated} or {warned}")
    if guest.ask(warned):
        guest.press("button.leave")
    guest.until(seated)
    assert guest.tab.evaluate("location.hash") == f"#{code}"


def coins_in(view):
    return {each["name"]: each["coins"] for each in view["players"]}


def test_a_window_and_two_pages_play_a_round_of_each_game(server, visitor, tmp_path):
    pages = {"Mouse": visitor(SMALL), "指": visitor(PHONE)}
    mouse, finger = pages.values()
    finger.tab.add_init_script(HIDING + AWAKE)
    address, host = f"http://{HOST}:{server.port}/", Client(server, "Host")

    host.do("create", game="ayafuda", level="greedy", turn_seconds=0)
    for name, guest in pages.items():
        sit_down(guest.open(f"{address}?pad=0#{host.table}"), name, host.table)
        guest.run("app.services.choose(speed='fast')")
    with window_at(f"127.0.0.1:{server.port}/#{host.table}", tmp_path / "first") as views:
        host.do("begin")
        host.do("leave")
        seat = mouse.ask(SEAT)
        mouse.open().until("shared()")
        assert mouse.ask(SEAT) == seat

        deadline = time.monotonic() + 150
        while not any(mouse.ask("shared().view.totals")):
            assert time.monotonic() < deadline
            for guest in mouse, finger:
                guest.move()
                guest.frames(1)
        totals = mouse.ask("shared().view.totals")
        finger.until(f"list(shared().view.totals) == {totals}")
        eventually(lambda: views[-1]["totals"] == totals)
        people = {each["name"] for each in views[-1]["players"] if not each["away"]}
        assert people >= {"Desk", *pages}

    host.do("create", game="erzhang", computers=1)
    code = host.table
    for guest in pages.values():
        guest.tab.evaluate(f"location.hash = {code!r}")
        wait_for_seat(guest, code)
    with window_at(f"127.0.0.1:{server.port}/#{code}", tmp_path / "second") as views:
        now = host.catch_up()
        if now["phase"] != "betting" or now["seconds_left"] < 15:  # on a busy machine
            now = host.until(round=now["round"] + 1, phase="betting")
        number, host.events = now["round"], []
        host.do("ready")
        for guest in mouse, finger:
            guest.until(f"app.scene.view.round == {number} and app.scene.controls['ready'].enabled")
            guest.click(AREAS["tian"].center)
            guest.click(guest.ask("app.scene.controls['ready'].rect.center"))
        finger.tab.evaluate("hide(true)")
        staked = {host.player(bet["player"])["name"] for bet in host.event("round")["bets"]}
        assert staked >= {"Desk", *pages}
        coins = coins_in(host.until(round=number + 1))
        eventually(lambda: coins_in(views[-1]) == coins)
        for guest in mouse, finger:
            guest.until(f"{{p.name: p.coins for p in shared().view.players}} == {coins}")
            guest.until(f"shared().view.round > {number}")
        assert not host.events_like("away")
    assert finger.tab.evaluate("awake") == 1
    finger.run("checks = []; shared().session.connection.check_line = lambda: checks.append(1)")
    finger.tab.evaluate("hide(false)")
    assert finger.ask("checks") == [1]
    finger.run("app.navigator.show_title()")
    finger.tab.wait_for_function("awake === 0")
    assert not mouse.errors + finger.errors
