"""What the search gains where it overrules the evaluator: `… search MACHINE ROUNDS`.

The evaluator plays rounds against three `greedy`. At each of its decisions the search gets the
machine's real allowance. Where the two differ, both moves are played out from the true hands,
over the same shuffles of the pile, with the evaluator playing on.
"""

import math
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial

import numpy as np

from remake.ai import decide, player
from remake.ai.budget import Task
from remake.ai.codes import MOVE_CODE, tally
from remake.ai.evaluator import Evaluator
from remake.ai.practice import Practice, finish, skilled
from remake.ai.simulation import ratio
from remake.ayafuda import Round, Shuffler
from remake.scenes.machines import MACHINES

SHUFFLES = 1000


def gain(round, first, second, random):
    view = round.view(0)
    hands = np.tile([tally(hand) for hand in round.hands], (SHUFFLES, 1, 1))
    parts = round.pile, [*round.discards, round.field]
    piles = [random.permuted(np.tile(np.array(p, np.int8), (SHUFFLES, 1)), axis=1) for p in parts]
    table = Practice.at(view, hands, np.hstack(piles)).select(np.tile(np.arange(SHUFFLES), 2))
    table.step(np.arange(len(table)), np.repeat([MOVE_CODE[first], MOVE_CODE[second]], SHUFFLES))
    before, after = finish(table, 0, skilled(Evaluator.load()), Practice.greedy).reshape(2, -1)
    return float((after - before).mean())


def one_round(allowance, number):
    shuffler, random = Shuffler("search benchmark"), np.random.default_rng(number)
    round, gains, decisions = Round(shuffler.deal(number, number % 4)), [], 0
    while round.winner is None:
        view = round.view(round.turn)
        move = decide(player("greedy" if view.seat else "expert", playouts=0), view)
        if view.seat == 0 and len(view.moves) > 1:
            decisions += 1
            thought = Task(player("expert", (number, decisions)).think(view), allowance)
            thought.work(math.inf)
            if thought.latest != move:
                gains.append(gain(round, move, thought.latest, random))
        round.push(shuffler.event(round, number, move))
    return decisions, len(gains), sum(gains)


if __name__ == "__main__":
    machine, rounds = sys.argv[1], int(sys.argv[2])
    with ProcessPoolExecutor() as pool:
        play = partial(one_round, MACHINES[machine].allowance)
        decisions, overruled, gains = zip(*pool.map(play, range(rounds)), strict=True)
    print(f"{machine}: {rounds} rounds, {sum(decisions)} decisions, {sum(overruled)} overruled")
    print("{:+.2f} ± {:.2f} points an overruling".format(*ratio(gains, overruled)))
    print("{:+.2f} ± {:.2f} points a round".format(*ratio(gains, [1] * rounds)))
