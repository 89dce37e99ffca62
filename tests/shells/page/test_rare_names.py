"""A page fetches a block of rare characters only when a name needs it."""

from remake.toolbox.canvas import Canvas
from remake.toolbox.words import words_in
from tests.shells.page.browsing import needs_browser, static_host

pytestmark = needs_browser

DRAW = """
from remake.toolbox.canvas import Canvas
canvas = Canvas(90, 15, app.services.words)
canvas.text(0, 0, canvas.words.legible({name!r}), bold=True)
"""


def test_a_rare_name_is_drawn_as_in_a_window_or_as_boxes_if_its_block_is_lost(visitor, site):
    asked = []
    with static_host(site, asked=asked) as address:
        person = visitor().open(address)

        def blocks():
            return [path for path in asked if "font-" in path and "font-ayafuda" not in path]

        assert blocks() == []
        person.context.route("**/font-d5*", lambda route: route.abort())
        person.run(DRAW.format(name="山﨑玥김한"))
        assert len(blocks()) == 3
        canvas = Canvas(90, 15, words_in("en"))
        canvas.text(0, 0, "山﨑玥김□", bold=True)
        assert person.ask("canvas.pixels.tolist()") == canvas.pixels.tolist()
        person.frames()
        assert not person.message
