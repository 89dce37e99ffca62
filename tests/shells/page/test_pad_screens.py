"""Shows the pad of every screen of the tour in a browser, with no Python in the page."""

from pathlib import Path
from unittest.mock import Mock

import pytest

from remake.shells.page.pad import PagePad
from remake.toolbox.strings import LANGUAGES
from remake.web.site import WEB
from tests.shells.page.browsing import PHONE, needs_browser
from tests.shells.page.pad_checks import MISFITS, UPRIGHT, serious_findings
from tests.tour import screens, walks

pytestmark = needs_browser

PAGE = """<!doctype html><html lang="en"><meta charset="utf-8"><title>Pad</title>
<meta name="viewport" content="width=device-width"><link rel="stylesheet" href="pad.css">
<body style="position: fixed; inset: 0; margin: 0"><button id="show-pad" hidden></button>
<main id="screen"><canvas width="360" height="270"></canvas></main>
<section id="pad" hidden></section>
<script type="module">
import { Pad } from "./pad.js";
const bytes = (name) => pictures[name].match(/../g).map((byte) => parseInt(byte, 16));
const page = { pad: { picture: (name) => ({ toJs: () => bytes(name), destroy() {} }) } };
window.shown = new Pad((call) => call(page), () => {});
</script>"""


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_pad_of_each_screen_fits_a_small_phone_and_passes_axe(
    subtests, browser, axe, tmp_path, language
):
    tab = browser.new_page(**PHONE | {"viewport": UPRIGHT, "device_scale_factor": 1})
    tab.route("**/", lambda route: route.fulfill(body=PAGE, content_type="text/html"))
    tab.route("**/pad.*", lambda route: route.fulfill(path=WEB / Path(route.request.url).name))
    tab.goto("http://localhost/")
    tab.wait_for_function("window.shown")
    tab.evaluate(axe)
    kinds = set()
    for name, person in (each for walk in walks() for each in screens(walk, tmp_path, language)):
        desktop, show = person.desktop, Mock()
        kind = type(desktop.front), type(desktop.backdrop), desktop.menu_bar.open
        if kind in kinds and not name.startswith(("longest", "lobby", "review", "grades", "best")):
            continue
        kinds.add(kind)
        pad = PagePad(desktop, show, lambda person=person: person.app.services.colors)
        pad.turn_on()
        pad.frame(1, True)
        pictures = {each: pad.picture(each).hex() for each in pad.pictures}
        script = "([json, all]) => { window.pictures = all; shown.show(json) }"
        tab.evaluate(script, [show.call_args.args[0], pictures])
        tab.screenshot(path=tmp_path / f"{name}.png")  # to look at
        with subtests.test(screen=name):
            assert tab.evaluate(MISFITS, True) == []
            assert serious_findings(tab) == []
    tab.close()
    assert len(kinds) > 25
