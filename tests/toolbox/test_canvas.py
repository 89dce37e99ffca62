import gc
import sys
from threading import Thread

from remake.toolbox.canvas import Canvas


def test_a_canvas_can_be_collected_on_another_thread(monkeypatch):
    complaints = []
    monkeypatch.setattr(sys, "unraisablehook", complaints.append)
    gc.collect()
    circle = [Canvas(8, 8)]
    circle.append(circle)
    collector = Thread(target=gc.collect)
    del circle
    collector.start()
    collector.join()
    assert complaints == []
