"""Measures the points that the search gains where it overrules the evaluator.

Usage: python -m tests.benchmarks.search MILLISECONDS ROUNDS

The evaluator plays rounds against three `greedy`. At each of its decisions the search gets that
much CPU time. Where the two differ, both moves are played to the end on the same cards, with the
evaluator playing on: from the hands as they were dealt, and from their twins. Both have the same
mean, but the first has the luck of one deal in it.
"""

import math
import sys
import time

import numpy as np

from remake.ai import decide, player
from remake.ai.budget import Task
from remake.ai.expert.encoding import KINDS, MOVE_NUMBER, tally
from remake.ai.expert.evaluator import Evaluator
from remake.ai.simulation import Ratio
from remake.ai.training.self_play import SelfPlay, Style
from remake.ayafuda import Round, Shuffler
from tests.benchmarks.twin_deals import Twins

AS_DEALT, TWINS = 100, 500  # play-outs of each move
REPORT = 50  # rounds


def gains(twins, moves, random):
    round, count = twins.round, AS_DEALT + TWINS
    as_dealt = np.tile([*twins.cards, *round.pile], (AS_DEALT, 1))
    cards = np.vstack([as_dealt, twins.sample(TWINS, random)])
    hands = [np.tile(tally(round.hands[0]), (count, 1))]
    hands += [np.eye(KINDS, dtype=int)[cards[:, twins.held[seat]]].sum(1) for seat in (1, 2, 3)]
    piles = cards[:, len(twins.cards) :], np.tile([*round.discards, round.field], (count, 1))
    pile = np.hstack([random.permuted(part, axis=1) for part in piles])
    table = SelfPlay.at(round.view(0), np.stack(hands, 1).astype(np.int8), pile.astype(np.int8))
    table.styles[:, 0] = Style.EXPERT
    table = table.select(np.tile(np.arange(count), 2))
    table.step(np.arange(len(table)), np.repeat([MOVE_NUMBER[move] for move in moves], count))
    table.finish(Evaluator.load(), random)
    before, after = table.points(0).reshape(2, count)
    return [float(part.mean()) for part in np.split(after - before, [AS_DEALT])]


def one_round(allowance, number):
    shuffler, random = Shuffler("search benchmark"), np.random.default_rng(number)
    round, events = Round(deal := shuffler.deal(number, number % 4)), []
    decisions, overruled, gained = 0, 0, np.zeros(2)
    while round.winner is None:
        view = round.view(round.turn)
        move = decide(player("greedy" if view.seat else "expert", playouts=0), view)
        if view.seat == 0 and len(view.moves) > 1:
            decisions += 1
            thought = Task(player("expert", (number, decisions)).think(view), allowance)
            thought.work(math.inf, time.process_time)
            if thought.latest != move:
                overruled += 1
                gained += gains(Twins(deal, events), (move, thought.latest), random)
        events.append(shuffler.event(round, number, move))
        round.push(events[-1])
    return decisions, overruled, gained


if __name__ == "__main__":
    milliseconds, rounds = map(int, sys.argv[1:])
    decisions, figures = 0, {"as dealt": (Ratio(), Ratio()), "twins": (Ratio(), Ratio())}
    for number in range(1, rounds + 1):
        decided, overruled, gained = one_round(milliseconds / 1000, number)
        decisions += decided
        for points, (each, by_round) in zip(gained, figures.values(), strict=True):
            each.add(points, overruled)
            by_round.add(points, 1)
        if (number % REPORT == 0 or number == rounds) and each.count and number > 1:
            print(f"{number} rounds, {decisions} decisions, {each.count} overruled")
            for hands, (each, by_round) in figures.items():
                shape = "  {}: {:+.1f} ± {:.1f} points an overruling, {:+.2f} ± {:.2f} a round"
                print(shape.format(hands, *each.figure, *by_round.figure), flush=True)
