"""The `bench` command times the frames of real play, through the app's own update and draw."""

import tempfile
import time
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path

import numpy as np

from remake.app.app import App
from remake.app.autopilot import at_the_table, in_the_room
from remake.scenes.ayafuda.scene import MatchScene
from remake.scenes.erzhang.scene import RoomScene
from remake.scenes.machines import MACHINES
from remake.toolbox.input import TICKS, Input

FRAME = 1 / TICKS
MATCH_FRAMES = {"modern": 3600, "iici": 7200}  # each with Original Behaviour on and off
ROOM_FRAMES = 2400


class _FrameTimer:
    """Runs frames one after another, and times each frame and each computer player's move."""

    def __init__(self, draw: Callable[[App], None]) -> None:
        self._draw = draw
        self.frames: list[float] = []
        self.updates: list[float] = []
        self.drawings: list[float] = []  # of the frames in which anything was drawn
        self.thinking_times: list[float] = []
        self.moves: list[float] = []

    def run(self, app: App, inputs: Iterator[Input]) -> None:
        self._draw(app)  # the first frame loads fonts and art; start-up is measured apart
        waited, waiting_for = 0.0, None
        for input in inputs:
            began = time.perf_counter()
            app.update(input)
            self.updates.append(time.perf_counter() - began)
            stale = app.desktop.stale
            self._draw(app)
            self.frames.append(time.perf_counter() - began)
            self.thinking_times.append(app.budget.thought)
            if stale:
                self.drawings.append(self.frames[-1] - self.updates[-1] - self.thinking_times[-1])
            # A move's time runs from when a computer player's turn is shown until it moves.
            match = app.ayafuda.match
            view = match.scene.view if match and match.scene.animation.at_rest else None
            thinking = view if view and view.turn not in (None, view.you) else None
            if waiting_for and thinking is not waiting_for:
                self.moves.append(waited)
                waited = 0
            if waiting_for := thinking:
                waited += max(self.frames[-1], FRAME)  # a real frame never ends early
        app.close()

    def figures(self) -> dict[str, float]:
        return {
            "frames": len(self.frames),
            "late_frames": sum(seconds > FRAME for seconds in self.frames),
            "frame_ms_p50": _milliseconds(self.frames, 50),
            "frame_ms_p99": _milliseconds(self.frames, 99),
            "frame_ms_max": _milliseconds(self.frames, 100),
            "update_ms_p99": _milliseconds(self.updates, 99),
            "draw_ms_p50": _milliseconds(self.drawings, 50),
            "draw_ms_p99": _milliseconds(self.drawings, 99),
            "think_ms_p99": _milliseconds(self.thinking_times, 99),
            "moves": len(self.moves),
            "move_seconds_max": round(max(self.moves), 2),
        }


def _milliseconds(seconds: list[float], percentile: int) -> float:
    return round(float(np.percentile(seconds, percentile)) * 1000, 2)


def bench(draw: Callable[[App], None]) -> dict[str, dict[str, float]]:
    results = {}
    for machine in MACHINES:
        timer = _FrameTimer(draw)
        with tempfile.TemporaryDirectory() as folder:
            for seed, original in enumerate((True, False)):
                app = App(Path(folder), {"machine": machine, "original": original}, seed)
                app.ayafuda.new_match()
                assert isinstance(app.scene, MatchScene)
                timer.run(app, islice(at_the_table(app, app.scene), MATCH_FRAMES[machine]))
            app = App(Path(folder), {"machine": machine}, seed=0)
            app.games.erzhang.enter()
            assert isinstance(app.scene, RoomScene)
            timer.run(app, islice(in_the_room(app.scene), ROOM_FRAMES))
        results[machine] = timer.figures()
    return results
