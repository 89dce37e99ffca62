"""Measures how long a person waits for three ordinary computer moves, and the thought in them.

Usage: python -m tests.benchmarks.pace FRAMES [SPEED…]

An ordinary move plays a number or draws one card, and leaves more than one card in the hand. The
wait runs from when the person's card has landed until they can move again. It is counted in frames,
and thinking in processor time, so that other work on the machine changes neither.
"""

import sys
import tempfile
import time
from contextlib import closing
from itertools import islice
from pathlib import Path
from statistics import mean, median, stdev

from remake.app.app import App
from remake.app.autopilot import at_the_table
from remake.toolbox.input import TICKS


def is_ordinary(move, view):
    plain = move.card.is_number if move.card else move.taken == 1
    return plain and view.hand_sizes[move.seat] > 1


def waits(app, frames):
    """Play, and yield the seconds of each ordinary wait and the seconds of thought in that lap."""
    table, began, thought = app.scene, None, 0
    for frame, input in enumerate(islice(at_the_table(app, table), frames)):
        app.update(input)
        app.draw()
        app.think()
        view = table.view
        thought += app.budget.thought
        if table.controls.to_move:
            if began and began[1] == view.round:
                moves = view.last_moves[began[2] - view.moves_made :]
                seats = {move.seat for move in moves}
                if seats == {1, 2, 3} and all(is_ordinary(move, view) for move in moves):
                    yield (frame - began[0]) / TICKS, thought
            began, thought = None, 0
        elif not began and table.animation.at_rest and view.turn not in (None, view.you):
            began = frame, view.round, view.moves_made


if __name__ == "__main__":
    for speed in sys.argv[2:] or ("normal", "fast"):
        found = []
        for seed in range(3):
            with tempfile.TemporaryDirectory() as folder:
                flags = {"original": False, "speed": speed, "opponents": "expert"}
                with closing(App(Path(folder), flags, seed, time.process_time)) as app:
                    app.ayafuda.coach.ahead.tasks = list  # count only the opponents' thinking
                    app.ayafuda.new_match()
                    found += waits(app, int(sys.argv[1]) // 3)
        seconds, thought = zip(*found, strict=True)
        margin = 1.96 * stdev(thought) / len(thought) ** 0.5
        print(
            f"{speed}: {len(found)} waits, median {median(seconds):.2f} s,",
            f"longest {max(seconds):.2f} s; thought {mean(thought):.2f} ± {margin:.2f} s a wait",
        )
