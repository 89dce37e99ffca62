import gc
import sys
from threading import Thread

from remake.toolbox.canvas import Canvas


def test_a_canvas_can_be_collected_on_another_thread(monkeypatch):
    errors = []
    monkeypatch.setattr(sys, "unraisablehook", errors.append)
    gc.collect()
    cycle = [Canvas(8, 8)]
    cycle.append(cycle)
    collector = Thread(target=gc.collect)
    del cycle
    collector.start()
    collector.join()
    assert errors == []
