"""What the search gains where it overrules the evaluator: `… search MACHINE ROUNDS`.

The evaluator plays rounds against three `greedy`. At each of its decisions the search gets the
machine's real allowance. Where the two differ, both moves are played to the end, with the
evaluator playing on: from the true hands over shuffles of the pile, and from fresh guesses at the
hands. The first assumes nothing but is noisy; the second is sharp but trusts our way of guessing.
"""

import math
import sys
from collections import deque
from concurrent.futures import ProcessPoolExecutor
from functools import partial

import numpy as np

from remake.ai import decide, player
from remake.ai.budget import Task
from remake.ai.expert.encoding import MOVE_NUMBER, tally
from remake.ai.expert.evaluator import Evaluator
from remake.ai.expert.hidden_hands import guess_hands
from remake.ai.simulation import ratio
from remake.ai.training.self_play import SelfPlay, finish, skilled
from remake.ayafuda import Round, Shuffler
from remake.scenes.machines import MACHINES

DEALS = 300  # of each kind


def gains(round, moves, random):
    view = round.view(0)

    def guessing():
        yield (yield from guess_hands(view, DEALS, random))

    def shuffles(cards):
        return random.permuted(np.tile(np.array(cards, np.int8), (DEALS, 1)), axis=1)

    guessed = deque(guessing(), maxlen=1)[0]
    true_hands = np.tile([tally(hand) for hand in round.hands], (DEALS, 1, 1))
    true_piles = np.hstack([shuffles(round.pile), shuffles([*round.discards, round.field])])
    piles = np.vstack([true_piles[:, : guessed.pile.shape[1]], guessed.pile])
    table = SelfPlay.at(view, np.vstack([true_hands, guessed.hands]), piles)
    table = table.select(np.tile(np.arange(2 * DEALS), 2))
    table.step(np.arange(len(table)), np.repeat([MOVE_NUMBER[move] for move in moves], 2 * DEALS))
    before, after = finish(table, 0, skilled(Evaluator.load()), SelfPlay.greedy).reshape(2, 2, -1)
    return (after - before).mean(1)


def one_round(allowance, number):
    shuffler, random = Shuffler("search benchmark"), np.random.default_rng(number)
    round, decisions, overruled, gained = (
        Round(shuffler.deal(number, number % 4)),
        0,
        0,
        np.zeros(2),
    )
    while round.winner is None:
        view = round.view(round.turn)
        move = decide(player("greedy" if view.seat else "expert", playouts=0), view)
        if view.seat == 0 and len(view.moves) > 1:
            decisions += 1
            thought = Task(player("expert", (number, decisions)).think(view), allowance)
            thought.work(math.inf)
            if thought.latest != move:
                overruled += 1
                gained += gains(round, (move, thought.latest), random)
        round.push(shuffler.event(round, number, move))
    return decisions, overruled, *gained


if __name__ == "__main__":
    machine, rounds = sys.argv[1], int(sys.argv[2])
    with ProcessPoolExecutor() as pool:
        play = partial(one_round, MACHINES[machine].allowance)
        decisions, overruled, *gained = zip(*pool.map(play, range(rounds)), strict=True)
    print(f"{machine}: {rounds} rounds, {sum(decisions)} decisions, {sum(overruled)} overruled")
    for hands, points in zip(("true", "guessed"), gained, strict=True):
        each = "{:+.2f} ± {:.2f} points an overruling".format(*ratio(points, overruled))
        print(
            f"{hands} hands: {each},",
            "{:+.2f} ± {:.2f} a round".format(*ratio(points, [1] * rounds)),
        )
