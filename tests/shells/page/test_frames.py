"""The page and the desktop, on this commit, draw the same pixels and play the same moves."""

import inspect
from itertools import islice, takewhile

import numpy as np

from remake.app.app import App
from remake.app.autopilot import at_the_table, in_the_room
from remake.toolbox.palette import RGB
from tests.shells.page.browsing import SMALL, needs_browser

pytestmark = needs_browser

BY_HAND = """
    let time = 1e9;
    window.requestAnimationFrame = (call) => (window.nextFrame = () => call((time += 1000 / 60)));
"""
# Through the page's own listeners, loop and canvas. A sum of weighted pixels tells frames apart.
PLAY = """(script) => {
    const canvas = document.querySelector("canvas"), { left, top } = canvas.getBoundingClientRect();
    return script.map(([type, x, y]) => {
        const where = { clientX: left + x, clientY: top + y };
        dispatchEvent(new PointerEvent(
            type, { ...where, isPrimary: true, pointerId: 1, pointerType: "mouse" }));
        nextFrame();
        const { data } = canvas.getContext("2d").getImageData(0, 0, 640, 480);
        const pixels = new Int32Array(data.buffer);
        let sum = 0;
        for (let n = 0; n < pixels.length; n++) sum = (sum + Math.imul(pixels[n], 2 * n + 1)) | 0;
        return sum >>> 0;
    });
}"""
_RGBA = np.pad(RGB, ((0, 0), (0, 1)), constant_values=255).view("<u4")[:, 0]
_WEIGHTS = 2 * np.arange(640 * 480, dtype=np.uint32) + 1


def begin(app, game):
    """Start a game, in the page or on the desktop, with a clock that makes both think alike."""
    from itertools import count

    from remake.ai.budget import FrameBudget

    app.budget = FrameBudget(count(0, 0.001).__next__)
    app.ayafuda.seeds = app.games.erzhang.seeds = count(7)
    app.services.choose(lang="ja", opponents="greedy", original=False, speed="fast")
    app.ayafuda.new_match() if game == "ayafuda" else app.games.erzhang.start()


def test_a_scripted_round_of_each_game_frame_by_frame(visitor, address, tmp_path):
    app, guest = App(tmp_path, {}), visitor(SMALL, BY_HAND)
    app.abilities.can_quit = False  # or the File menu would stay lit under a dialog
    guest.open(address).tab.evaluate("nextFrame()")
    guest.run(inspect.getsource(begin))
    for game in "ayafuda", "erzhang":
        begin(app, game)
        guest.run(f"begin(app, {game!r})")
        if game == "ayafuda":
            inputs = takewhile(lambda _: app.scene.view.round < 2, at_the_table(app, app.scene))
        else:
            inputs = islice(in_the_room(app.scene), 1300)
        script, sums = [], []
        for input in inputs:
            kind = "down" if input.pressed else "up" if input.released else "move"
            script.append((f"pointer{kind}", *input.pointer))
            app.update(input)
            if app.draw():
                pixels = _RGBA[app.desktop.screen.pixels.ravel()]
            sums.append(int(pixels @ _WEIGHTS))
            app.think()
        assert len(set(sums)) > 200
        drawn = guest.tab.evaluate(PLAY, script)
        assert [tick for tick, sum in enumerate(sums) if drawn[tick] != sum] == [], (
            game,
            len(sums),
        )
    app.close()
    assert not guest.errors


def daily_match():
    from remake.ai import play_match
    from remake.ai.players import HABITS, daily_player
    from remake.storage import encode

    events = play_match([daily_player(), *map(daily_player, HABITS)], "1994-07-09", laps=1)
    return [encode(event).decode() for event in events]


def test_the_players_of_a_days_deal_move_as_on_the_desktop(visitor, address):
    guest = visitor(SMALL, BY_HAND).open(address)
    guest.run(inspect.getsource(daily_match))
    assert guest.ask("daily_match()") == daily_match()
