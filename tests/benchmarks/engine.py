"""Moves a second under random play on one core, beside RLCard's four-player Uno."""

import time
from random import Random
from statistics import median

from rlcard.games.uno.game import UnoGame

from remake.ayafuda import Round, Shuffler

ROUNDS, REPEATS = 1500, 7


def ours(random):
    """Like RLCard's players, ours draw only when they must."""
    shuffler, moves = Shuffler(random.random()), 0
    for number in range(1, ROUNDS + 1):
        round = Round(shuffler.deal(number))
        while legal := round.legal_moves():
            if legal[-1].card is None and len(legal) > 1:
                legal.pop()
            round.push(shuffler.event(round, number, random.choice(legal)))
            moves += 1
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
    pairs = [(speed(ours, seed), speed(rlcard, seed)) for seed in range(REPEATS)]
    ratios = [a / b for a, b in pairs]
    print(
        "ours {:,.0f}, RLCard {:,.0f} moves a second".format(*map(median, zip(*pairs, strict=True)))
    )
    print(f"ratio {median(ratios):.1f} (from {min(ratios):.1f} to {max(ratios):.1f})")
