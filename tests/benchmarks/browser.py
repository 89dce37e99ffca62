"""Measure the page in Chromium: `python -m tests.benchmarks.browser loading|playing [SITE]`.

It needs Playwright, and a site that `run.py web` has built.
"""

import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path
from statistics import median

import numpy as np

from remake.scenes.erzhang.layout import AREAS
from remake.web.site import default_site, is_built
from tests.net.support import Server
from tests.shells.page.browsing import DESK, PHONE, Visitor, chromium, static_host

VISITS, SECONDS, MENU_CLICKS = 5, 25, 20
# A frame is timed whole: input, ticks, drawing, the canvas, thinking and saving. A click is timed
# from the event's own time to the end of the first frame that is drawn once the game has had it.
STOPWATCH = """{
    window.times = { frames: [], clicks: [] };
    let drawn, clicked;
    const { putImageData } = CanvasRenderingContext2D.prototype, request = requestAnimationFrame;
    CanvasRenderingContext2D.prototype.putImageData = function (...values) {
        drawn = true;
        putImageData.apply(this, values);
    };
    addEventListener("pointerup", (event) => (clicked = event.timeStamp), true);
    window.requestAnimationFrame = (call) => request((now) => {
        const began = performance.now();
        drawn = false;
        call(now);
        const ended = performance.now();
        if (drawn) times.frames.push(ended - began);
        if (drawn && clicked && !ayafuda.page.input.waiting) {
            times.clicks.push(ended - clicked);
            clicked = 0;
        }
    });
}"""


@contextmanager
def own_server(site):
    with tempfile.TemporaryDirectory() as folder:
        server = Server(folder, "--site", site)
        try:
            yield f"http://127.0.0.1:{server.port}/"
        finally:
            server.kill()


def visit(context, address):
    """Load the page, and measure the bytes with their headers and the time to the first frame."""
    guest, sizes = Visitor(context), []
    network = context.new_cdp_session(guest.tab)
    network.send("Network.enable")
    network.on("Network.loadingFinished", lambda done: sizes.append(done["encodedDataLength"]))
    guest.open(address)
    first = guest.tab.evaluate("performance.getEntriesByName('first frame')[0].startTime")
    guest.tab.close()
    return sum(sizes), first / 1000


def loading(site):
    for host in own_server, static_host:
        visits = []
        with host(site) as address:
            for _ in range(VISITS):
                with chromium() as browser:
                    context = browser.new_context(**DESK)
                    visits.append([visit(context, address) for _ in range(2)])
        for name, each in zip(("first", "next"), zip(*visits, strict=True), strict=True):
            sizes, seconds = zip(*each, strict=True)
            print(
                f"{host.__name__}, {name} visit: {max(sizes):,} bytes; first frame: "
                f"median {median(seconds):.2f} s, worst {max(seconds):.2f} s"
            )


def at_the_table(guest):
    guest.run("app.ayafuda.new_match()")
    while True:
        guest.tab.wait_for_timeout(250)
        guest.move()
        yield


def in_the_room(guest):
    guest.run("app.games.erzhang.start()")
    while True:
        guest.tab.wait_for_timeout(250)
        if guest.ask("app.scene.controls['ready'].enabled"):
            ready = guest.ask("app.scene.controls['ready'].rect.center")
            for point in *(area.center for area in AREAS.values()), ready:
                guest.click(point)
                guest.tab.wait_for_timeout(250)
        yield


def playing(site):
    """Measure the page's frames while it plays in real time against experts."""
    with chromium() as browser, own_server(site) as address:
        for name, device in ("desk", DESK), ("phone", PHONE):
            context = browser.new_context(**device)
            context.add_init_script(STOPWATCH)
            guest = Visitor(context, "has_touch" in device).open(address)
            guest.run("reseed(1)")
            for play, original in (at_the_table, True), (at_the_table, False), (in_the_room, True):
                guest.run(f"app.services.choose(original={original})")
                end = guest.tab.evaluate("performance.now()") + 1000 * SECONDS
                for _ in play(guest):
                    if guest.tab.evaluate("performance.now()") > end:
                        break
                frames = guest.tab.evaluate("times.frames.splice(0)")
                print(f"{name}, {play.__name__}, original {original}: {figures(frames, 'frames')}")
            for _ in range(MENU_CLICKS):  # which pull a menu down, and put it up again
                guest.click(guest.route_to("menu.open")[0])
                guest.tab.wait_for_timeout(150)
            clicks = guest.tab.evaluate("times.clicks")
            print(f"{name}: {figures(clicks, 'clicks')}", flush=True)
            context.close()


def figures(milliseconds, what):
    p50, p95, worst = np.percentile(milliseconds, [50, 95, 100])
    return f"{len(milliseconds)} {what}, p50 {p50:.1f} ms, p95 {p95:.1f} ms, worst {worst:.1f} ms"


if __name__ == "__main__":
    folder = Path(sys.argv[2]) if sys.argv[2:] else default_site()
    if not is_built(folder):
        sys.exit(f"{folder}: first build it with `run.py web`")
    {"loading": loading, "playing": playing}[sys.argv[1]](folder)
