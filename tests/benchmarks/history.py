"""Measure a long history: `python -m tests.benchmarks.history [RECORDS]`, by default 5,000.

There are five records a day: a daily deal, and matches of two laps, with one record in ten a visit
to the Erzhang room. Each figure comes from a new process, and is CPU time after the imports.
"""

import gc
import json
import resource
import subprocess
import sys
import tempfile
import time
from datetime import date, datetime, timedelta
from pathlib import Path

from remake import erzhang
from remake.ai.regulars import HABITS, play_session
from remake.app.app import App
from remake.ayafuda import Start
from remake.storage import encode
from remake.storage.backup import back_up
from remake.storage.files import finish, write_atomically
from remake.storage.restore import restore
from remake.toolbox.input import TICKS, Input
from tests.storage.histories import LEVELS, events_of
from tests.support import ROOT, START


def write_history(folder, records):
    room = erzhang.Start(1, "erzhang", ("You",) * len(HABITS), coins=[h.coins for h in HABITS])
    visit = b"".join(map(encode, play_session(room, 30, 0)))
    matches = {
        laps: [b"".join(map(encode, events_of(seed, laps=laps))) for seed in range(12)]
        for laps in (1, 2)
    }
    for number in range(records):
        day = date.today() - timedelta((records - 1 - number) // 5)
        when = datetime(day.year, day.month, day.day, number % 5)
        facts = {"date": when.astimezone().isoformat(), "seed": number}
        if number % 10 == 9:
            start = erzhang.Start(1, "erzhang", room.players, coins=room.coins, **facts)
            text = visit
        else:
            facts |= {"laps": 2} if number % 5 else {"laps": 1, "daily": str(day)}
            start = Start(2, "ayafuda", START.players, levels=LEVELS, **facts)
            text = matches[start.laps][number % 12]
        path = folder / "records" / start.game / f"{when:%Y-%m-%d_%H%M%S}.jsonl"
        write_atomically(path, encode(start) + text, durable=False)


def title(folder):
    began = time.process_time()
    app = App(folder, {"lang": "en"})
    app.update(Input())
    app.draw()
    first = time.process_time() - began
    while not app.desktop.front.progress:
        app.think()
    return app, {"seconds": first, "with Go On and the streak": time.process_time() - began}


def statistics(folder):
    """Open Statistics, and run frames without waiting between them until all is counted."""
    app = App(folder, {"lang": "en"})
    app.draw()  # the program's first frame loads its pictures
    gc.freeze()  # as the window and the page do
    app.ayafuda.coach.statistics()
    counting, frames, latest = app.desktop.front.statistics, [], None
    while not counting.done:
        began = time.process_time()
        app.update(Input())
        app.draw()
        app.think()
        frames.append(time.process_time() - began)
        latest = latest or (len(counting.counted) >= 10 and sum(frames))
    return app, {
        "seconds": sum(frames),
        "latest ten": latest,
        "frames": len(frames),
        "late frames": sum(frame > 1 / TICKS for frame in frames),
        "worst frame": max(frames),
    }


def timed(steps):
    began = time.process_time()
    finish(steps)
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    return None, {"seconds": time.process_time() - began, "MB of memory": megabytes}


MEASURES = {
    "title": title,
    "statistics": statistics,
    "back up": lambda folder: timed(back_up(folder, folder.with_name("backup.zip"))),
    "restore": lambda folder: timed(
        restore(folder.with_name("new"), folder.with_name("backup.zip"))
    ),
}

if __name__ == "__main__":
    if sys.argv[1:2] and sys.argv[1] in MEASURES:
        figures = MEASURES[sys.argv[1]](Path(sys.argv[2]))[1]
        print(json.dumps({name: round(value, 3) for name, value in figures.items()}))
        sys.exit()
    with tempfile.TemporaryDirectory() as top:
        write_history(data := Path(top, "data"), int([*sys.argv, 5000][1]))
        runs = [("title", False), ("statistics", False), *((name, True) for name in MEASURES)]
        for measure, has_index in runs:
            if not has_index:
                (data / "index.json").unlink(missing_ok=True)
            print(f"{measure}{'' if has_index else ' with no index'}: ", end="", flush=True)
            command = [sys.executable, "-m", "tests.benchmarks.history", measure, data]
            subprocess.run(command, cwd=ROOT, check=True)
