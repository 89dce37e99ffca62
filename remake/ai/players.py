"""The computer players by name. A new one needs a line in `LEVELS` and a name in the strings."""

import math
from collections import deque
from collections.abc import Callable, Iterator
from numbers import Real
from typing import Protocol

from remake.ai.expert.leanings import attacking, hoarding, shedding
from remake.ai.expert.player import CasualPlayer, ExpertPlayer
from remake.ai.yardsticks import GreedyPlayer, RandomPlayer
from remake.ayafuda import Move, View
from remake.ayafuda.checks import check_view
from remake.ayafuda.malformed import MalformedError, malformed


class Player(Protocol):
    def think(self, view: View) -> Iterator[Move]:
        """Yield the best move so far after each slice of work. The caller may stop at any one."""


LEVELS: dict[str, Callable[[object, float], Player]] = {
    "random": lambda seed, playouts: RandomPlayer(seed),
    "greedy": lambda seed, playouts: GreedyPlayer(),
    "casual": lambda seed, playouts: CasualPlayer(seed),
    "expert": ExpertPlayer,
}
# The three at the table, by the names that records have for them.
HABITS = {
    "Matsu": attacking(20),
    "Ume": hoarding(24),
    "Take": shedding(0.5) - attacking(8),  # a 贈 is dear too, and Take is not to pass for Matsu
}


def player(level: str, seed: object = None, playouts: float = math.inf) -> Player:
    """A computer player. With no limit on `playouts`, an expert stops by itself within a second."""
    if not (isinstance(level, str) and level in LEVELS):
        raise malformed(level, f"a level: choose from {', '.join(LEVELS)}")
    if isinstance(playouts, bool) or not (isinstance(playouts, Real) and playouts >= 0):
        raise malformed(playouts, "a number of play-outs")
    return LEVELS[level](seed, playouts)


def opponent(level: str, name: str, seed: object = None, playouts: float = math.inf) -> Player:
    """`player`, with the habit that goes with this name. The yardsticks never have one."""
    found = player(level, seed, playouts)
    if isinstance(found, ExpertPlayer) and name in HABITS:
        found.lean(HABITS[name])
    return found


def daily_player(name: str = "") -> Player:
    """For Today's Deal: a view gets the same move on any machine, whatever was asked before."""
    return opponent("expert", name, playouts=0)


def decide(player: Player, view: View) -> Move:
    """Let a player finish thinking."""
    check_player(player)
    check_view(view)
    return last_thought(player, view)


def check_player(player: object) -> None:
    if isinstance(player, type) or not callable(getattr(player, "think", None)):
        raise malformed(player, "a player")


def last_thought(player: Player, view: View) -> Move:
    """`decide`, for a player and a view that need no checking."""
    for move in deque(player.think(view), maxlen=1):
        return move
    raise MalformedError(f"the player in seat {view.seat} thought of no move")
