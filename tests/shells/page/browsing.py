"""These helpers start a real browser and a static host, and act as a visitor to the page."""

import json
import os
import shutil
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

needs_browser = pytest.mark.skipif(
    not os.environ.get("AYAFUDA_BROWSER"), reason="set AYAFUDA_BROWSER=1, or run .ci/browser"
)
PATIENCE = 180  # seconds, since a busy machine starts Python slowly
DESK = {"viewport": {"width": 1300, "height": 980}}
SMALL = {"viewport": {"width": 640, "height": 480}}
PHONE = {
    "viewport": {"width": 390, "height": 750},
    "device_scale_factor": 3,
    "is_mobile": True,
    "has_touch": True,
}
# Five ticks to a frame, so that a round takes seconds.
HURRY = """{
    const request = requestAnimationFrame;
    window.requestAnimationFrame = (call) => request((now) => call(5 * now));
}"""
_LOOKING = """
import json
from remake.app.autopilot import at_the_table
from remake.app.autopilot import in_the_room
from itertools import count
from remake.app.erzhang.room import OwnRoom
from remake.app.together.shared_game import SharedGame
app, desktop = page.app, page.app.desktop
shared = lambda: app.navigator.find(SharedGame)
own_room = lambda: app.navigator.find(OwnRoom)

def reseed(seed):
    app.ayafuda.seeds = app.games.erzhang.seeds = count(seed)

def aim():
    "Where a player would click now, if anywhere."
    if shared() and shared().view.phase == "gathering":
        return None
    input = next(at_the_table(app, app.scene), None)
    return input.pointer if input and input.pressed else None
"""
_QUIET = (
    "--disable-gpu --disable-quic --disable-background-networking --disable-component-update "
    "--disable-sync --no-first-run --no-proxy-server"
)
# Like a host on the local network, this one gives a page no secure context.
HOST = "table.lan"
_RESOLVING = f"--host-resolver-rules=MAP {HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"


@contextmanager
def chromium():
    from playwright.sync_api import sync_playwright

    path = os.environ.get("CHROMIUM") or shutil.which("chromium")
    arguments = [*_QUIET.split(), _RESOLVING]
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=arguments)
        try:
            yield browser
        finally:
            browser.close()


@contextmanager
def static_host(site, host=HOST, asked=None, cached=True):
    """Serve the site as a sub-folder of a plain file server, and yield its address.

    The path of each file that is sent is appended to `asked`.
    """

    class Handler(SimpleHTTPRequestHandler):
        def log_message(self, *_):
            pass

        def log_request(self, code):
            if asked is not None and code == 200:
                asked.append(self.path)

        def end_headers(self):
            if not cached:
                self.send_header("Cache-Control", "no-store")
            super().end_headers()

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=site.parent)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://{host}:{server.server_port}/{site.name}/"
        finally:
            server.shutdown()


class Visitor:
    """A visitor uses the browser's own input, and asks the page's Python where to aim."""

    def __init__(self, context, touch=False):
        self.context, self.tab, self.touch, self.errors = context, context.new_page(), touch, []
        self.tab.set_default_timeout(1000 * PATIENCE)
        self.tab.on("pageerror", lambda error: self.errors.append(str(error)))
        self.tab.on("console", lambda line: line.type == "error" and self.errors.append(line.text))

    def open(self, address=None, looking=True):
        """Open an address, or reload the page. `looking` imports what the tests look at it with."""
        self.tab.goto(address) if address else self.tab.reload()
        ready = "!!window.ayafuda || !document.querySelector('#message').hidden"
        self.tab.wait_for_function(ready, polling=50)
        assert not self.message, self.errors
        self.tab.evaluate("ayafuda.pyodide.globals.set('page', ayafuda.page)")
        if looking:
            self.run(_LOOKING)
        return self

    @property
    def message(self):
        return self.tab.evaluate("document.querySelector('#message p').textContent")

    def run(self, code):
        return self.tab.evaluate("code => ayafuda.pyodide.runPython(code)", code)

    def ask(self, expression):
        return json.loads(self.run(f"json.dumps(({expression}))"))

    def until(self, expression):
        self.tab.wait_for_function(
            "code => !document.querySelector('#message').hidden || ayafuda.pyodide.runPython(code)",
            arg=f"bool({expression})",
            polling=30,
        )
        assert not self.message, self.errors

    def frames(self, count=3):
        self.tab.evaluate(
            "async n => { while (n--) await new Promise(requestAnimationFrame) }", count
        )

    def on_page(self, point):
        box = self.tab.evaluate("document.querySelector('canvas').getBoundingClientRect().toJSON()")
        scale = box["width"] / 640
        return box["x"] + (point[0] + 0.5) * scale, box["y"] + (point[1] + 0.5) * scale

    def click(self, point):
        (self.tab.touchscreen.tap if self.touch else self.tab.mouse.click)(*self.on_page(point))
        self.frames()

    def key(self, key):
        self.tab.keyboard.press(key)
        self.frames()

    def press(self, label):
        """Click a button of the front window."""
        button = f"next(b for b in desktop.front.buttons if b.label == {label!r})"
        self.click(self.ask(f"{button}.rect.moved(*desktop.front.rect[:2]).center"))

    def play_until(self, expression):
        """Play Ayafuda until the condition holds, and return the number of clicks."""
        for clicks in range(300):
            self.until(f"({expression}) or aim()")
            if self.ask(f"bool({expression})"):
                return clicks
            self.move()
        raise AssertionError(f"never {expression}")

    def move(self):
        if point := self.ask("aim()"):
            self.click(point)

    def download(self, act):
        with self.tab.expect_download() as download:
            act()
        return download.value

    def route_to(self, key):
        return self.ask(f"desktop.menu_bar.route_to(app.services.words({key!r}))")

    def choose(self, key):
        route = self.route_to(key)
        assert route, key
        for point in route:
            self.click(point)
        self.until("desktop.menu_bar.open is None")
