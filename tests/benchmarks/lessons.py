"""Measure the frames of the coach's windows while they work, and how long the work takes.

With a machine's name (`modern` or `iici`), play Today's Deal and time the wait for its grade.
"""

import gc
import sys
import tempfile
from functools import partial
from pathlib import Path

from remake.app.app import App
from remake.app.autopilot import at_the_table
from remake.scenes.coach.puzzle import Verdict
from remake.toolbox.input import TICKS, Input
from tests.app.coach.coached import TODAY, to_the_end
from tests.benchmarks.records import frame
from tests.support import Person


def measure(app, name, begin, done):
    """Time a window's frames. The first includes the call to `begin`, as it would on a click."""
    app.desktop.show(app.scene)
    update, app.update = app.update, lambda input: (begin(), update(input))
    times = [frame(app)]
    del app.update
    while not done():
        times.append(frame(app))
    late, seconds = sum(t > 1 / TICKS for t in times), sum(max(t, 1 / TICKS) for t in times)
    print(f"{name}: {seconds:.1f} s, {late} of {len(times)} late, worst {1000 * max(times):.1f} ms")


def grade_after_play(folder, machine):
    """Play Today's Deal by mouse with no pause for thought, and time the wait for its grade."""
    app = App(folder, {"machine": machine})
    app.ayafuda.daily.play(TODAY)
    app.draw()
    gc.freeze()  # as the window and the page do
    times = [frame(app, input) for input in at_the_table(app, app.scene)]
    late = sum(t > 1 / TICKS for t in times)
    print(f"Today's Deal, {machine}: {late} of {len(times)} late, worst {1000 * max(times):.1f} ms")
    show = partial(app.ayafuda.daily.show, TODAY)
    measure(app, "Its result", show, lambda: not app.desktop.front.work)
    app.close()


def run(folder):
    person = Person(folder)
    person.app.ayafuda.daily.play(TODAY)
    to_the_end(person)
    person.app.ayafuda.new_match()
    to_the_end(person)
    person.app.close()
    app = App(folder, {"original": False}, seed=5)
    app.ayafuda.new_match()
    for _ in range(300):
        frame(app)

    def idle():
        return not app.desktop.front.work

    def answer():
        mistake = app.scene.puzzle.mistake
        others = [move for move in mistake.view.moves if move != mistake.best]
        app.scene.choose(next((m for m in others if m != mistake.played), others[0]), None)

    measure(
        app, "Today's Deal: expert's total and grade", lambda: app.ayafuda.daily.show(TODAY), idle
    )
    measure(app, "Statistics: grading one match", app.ayafuda.coach.statistics, idle)
    measure(app, "Drills: the first position", app.ayafuda.coach.drills, idle)
    measure(app, "A drill is set up", app.desktop.front.buttons[-1].action, lambda: True)
    measure(app, "Its verdict", answer, lambda: isinstance(app.desktop.dialog, Verdict))
    app.ayafuda.play_from(person.record, 0, len(person.record.events) - 4)
    app.update(Input(key="return"))
    for _ in range(30):
        frame(app)
    measure(app, "Take Back in a match's last round", app.ayafuda.take_back, lambda: True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as data:
        if sys.argv[1:]:
            grade_after_play(Path(data), sys.argv[1])
        else:
            run(Path(data))
