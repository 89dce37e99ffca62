"""This runs `run.py` and prints where a greedy player would click next, so that a test can."""

import sys
import time

from remake.app.app import App
from remake.app.autopilot import at_the_table
from remake.cli import main

CLICK_SECONDS = 0.55  # after one, so that the next is no double click


def pointing(update):
    inputs, quiet_until = None, 0

    def update_and_point(app, input):
        nonlocal inputs, quiet_until
        update(app, input)
        if (
            app.navigator.others_are_playing
            and app.scene.view.phase == "playing"
            and time.monotonic() > quiet_until
        ):
            inputs = inputs or at_the_table(app, app.scene)
            if (wanted := next(inputs)).pressed:
                print(*wanted.pointer, flush=True)
                quiet_until = time.monotonic() + CLICK_SECONDS

    return update_and_point


App.update = pointing(App.update)
sys.exit(main(sys.argv[1:]))
