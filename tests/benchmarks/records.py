"""Measure the viewer's jumps, the review, and reading long records."""

import tempfile
import time
import tracemalloc
from pathlib import Path
from random import Random

from remake.ai.regulars import HABITS, play_session
from remake.app.app import App
from remake.erzhang import Start
from remake.storage import read_record
from remake.toolbox.input import TICKS, Input
from tests.support import GOLDEN, write

MATCH = GOLDEN / "match-random.jsonl"


def frame(app, input=Input()):  # noqa: B008
    began = time.perf_counter()
    app.update(input)
    app.draw()
    app.think()
    return time.perf_counter() - began


def seconds_until(app, condition):
    """Time some work at 60 frames a second, or at fewer if frames are late."""
    seconds = 0
    while not condition():
        seconds += max(frame(app), 1 / TICKS)
    return seconds


def jumps(app):
    viewer, times = app.games.replay(read_record(MATCH)), []
    frame(app)
    for position in Random(0).sample(range(viewer.replay.timeline.end), viewer.replay.timeline.end):
        began = time.perf_counter()
        viewer.replay.jump(position)
        app.desktop.stale = True
        frame(app)
        times.append(time.perf_counter() - began)
    mean, worst = 1000 * sum(times) / len(times), 1000 * max(times)
    print(f"jump, drawn: mean {mean:.1f} ms, worst {worst:.1f} ms")


def review(app):
    app.ayafuda.coach.review(read_record(MATCH), 0)
    review = app.desktop.windows[-1].review
    first = seconds_until(app, lambda: review.ratings)
    rest = seconds_until(app, lambda: review.progress == 1)
    print(
        f"review of {len(review.ratings)} decisions: first {first:.2f} s, all {first + rest:.1f} s"
    )


def reading(folder):
    start = Start(1, "erzhang", ("",) * len(HABITS), coins=tuple(h.coins for h in HABITS))
    for rounds in 1000, 10_000:
        path = write(folder / "long.jsonl", *play_session(start, rounds, 0), start=start)
        began = time.perf_counter()
        read_record(path)
        seconds = time.perf_counter() - began
        tracemalloc.start()
        read_record(path)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        print(f"reading {path.stat().st_size / 1e6:.1f} MB: {seconds:.2f} s, {peak / 1e6:.1f} MB")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as data:
        for measure in jumps, review:
            measure(App(Path(data), {}))
        reading(Path(data))
