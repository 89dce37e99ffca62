"""Runs the server's garbage collector only when its memory has grown.

At 4,000 connections, Python's own schedule would pause every table for a tenth of a second every
few seconds. Moves leave no reference cycles behind; only closed connections and tables do.
"""

import asyncio
import gc
import sys

GROWTH = 1.5
CHECK_EVERY = 2  # seconds


def collect_only_after_growth() -> None:
    gc.disable()
    gc.freeze()  # the loaded libraries are never scanned again
    _collect_if_grown(sys.getallocatedblocks())


def _collect_if_grown(blocks_after_last: int) -> None:
    if sys.getallocatedblocks() > GROWTH * blocks_after_last:
        gc.collect()
        blocks_after_last = sys.getallocatedblocks()
    asyncio.get_running_loop().call_later(CHECK_EVERY, _collect_if_grown, blocks_after_last)
