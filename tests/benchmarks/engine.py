"""Measures the rules engine's moves a CPU second, beside those of RLCard's four-player Uno."""

import contextlib
import io
import json
import time
from random import Random
from statistics import median

from rlcard.games.uno.game import UnoGame

from remake.ayafuda import Round, Shuffler
from remake.cli import main

ROUNDS, REPEATS = 700, 7
MATCHES = ROUNDS // 11


def with_views(random):
    """Play random rounds with our engine, and return the number of moves made.

    To match RLCard's work, a view is built for every move, and players draw only when they must.
    """
    shuffler, moves = Shuffler(random.random()), 0
    for number in range(1, ROUNDS + 1):
        round = Round(shuffler.deal(number))
        while legal := round.view(round.turn).moves:
            if legal[-1].card is None and len(legal) > 1:
                legal = legal[:-1]
            round.push(shuffler.event(round, number, random.choice(legal)))
            moves += 1
    return moves


def simulate(level):
    def moves(random):
        options = f"--players {','.join([level] * 4)} --matches {MATCHES} --jobs 1 --json"
        with contextlib.redirect_stdout(io.StringIO()) as out:
            main(["simulate", *options.split(), "--seed", str(random.getrandbits(20))])
        return json.loads(out.getvalue())["moves"]

    return moves


def rlcard(random):
    game, moves = UnoGame(num_players=4), 0
    game.np_random.seed(random.getrandbits(32))
    for _ in range(ROUNDS):
        state, _ = game.init_game()
        while not game.is_over():
            state, _ = game.step(random.choice(state["legal_actions"]))
            moves += 1
    return moves


def speed(engine, seed):
    began = time.process_time()
    return engine(Random(seed)) / (time.process_time() - began)


if __name__ == "__main__":
    engines = {
        "RLCard": rlcard,
        "ours, with views": with_views,
        "simulate, four random": simulate("random"),
    }
    runs = [[speed(engine, seed) for engine in engines.values()] for seed in range(REPEATS)]
    for place, name in enumerate(engines):
        ratios = [run[place] / run[0] for run in runs]
        print(
            f"{name}: {median(run[place] for run in runs):,.0f} moves a second,",
            f"{median(ratios):.2f} times RLCard's (from {min(ratios):.2f} to {max(ratios):.2f})",
        )
