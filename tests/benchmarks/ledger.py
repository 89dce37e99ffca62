"""Measures how `run.py serve` starts with 0, 1,000 and 10,000 closed tables, on Linux only.

Each table has four people of its own and the record of a whole match.
"""

import re
import sqlite3
import tempfile
import time
from contextlib import closing
from pathlib import Path
from statistics import median

from remake import RESOURCES
from remake.net.server.ledger import FILE, Ledger
from tests.benchmarks.server import usage
from tests.net.support import Server

RUNS = 5


def add_closed_tables(path, numbers):
    codes = [f"{number:06}" for number in numbers]
    lines = (RESOURCES / "demo.jsonl").read_text("utf-8").splitlines()
    with closing(Ledger(path)) as ledger, ledger.transaction():
        ledger.upgrade()
        readers = [
            (code, ledger.add_person(f"{code} {seat}", "A").person, seat)
            for code in codes
            for seat in range(4)
        ]
        for code in codes:
            ledger.store_state(code, None)
    with closing(sqlite3.connect(path)) as db, db:
        db.executemany("INSERT INTO readers VALUES (?, ?, 1, ?)", readers)
        rows = ((code, *numbered) for code in codes for numbered in enumerate(lines))
        db.executemany("INSERT INTO lines VALUES (?, 1, ?, 1, ?)", rows)


def start(folder):
    """Return the seconds until a server listens, its CPU seconds, its memory and what it read."""
    began = time.monotonic()
    server = Server(folder)
    seconds, (cpu, resident) = time.monotonic() - began, usage(server.process.pid)
    read = re.search(r"rchar: (\d+)", Path(f"/proc/{server.process.pid}/io").read_text())
    server.kill()
    return seconds, cpu, resident / 1000, int(read[1]) / 1e6


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "server", FILE)
        path.parent.mkdir()
        for numbers in range(0), range(1000), range(1000, 10_000):
            add_closed_tables(path, numbers)
            runs = [start(folder) for _ in range(RUNS)]
            seconds, cpu, resident, read = map(median, zip(*runs, strict=True))
            print(
                f"{numbers.stop} closed tables, {path.stat().st_size / 1e6:.0f} MB: listens after"
                f" {seconds:.2f} s, with {cpu:.2f} s of CPU, {resident:.1f} MB of memory"
                f" and {read:.1f} MB read",
                flush=True,
            )
