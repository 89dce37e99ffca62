import subprocess
import sys

from tests.support import ROOT

# The rulings are read on import, so other ones need a process of their own.
OTHER_RULINGS = """
import runpy, sys, types
rulings = sys.modules["remake.ayafuda.rulings"] = types.ModuleType("rulings")
vars(rulings).update(
    runpy.run_path("remake/ayafuda/rulings.py"),
    HAND_SIZE=5, COPIES_OF_ZERO=2, COPIES_OF_OTHER_GLYPHS=3, COPIES_OF_FOUR_COLORS=6,
    ACTION_WORTH=12, FOUR_COLOR_WORTH=70, ONE_COLOR_PENALTY=3, FOUR_COLOR_PENALTY=5,
    stake=lambda dealer, winner, loser: 3 if dealer == winner else 1,
)
import numpy
from remake.ai.training.self_play import SelfPlay
from remake.ayafuda import DECK
from tests.ai import test_batch_engine
for seed in range(8):
    test_batch_engine.test_the_batch_engine_follows_the_rules_move_for_move(seed)
print(len(DECK), SelfPlay.deal(1, numpy.random.default_rng(0)).sizes.sum())
"""


def test_both_engines_follow_a_change_of_the_rulings():
    run = subprocess.run(
        [sys.executable, "-c", OTHER_RULINGS], cwd=ROOT, capture_output=True, text=True
    )
    assert (run.stderr, run.stdout.split()) == ("", ["164", "20"])
