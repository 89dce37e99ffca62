"""Measure the CPU time to draw and update a room of 50 people with 2,000 chips staked."""

import gc
import tempfile
import time
from statistics import median, quantiles

from remake.erzhang import Area
from remake.erzhang.commands import PlaceBet, TakeBackBet
from remake.scenes.erzhang import timing
from remake.toolbox.input import TICKS, Input
from remake.toolbox.strings import LANGUAGES
from tests.scenes.erzhang.full_room import BANKER, YOU, FullRoom
from tests.support import Person

CHIPS, ROUNDS = 2000, 3
STAGES = {"deal and calls": timing.VERDICT, "settlement": timing.PAY_AT, "payment": timing.PAID}


def time_frame(person):
    """Return the milliseconds of CPU that one forced redraw of the whole screen takes."""
    person.app.update(Input())
    person.desktop.stale = True
    began = time.process_time()
    person.app.draw()
    return 1000 * (time.process_time() - began)


def time_update(full, player, command):
    """Return the milliseconds that the table takes to apply the update after a command."""
    full.referee.send(player, command)
    full.table.seat.deliver(full.referee.update(YOU))
    began = time.process_time()
    full.table.tick()
    return 1000 * (time.process_time() - began)


def measure(language, seed, times):
    with tempfile.TemporaryDirectory() as folder:
        person = Person(folder, lang=language)
        full = FullRoom(person, seed)
        full.bet(CHIPS)
        gc.collect()  # free the earlier rooms now, and not during a measurement
        time_frame(person)
        for tick in range(2 * TICKS):
            full.referee.send(BANKER + 1 + tick % 40, PlaceBet(list(Area)[tick % 6], 500))
            times["betting"].append(time_frame(person))
        for player in range(BANKER + 1, BANKER + 41):
            times["a bet placed"].append(time_update(full, player, PlaceBet(Area.DI, 500)))
            times["a bet undone"].append(time_update(full, player, TakeBackBet()))
        full.show(0)
        for stage, ends in STAGES.items():
            while full.table.picture.seconds < ends:
                times[stage].append(time_frame(person))


if __name__ == "__main__":
    times = {stage: [] for stage in ("betting", *STAGES, "a bet placed", "a bet undone")}
    for language in LANGUAGES:
        for seed in range(ROUNDS):
            measure(language, seed, times)
    for stage, each in times.items():
        figures = median(each), quantiles(each, n=100)[98], max(each)
        print(
            "{:15} median {:.1f}  p99 {:.1f}  worst {:.1f} ms".format(stage, *figures),
            f"({len(each)} times)",
        )
