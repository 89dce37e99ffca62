"""Milliseconds of CPU to draw a room of 50 people with 2,000 chips down, at each kind of moment."""

import gc
import tempfile
import time
from statistics import median, quantiles

from remake.erzhang import Area
from remake.referee.erzhang.commands import PlaceBet, TakeBackBet
from remake.scenes.erzhang import picture as when
from remake.toolbox.input import TICKS, Input
from remake.toolbox.words import LANGUAGES
from tests.scenes.erzhang.full_room import BANKER, YOU, FullRoom
from tests.support import Person

CHIPS, ROUNDS = 2000, 3
STAGES = {"deal and calls": when.VERDICT, "settlement": when.PAY_AT, "payment": when.PAID}


def frame(person):
    """The whole screen is drawn, whether or not it has changed."""
    person.app.update(Input())
    person.desktop.stale = True
    began = time.process_time()
    person.app.draw()
    return 1000 * (time.process_time() - began)


def hearing(full, player, command):
    """What the table does with the update that follows a command, without the referee's share."""
    full.referee.send(player, command)
    full.table.seat.tell(full.referee.update(YOU))
    began = time.process_time()
    full.table.tick()
    return 1000 * (time.process_time() - began)


def measure(language, seed, times):
    with tempfile.TemporaryDirectory() as folder:
        person = Person(folder, lang=language)
        full = FullRoom(person, seed)
        full.bet(CHIPS)
        gc.collect()  # the rooms before this one
        frame(person)
        for tick in range(2 * TICKS):
            full.referee.send(BANKER + 1 + tick % 40, PlaceBet(list(Area)[tick % 6], 500))
            times["betting"].append(frame(person))
        for player in range(BANKER + 1, BANKER + 41):
            times["a bet, heard"].append(hearing(full, player, PlaceBet(Area.DI, 500)))
            times["one taken back"].append(hearing(full, player, TakeBackBet()))
        full.show(0)
        for stage, ends in STAGES.items():
            while full.table.picture.seconds < ends:
                times[stage].append(frame(person))


if __name__ == "__main__":
    times = {stage: [] for stage in ("betting", *STAGES, "a bet, heard", "one taken back")}
    for language in LANGUAGES:
        for seed in range(ROUNDS):
            measure(language, seed, times)
    for stage, each in times.items():
        figures = median(each), quantiles(each, n=100)[98], max(each)
        print(
            "{:15} median {:.1f}  p99 {:.1f}  worst {:.1f} ms".format(stage, *figures),
            f"({len(each)} times)",
        )
