from itertools import count

import pytest

from remake.ai import player
from remake.ai.budget import FrameBudget, Task
from tests.support import position

MS = 0.001


class Clock:
    now = 0.0

    def __call__(self):
        return self.now

    def work(self, seconds_a_slice):
        for done in count(1):
            self.now += seconds_a_slice
            yield done


def frame(clock, budget, task, updates, update_seconds):
    began = clock.now
    for _ in range(updates):
        budget.begin()
        clock.now += update_seconds
    budget.spend([task], 8 * MS)
    return clock.now - began


@pytest.mark.parametrize("updates", [1, 2, 6])
def test_a_late_frame_with_several_updates_has_one_budget(updates):
    clock = Clock()
    budget, task = FrameBudget(clock), Task(clock.work(0.3 * MS))
    for _ in range(5):
        assert 7.6 * MS < frame(clock, budget, task, updates, MS) < 8.001 * MS


def test_a_frame_with_no_time_left_still_runs_one_slice():
    clock = Clock()
    task = Task(clock.work(MS))
    frame(clock, FrameBudget(clock), task, 1, 30 * MS)
    assert task.latest == 1


@pytest.mark.parametrize(("slice_ms", "slices"), [(0.7, 42), (3.5, 8)])
def test_a_slow_host_thinks_less_not_longer(slice_ms, slices):
    clock = Clock()
    budget, task = FrameBudget(clock), Task(clock.work(slice_ms * MS), allowance=30 * MS)
    for _ in range(50):
        frame(clock, budget, task, 1, MS)
    assert (task.done, task.latest) == (True, slices)


def test_the_answer_does_not_depend_on_the_slicing():
    def answers(slices_a_frame):
        moves, view = [], position("R1 R2 R3 G7 WC B2").view(0)
        thought = player("expert", 7, playouts=2500).think(view)
        task, clock = Task(moves.append(move) for move in thought), count().__next__
        while not task.done:
            task.work(clock() + slices_a_frame, clock)
        return moves

    assert len(answers(1)) > 50
    assert answers(1) == answers(7) == answers(10**6)
