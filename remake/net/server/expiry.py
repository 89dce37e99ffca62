"""Removes tables that closed long ago, with their records, for `--keep-days`."""

import asyncio
import sqlite3
import time

from remake.net.server.ledger import Ledger
from remake.net.server.logs import log

DAY = 86_400  # seconds
CHECK_EVERY = 3600  # seconds
PAUSE = 0.01  # seconds between removals, so that a long backlog delays no table


def keep_removing_old_tables(ledger: Ledger, days: float) -> None:
    wait = min(CHECK_EVERY, days * DAY)
    try:
        if code := ledger.closed_before(time.time() - days * DAY):
            with ledger.transaction():
                ledger.remove_table(code)
            log.info("table %s removed: it closed more than %g days ago", code, days)
            wait = 0
    except sqlite3.Error as error:
        log.error("cannot remove an old table (%s): it will be tried again", error)
    asyncio.get_running_loop().call_later(wait + PAUSE, keep_removing_old_tables, ledger, days)
