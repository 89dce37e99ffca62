"""When the server collects its garbage.

Left to itself, Python would hold every table up for a tenth of a second, every few seconds, at
4,000 connections. A move leaves no cycles behind; it is closed connections and tables that do.
"""

import asyncio
import gc
import sys

GROWTH = 1.5
LOOK_EVERY = 2  # seconds


def collect_only_after_growth() -> None:
    gc.disable()
    gc.freeze()  # the libraries
    _look(sys.getallocatedblocks())


def _look(after_last: int) -> None:
    if sys.getallocatedblocks() > GROWTH * after_last:
        gc.collect()
        after_last = sys.getallocatedblocks()
    asyncio.get_running_loop().call_later(LOOK_EVERY, _look, after_last)
