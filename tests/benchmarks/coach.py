"""Measures the grade that each level earns, and counts the reasons given for its mistakes.

Usage: python -m tests.benchmarks.coach MATCHES [LEVEL…]
"""

import sys
import time
from collections import Counter, deque
from statistics import median

from remake.ai import LEVELS, play_match
from remake.ai.coach.reasons import Why
from remake.ai.coach.review import GRADES, Review
from remake.ai.simulation import seat_players
from tests.support import ratio

if __name__ == "__main__":
    for level in sys.argv[2:] or LEVELS:
        reviews, seconds = [], []
        for seed in range(int(sys.argv[1])):
            players = seat_players([level, *["expert"] * 3], seed, 0)
            reviews.append(Review(play_match(players, seed), 0))
            began = time.process_time()
            deque(reviews[-1].run(), maxlen=0)
            seconds.append(time.process_time() - began)
        grades = sorted((review.grade for review in reviews), key=GRADES.index)
        lost = [review.loss_per_round for review in reviews]
        print(
            f"{level}: {{:.1f}} ± {{:.1f}} points a round,".format(*ratio(lost, [1] * len(lost))),
            f"median {median(lost):.1f}; grades {' '.join(grades)}",
        )
        decisions = median(len(review.ratings) for review in reviews)
        print(f"  a review takes {median(seconds):.1f} CPU seconds for {decisions:.0f} decisions")
        whys = Counter(each.reason.why for review in reviews for each in review.mistakes)
        print(f"  {whys.total()} mistakes, {whys[Why.NONE]} with no reason:")
        print("  " + ", ".join(f"{why} {count}" for why, count in whys.most_common()))
