"""Measures what thinking buys the expert, in points a round and in first places.

    python -m tests.benchmarks.search time|match OPPONENTS FIRST_MATCH MATCHES >> FILE
    python -m tests.benchmarks.search_report FILE…

`time` compares 30 and 300 ms of search with none, and `match` compares playing for the match with
playing for points. Each prints a line for each match, so runs may be stopped and files joined. The
opponents are three of one level, where `expert` means the evaluator with no search.

Wherever thinking changes the expert's move, both moves are played to the end on the same cards,
with the evaluator playing on. The sum of those differences is the gain, without the luck of all
the other moves. They are played from the hands as dealt, and from twin deals, which have the same
mean but far less luck.
"""

import json
import sys
import time
from collections import deque
from itertools import product

import numpy as np

from remake.ai import player
from remake.ai.expert.encoding import MOVE_NUMBER
from remake.ai.expert.endgame import ENDGAME_PLAYOUTS, MatchScore
from remake.ai.expert.rating_engine import RatingEngine
from remake.ai.players import decide
from remake.ai.training.self_play import SelfPlay
from remake.ayafuda import Match, Shuffler
from tests.benchmarks.twin_deals import TwinnedRound, batch_moves, leanings

SHORT, LONG = 768, 3072  # the play-outs that fit in 30 and in 300 ms
AS_DEALT, TWINS = 16, 96  # deals for each changed move
PILES = {"greedy": 6, "casual": 3, "expert": 3}  # for each twin, by opponent
RESTS = 500  # samples of the rest of a match, from which the chance of first place is read


def by_time(view, match, seed):
    """Return the expert's move after 0, 30 and 300 ms of search for points."""
    return [decide(player("expert", seed, limit), view) for limit in (0, SHORT, LONG)]


def for_the_match(view, match, seed):
    """Return the expert's move after a short search, without and with the match's score."""
    if not MatchScore.of(match).is_late:
        return [decide(player("expert", seed, 0), view)] * 2
    for_points = decide(player("expert", seed, SHORT), view)
    return [for_points, decide(player("expert", seed, SHORT + ENDGAME_PLAYOUTS), view, match)]


COMPARISONS = {"time": by_time, "match": for_the_match}


def rests_of_matches(level, random):
    """Return samples of what the rest of a match pays each seat, by the dealer and deals left."""
    table = SelfPlay.deal(6000, random)
    play_on(level, table, len(table), random)
    points = np.column_stack([table.points(seat) for seat in range(4)])
    rests = {(dealer, 0): np.zeros((RESTS, 4), np.float32) for dealer in range(4)}
    for deals_left, dealer in product(range(1, 9), range(4)):
        own = table.dealer == dealer  # these rounds are put in a row, and cut where the deal passes
        deals = np.diff(points[own].cumsum(0)[table.winner[own] != dealer], axis=0)
        later = rests[(dealer + 1) % 4, deals_left - 1]
        rests[dealer, deals_left] = random.choice(deals, RESTS) + later
    return rests


def changed_moves(choices, level, seed, random):
    """Play a match with the last of the `choices`, and return its rounds and where they differed.

    Each change has the match's score, a table with each distinct move made, and which is whose.
    """
    match, shuffler, changes = Match(), Shuffler(seed), []
    while due := shuffler.due(match):
        match.push(due)
        twinned = TwinnedRound(due, level, random) if match.in_play else None
        while round := match.in_play:
            if round.turn:
                move = twinned.opponents_move()
            else:
                moves = choices(round.view(0), match, random.integers(2**62))
                move = moves[-1]
                distinct, which = np.unique([MOVE_NUMBER[m] for m in moves], return_inverse=True)
                if len(distinct) > 1:
                    twins = twinned.twins(TWINS).repeat(PILES[level], 0)
                    table = twinned.table(np.vstack([twinned.as_dealt(AS_DEALT), twins]))
                    changes.append((MatchScore.of(match), table.after_each(distinct), which))
            match.push(event := shuffler.event(round, match.rounds, move))
            twinned.push(event)
    return match.rounds, changes


def play_on(level, table, deals, random):
    """Finish the rounds with the evaluator in seat 0. Rounds `deals` apart share their luck."""

    def choose(rounds):
        own, moves = table.turn[rounds] == 0, np.zeros(len(rounds), np.intp)
        for who, each in (own, "expert"), (~own, level):
            leaning = leanings(each, deals, random)
            moves[who] = batch_moves(each, table, rounds[who], leaning, rounds[who] % deals)
        return moves

    deque(table.play_out(choose), maxlen=0)


def chance_of_first(table, score, rests):
    """Return seat 0's chance of first place after each round, if the evaluator plays on."""
    totals = np.array([table.points(seat) + score.totals[seat] for seat in range(4)], np.float32)
    dealer, chances = table.dealer[0], np.zeros(len(table))
    for passes in 0, 1:
        rounds = (table.winner != dealer) == passes
        rest = rests[(dealer + passes) % 4, score.deals_left - passes].T
        final = totals[:, rounds, None] + rest[:, None]
        chances[rounds] = (final[0] >= final[1:]).all(0).mean(1)
    return chances


def one_match(comparison, level, number, rests):
    """Return a match's line. Each gain lists what each choice won, compared with the first."""
    began, random = time.process_time(), np.random.default_rng(number)
    rounds, changes = changed_moves(COMPARISONS[comparison], level, f"search {number}", random)
    deals, start = AS_DEALT + TWINS * PILES[level], 0
    gains = np.zeros((3, 3 if comparison == "time" else 2))
    if changes:
        played = RatingEngine.join([table for _, table, _ in changes])
        play_on(level, played, deals, random)
    for score, table, which in changes:
        part, start = played.select(start + np.arange(len(table))), start + len(table)
        points = part.points(0).reshape(-1, deals)[which]
        firsts = 100 * chance_of_first(part, score, rests).reshape(-1, deals)[which]
        results = points[:, AS_DEALT:], points[:, :AS_DEALT], firsts[:, AS_DEALT:]
        gains += [each.mean(1) - each[0].mean() for each in results]
    return {
        "comparison": comparison,
        "level": level,
        "match": number,
        "rounds": rounds,
        "changed": len(changes),
        "seconds": time.process_time() - began,
        **dict(zip(("points", "as dealt", "first"), gains.tolist(), strict=True)),
    }


def main(comparison, level, first, count):
    rests = rests_of_matches(level, np.random.default_rng([int(first), 1]))
    for number in range(int(first), int(first) + int(count)):
        print(json.dumps(one_match(comparison, level, number, rests)), flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
