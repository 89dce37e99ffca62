"""Measures how often each opponent shows its habit, and its strength against three `greedy`.

Usage: python -m tests.benchmarks.habits MATCHES [LEVEL:NAME…]
"""

import sys
from collections import Counter

from remake.ai import player
from remake.ai.players import HABITS, opponent
from remake.ai.side_by_side import play_matches
from remake.ai.simulation import Outcome, Ratio, Standings
from remake.ayafuda import Match, Move

AT_ONCE = 100
WATCHED = 300  # matches in which the habits are counted


def chances(fitting, card):
    """Yield each habit that the playable cards allow, and whether playing `card` shows it."""
    if any(each.gives for each in fitting):
        yield "plays a 贈", bool(card and card.gives)
    if any(not each.color for each in fitting):
        yield "plays a four-colour card", bool(card and not card.color)
    if len(worths := {each.worth for each in fitting}) > 1:
        yield "plays its dearest card", bool(card and card.worth == max(worths))


def count_habits(events, habits):
    match, had, took = Match(), Counter(), Counter()
    for event in events:
        if (round := match.in_play) and round.turn == 0:
            fitting = [move.card for move in round.legal_moves() if move.card]
            for habit, shown in chances(fitting, Move.of(event).card):
                had[habit] += 1
                took[habit] += shown
        match.push(event)
    for habit in had:
        habits.setdefault(habit, Ratio()).add(took[habit], had[habit])


def measure(level, name, matches):
    standings, habits = Standings(), {}
    for first in range(0, matches, AT_ONCE):
        seeds = (f"habits {number}" for number in range(first, min(first + AT_ONCE, matches)))
        tables = [([opponent(level, name, s, 0), *[player("greedy")] * 3], s) for s in seeds]
        for events in play_matches(tables):
            standings.add(Outcome.of(events))
            if standings.matches <= WATCHED:
                count_habits(events, habits)
    points = "{:+.1f} ± {:.1f}".format(*standings.figures(0)["points_per_round"])
    print(f"{level} {name}: {standings.rounds:,} rounds, {points} points a round")
    for habit, share in sorted(habits.items()):
        print("  {} at {:.0%} ± {:.1%} of its chances".format(habit, *share.figure), flush=True)


if __name__ == "__main__":
    for each in sys.argv[2:] or [f"expert:{name}" for name in ("", *HABITS)]:
        level, _, name = each.partition(":")
        measure(level, name, int(sys.argv[1]))
