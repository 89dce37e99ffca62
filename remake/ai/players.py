"""The computer players by name. A new one needs a line in `LEVELS` and a name in the strings."""

import math
from collections import deque
from collections.abc import Callable, Iterator
from typing import Protocol

from remake.ai.expert.player import ExpertPlayer
from remake.ai.yardsticks import GreedyPlayer, RandomPlayer
from remake.ayafuda import Move, View


class Player(Protocol):
    def think(self, view: View) -> Iterator[Move]:
        """Yield the best move so far after each slice of work. The caller may stop at any one."""


LEVELS: dict[str, Callable[[object, float], Player]] = {
    "random": lambda seed, playouts: RandomPlayer(seed),
    "greedy": lambda seed, playouts: GreedyPlayer(),
    "expert": ExpertPlayer,
}


def player(level: str, seed: object = None, playouts: float = math.inf) -> Player:
    """A computer player. With no limit on `playouts` an expert may think until it is stopped."""
    return LEVELS[level](seed, playouts)


def decide(player: Player, view: View) -> Move:
    """Let a player finish thinking."""
    return deque(player.think(view), maxlen=1)[0]
