"""Runs long work in the time that is left after each frame is drawn, so that no frame is late."""

import math
import time
from collections import deque
from collections.abc import Callable, Iterator
from typing import Any, Generic, NamedTuple, TypeVar

T = TypeVar("T")
FRAMES_KEPT = 200


class Task(Generic[T]):
    """A generator that is run a slice at a time, for at most `allowance` seconds in all.

    A slice is the work between two yields, and `latest` is the value that was last yielded.
    """

    def __init__(self, slices: Iterator[T], allowance: float = math.inf) -> None:
        self.latest: T | None = None
        self.done = False
        self.spent = 0.0
        self.slices = 0  # how many have been run
        self._work = slices
        self._allowance = allowance
        self._slice_seconds = 0.0

    def work(self, deadline: float, clock: Callable[[], float] = time.perf_counter) -> None:
        """Run slices of the work, and stop before one that would probably end after `deadline`.

        One slice is always run, so that even a machine with no time to spare gets an answer.
        """
        now = clock()
        while not self.done:
            try:
                self.latest = next(self._work)
                self.slices += 1
            except StopIteration:
                self.done = True
            before, now = now, clock()
            self.spent += now - before
            self._slice_seconds = max(now - before, 0.8 * self._slice_seconds)
            if self.spent + self._slice_seconds > self._allowance:
                self.done = True
            if now + self._slice_seconds > deadline:
                return


class Effort(NamedTuple):
    """How much a computer player thought in one turn."""

    seconds: float = 0
    slices: int = 0
    playouts: int = 0


class FrameTime(NamedTuple):
    """The seconds that one frame took."""

    drawing: float  # including the update before it
    thinking: float


class FrameBudget:
    """Gives tasks what is left of each frame, counting from the frame's first update."""

    def __init__(self, clock: Callable[[], float] = time.perf_counter) -> None:
        self._clock = clock
        self._began: float | None = None
        self.frames = deque([FrameTime(0, 0)], FRAMES_KEPT)  # the latest comes last

    @property
    def thought(self) -> float:
        """The seconds that were given to tasks in the last frame."""
        return self.frames[-1].thinking

    def begin(self) -> None:
        """Start timing a frame. A late frame has several updates, and only the first counts."""
        if self._began is None:
            self._began = self._clock()

    def spend(self, tasks: list[Task[Any]], frame_seconds: float) -> None:
        """Run the first unfinished task for the rest of the frame. Call this after drawing."""
        now = self._clock()
        began = now if self._began is None else self._began
        self._began = None
        if task := next((task for task in tasks if not task.done), None):
            task.work(began + frame_seconds, self._clock)
        self.frames.append(FrameTime(now - began, self._clock() - now))
