"""This runs `run.py` in a real window under the autopilot, and prints the shared table's view."""

import sys

from remake.app.autopilot import at_the_table, in_the_room
from remake.app.together.shared_game import SharedGame
from remake.cli import main
from remake.referee.messages import to_json
from remake.shells.window.window import WindowShell
from remake.toolbox.input import Input


def playing(app):
    while not (shared := app.navigator.find(SharedGame)) or shared.view.phase == "gathering":
        yield Input()
    yield from (
        at_the_table(app, app.scene) if shared.name == "ayafuda" else in_the_room(app.scene)
    )


def run(window, app, run=WindowShell.run):
    inputs, printed = playing(app), None

    def next_input(typing):
        nonlocal printed
        if (shared := app.navigator.find(SharedGame)) and shared.view is not printed:
            printed = shared.view
            print(to_json(printed).decode(), flush=True)
        return next(inputs, Input())

    window._input = next_input
    run(window, app)


WindowShell.run = run
main(sys.argv[1:])
