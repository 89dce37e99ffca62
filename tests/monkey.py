"""`python -m tests.monkey FRAMES [SEED]` feeds the app seeded random input, and checks it."""

import gc
import sys
import tempfile
from functools import partial
from itertools import islice
from pathlib import Path
from random import Random

import numpy as np

from remake.app.autopilot import at_the_table, click, press
from remake.app.export import pictures
from remake.app.together.hosting import Hosting
from remake.erzhang import Phase
from remake.shells.window.keyboard import KEYS
from remake.storage import read_record
from remake.toolbox.input import Input
from tests.support import GOLDEN, Person

TYPING = [*"a Z9é.:/#-", "阿瓯", "ｑ３", "e\u0301", "{n}", "\u202e", "\n", "😀", "x" * 300]
EDITING = ["left", "right", "home", "end", "backspace", "delete", "tab"]


def random_inputs(person, random):
    app, keys = person.app, sorted(set(KEYS.values()))
    files = [*GOLDEN.glob("*.json*"), GOLDEN / "screens", GOLDEN / "missing"]

    def anywhere():
        return random.randrange(-9, 650), random.choice([random.randrange(-9, 490), 363, 420])

    def menu_item():
        person.screen()
        bar = app.desktop.menu_bar
        menu = random.randrange(len(bar.menus))
        item = random.choice(bar.item_rects(menu))
        return [*click(bar.title_rect(menu).center), *click(item.center), *[Input()] * 19]

    def button():
        windows = [window for window in app.desktop.windows if window.buttons]
        return press(windows[-1], random.randrange(len(windows[-1].buttons))) if windows else []

    def typing():
        """Type into the field that has the focus, or else into the nickname dialog."""
        person.screen()
        label = app.services.words("menu.nickname")
        route = [] if app.desktop.typing else app.desktop.menu_bar.route_to(label)
        inputs = [*(input for point in route for input in click(point)), *[Input()] * 19]
        for _ in range(random.randrange(12)):
            editing = Input(key=random.choice(EDITING), shift=random.random() < 0.4)
            scrap = Input(key=random.choice("xcvza"), command=True)
            inputs.append(random.choice([Input(text=random.choice(TYPING)), editing, scrap]))
        return inputs

    def sensible_play():
        live = app.navigator.current.name == "ayafuda"
        return islice(at_the_table(app, app.scene), 900) if live else []

    weights = {
        lambda: click(anywhere()): 20,
        lambda: [Input(anywhere(), pressed=True, released=True, shift=random.random() < 0.3)]: 10,
        lambda: [
            Input(anywhere(), True, True),
            Input(anywhere(), down=True),
            Input(released=True),
        ]: 5,
        lambda: [Input(anywhere(), wheel=random.randint(-3, 3))]: 3,
        lambda: [Input(key=random.choice(keys))]: 20,
        lambda: [Input(key=random.choice(["return", "space", "tab", "escape", "right"]))]: 20,
        lambda: [Input(key=random.choice(keys), command=True)]: 4,
        lambda: [Input(text=random.choice(TYPING))]: 3,
        typing: 1,
        lambda: [Input(key="b", command=True)]: 2,
        lambda: [Input(dropped=str(random.choice(files)))]: 0.3,
        lambda: [Input()] * random.randrange(60): 10,
        menu_item: 4,
        button: 5,
        sensible_play: 1,
    }
    while True:
        yield from random.choices(list(weights), list(weights.values()))[0]()


def find_a_way_on(person):
    """Check that a game can still be played from wherever the random input has led."""
    for _ in range(12):
        person.wait(20)
        if person.dialog or person.desktop.windows or person.desktop.menu_bar.open is not None:
            person.key("1", "escape", "escape")
            if person.dialog:
                person.do(press(person.dialog, -1))
    app = person.app
    for _ in range(4):  # from a replay or a shared table to the title, and on to a table
        if app.scene is not (person.room_table or person.table):
            person.key("escape")
            person.key("l", command=True)
            person.key("return", "escape")
    if app.scene is person.room_table:
        person.until(lambda: person.room.phase is not Phase.SHOWING)
        person.until(lambda: person.room.phase is Phase.SHOWING)
    elif not person.match.finished:
        events = app.ayafuda.match.record.events
        before = len(events)
        person.do(islice(at_the_table(app, person.table), 600))
        assert len(events) > before


def own_ports(app):
    return [app.together.hosting.server.port] if app.together.hosting else []


def run_monkey(folder, frames, seed, report=lambda frame: None, hosting=False):
    """Feed the app random input. With `hosting` a real server runs, so no run repeats exactly."""
    random, frame = Random(seed), 0
    while frame < frames:
        person = Person(folder, random.randrange(1000), opponents="expert")
        app = person.app
        app.abilities.can_host, app.abilities.ports = hosting, partial(own_ports, app)
        random.choice([app.ayafuda.start, app.navigator.show_title, app.games.erzhang.start])()
        for input in islice(random_inputs(person, random), min(frames - frame, 50_000)):
            app.update(input)
            frame += 1
            app.quitting.done, app.quitting.ticks_left = False, None
            person.sounds.clear()
            app.draw()
            if frame % 7 == 0:
                lazy = person.desktop.screen.pixels.copy()
                stale = np.argwhere(lazy != person.screen())
                assert not len(stale), f"frame {frame}: {app.desktop.windows}: {stale[0]} is stale"
            app.think()
        find_a_way_on(person)
        app.close()
        report(frame)
    records = [read_record(path) for path in app.services.library.records()]
    assert not any(record.cut_line for record in records)
    return records


if __name__ == "__main__":
    import resource

    def report(frame):
        gc.collect()
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
        print(f"{frame:>9,} frames, {len(gc.get_objects()):,} objects, peak {peak} MB", flush=True)

    with tempfile.TemporaryDirectory() as data:
        pictures.user_pictures_path = lambda: Path(data, "pictures")
        Hosting.build_site = lambda hosting: None  # it would fetch packages
        left = run_monkey(
            Path(data), int(sys.argv[1]), int([*sys.argv, 0][2]), report, hosting=True
        )
    print(f"{len(left)} records, all valid")
