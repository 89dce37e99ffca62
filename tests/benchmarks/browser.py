"""Measure the page in Chromium: `python -m tests.benchmarks.browser WHAT [SITE [OTHER]]`.

WHAT is `bytes`, `loading`, `tapping` or `playing`, or `against` to time later visits to SITE and to
the build of another version in OTHER. It needs Playwright, and a site built by `run.py web`.
"""

import re
import sys
import tempfile
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path
from statistics import median

import numpy as np

from remake.scenes.erzhang.layout import AREAS
from remake.web.site import default_site, is_built
from tests.net.support import Server
from tests.shells.page.browsing import (
    DESK,
    HOST,
    HURRY,
    PHONE,
    SMALL,
    Visitor,
    chromium,
    static_host,
)
from tests.shells.page.test_installed import LOOPBACK, STORED

VISITS, SECONDS, MENU_CLICKS, TAPS = 5, 25, 20, 15
HOSTS = {"plain HTTP": HOST, "installed": LOOPBACK}
FIRST_FRAME = "performance.getEntriesByName('first frame')[0].startTime"
BEFORE_THE_TITLE = f"""performance.getEntries()
    .filter((each) => each.startTime < {FIRST_FRAME})
    .reduce((sum, each) => sum + (each.transferSize ?? 0), 0)"""
FIRST_PICTURE = """{
    const { drawImage } = CanvasRenderingContext2D.prototype;
    CanvasRenderingContext2D.prototype.drawImage = function (...values) {
        drawImage.apply(this, values);
        requestAnimationFrame(() => (window.pictured ??= performance.now()));
    };
}"""
TAP_STOPWATCH = """addEventListener("pointerup", ({ timeStamp }) => {
    requestAnimationFrame(() => (window.answered = performance.now() - timeStamp));
}, true)"""
# A frame is timed whole: input, ticks, drawing, the canvas, thinking and saving. A click is timed
# from its release to the end of the animation frame that shows it. The game may have drawn it
# already, in the event's handler.
STOPWATCH = """{
    window.times = { frames: [], clicks: [] };
    let drawn, clicked, answered;
    const { putImageData } = CanvasRenderingContext2D.prototype, request = requestAnimationFrame;
    CanvasRenderingContext2D.prototype.putImageData = function (...values) {
        drawn = answered = true;
        putImageData.apply(this, values);
    };
    addEventListener("pointerdown", () => (answered = false), true);
    addEventListener("pointerup", (event) => (clicked = event.timeStamp), true);
    window.requestAnimationFrame = (call) => request((now) => {
        const began = performance.now();
        drawn = false;
        call(now);
        const ended = performance.now();
        if (drawn) times.frames.push(ended - began);
        if (answered && clicked && !ayafuda.page.input.waiting) {
            times.clicks.push(ended - clicked);
            clicked = 0;
        }
    });
}"""


@contextmanager
def own_server(site, host=LOOPBACK):
    with tempfile.TemporaryDirectory() as folder:
        server = Server(folder, "--site", site)
        try:
            yield f"http://{host}:{server.port}/"
        finally:
            server.kill()


def fetched(site):
    """Count the bytes that a host which compresses nothing sends for the title and for a round."""
    for name, host in HOSTS.items():
        asked = []
        with chromium() as browser, static_host(site, host, asked) as address:
            context = browser.new_context(**SMALL)
            context.add_init_script(HURRY)
            guest = Visitor(context).open(address)
            title = guest.tab.evaluate(BEFORE_THE_TITLE)
            guest.run("reseed(7); app.services.choose(speed='fast'); app.ayafuda.new_match()")
            guest.play_until("app.scene.view.round == 2")
            assert host == HOST or guest.tab.evaluate(f"!!{STORED}")
        paths = (site.parent / re.sub("/$", "/index.html", path)[1:] for path in asked)
        total = sum(path.stat().st_size for path in paths)
        print(f"{name}: {title:,} bytes before the title, {total:,} with a round")


def visit(context, address, megabits=None):
    """Load the page, and return the seconds to the first picture and to the first frame."""
    guest = Visitor(context)
    guest.tab.add_init_script(FIRST_PICTURE)
    if megabits:
        network, rate = context.new_cdp_session(guest.tab), megabits * 10**6 / 8
        limits = {"latency": 40, "downloadThroughput": rate, "uploadThroughput": rate}
        network.send("Network.enable")
        network.send("Network.emulateNetworkConditions", {"offline": False, **limits})
    guest.open(address, looking=False)
    times = guest.tab.evaluate(f"[window.pictured, {FIRST_FRAME}]")
    guest.tab.wait_for_function(f"!isSecureContext || !!{STORED}")
    guest.tab.wait_for_load_state("networkidle")
    guest.tab.close()
    return [each and each / 1000 for each in times]


def loading(site):
    for name, host in HOSTS.items():
        with own_server(site, host) as address, chromium() as browser:
            context = browser.new_context(**DESK)
            picture, title = visit(context, address, megabits=10)
            seconds = [visit(context, address)[1] for _ in range(VISITS)]
        print(
            f"{name}: at 10 Mbit/s, the picture {picture:.2f} s and the title {title:.2f} s; "
            f"the second visit {seconds[0]:.2f} s; of {VISITS} repeat visits, "
            f"median {median(seconds):.2f} s, worst {max(seconds):.2f} s"
        )


def against(*sites):
    """Time later visits to two sites in turn, so that a busy machine slows both alike."""
    for name, host in HOSTS.items():
        with chromium() as browser, ExitStack() as stack:
            addresses = [stack.enter_context(static_host(site, host)) for site in sites]
            visitors = [(browser.new_context(**DESK), address) for address in addresses]
            times = [[visit(*each)[1] for each in visitors] for _ in range(2 * VISITS)]
        ours, other = np.median(times[1:], 0)
        print(f"{name}: median {ours:.2f} s against {other:.2f} s, or {ours / other:.2f} of it")


def tapping(site):
    """Tap the start-up picture of a later visit at many moments, and time the answer."""
    with chromium() as browser, own_server(site) as address:
        context, waits = browser.new_context(**PHONE), []
        seconds = min(visit(context, address)[1] for _ in range(3))
        context.add_init_script(TAP_STOPWATCH)
        for moment in np.linspace(0.1, 0.9, TAPS) * seconds:
            tab = context.new_page()
            tab.goto(address, wait_until="commit")
            time.sleep(moment)
            tab.touchscreen.tap(200, 150)
            waits.append(tab.wait_for_function("window.answered").json_value())
            tab.close()
        print(figures(waits, "taps"))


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
            guest.tab.evaluate("times.clicks = []")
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
    named = {each.__name__: each for each in (loading, against, tapping, playing)}
    (named | {"bytes": fetched})[sys.argv[1]](folder, *map(Path, sys.argv[3:]))
