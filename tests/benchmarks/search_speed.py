"""Times the expert's search, to check the numbers of play-outs that stand for 30 and 300 ms."""

import time
from collections import deque

import numpy as np

from remake.ai import decide, player
from remake.ai.expert.evaluator import Evaluator
from remake.ai.expert.look_ahead import LookAhead
from remake.ayafuda import Round, Shuffler
from tests.benchmarks.search import LONG, SHORT


def views(rounds):
    shuffler, greedy = Shuffler("search speed"), player("greedy")
    for number in range(1, rounds + 1):
        round = Round(shuffler.deal(number))
        while round.winner is None:
            view = round.view(round.turn)
            if len(view.moves) > 1:
                yield view
            round.push(shuffler.event(round, number, decide(greedy, view)))


if __name__ == "__main__":
    for limit in SHORT, LONG:
        milliseconds = []
        for view in views(4):
            began = time.process_time()
            search = LookAhead(view, Evaluator.load(), np.random.default_rng(0))
            deque(search.run(limit), maxlen=0)
            if search.playouts == limit:  # the others stopped early
                milliseconds.append(1000 * (time.process_time() - began))
        median, slow = np.percentile(milliseconds, [50, 90])
        print(f"{limit} play-outs: {median:.0f} ms at the median, and {slow:.0f} at the 90th")
