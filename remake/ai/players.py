"""Makes a computer player of a named level, and asks a player for its move.

A new level needs a line in `LEVELS`, and a name in each language's strings.
"""

import math
from collections import deque
from collections.abc import Callable, Iterator
from typing import Protocol

from remake.ai.expert.endgame import MatchScore
from remake.ai.expert.leanings import attacking, hoarding, shedding
from remake.ai.expert.player import CasualPlayer, ExpertPlayer
from remake.ai.yardsticks import GreedyPlayer, RandomPlayer
from remake.ayafuda import Match, Move, RuleError, View


class Player(Protocol):
    def think(self, view: View) -> Iterator[Move]:
        """Yield the best move so far after each slice of work. The caller may stop at any one."""


LEVELS: dict[str, Callable[[object, float], Player]] = {
    "random": lambda seed, playouts: RandomPlayer(seed),
    "greedy": lambda seed, playouts: GreedyPlayer(),
    "casual": lambda seed, playouts: CasualPlayer(seed),
    "expert": ExpertPlayer,
}
# Each opponent's style of play, by the name that the opponent has in records.
HABITS = {
    "Matsu": attacking(20),
    "Ume": hoarding(24),
    "Take": shedding(0.5) - attacking(8),  # less for a 贈, or Take would play them like Matsu
}


def player(level: str, seed: object = None, playouts: float = math.inf) -> Player:
    """Return a computer player of this level.

    An expert simulates at most `playouts` rounds for each move. With no limit, it stops by itself
    within about a second.
    """
    if level not in LEVELS:
        raise RuleError(f"{level!r} is not a level: choose from {', '.join(LEVELS)}")
    return LEVELS[level](seed, playouts)


def opponent(level: str, name: str, seed: object = None, playouts: float = math.inf) -> Player:
    """Return a computer player with the named opponent's style, if its level can have a style."""
    found = player(level, seed, playouts)
    if isinstance(found, ExpertPlayer) and name in HABITS:
        found.lean(HABITS[name])
    return found


def daily_player(name: str = "") -> Player:
    """Return an opponent for Today's Deal, who always makes the same move in the same position."""
    return opponent("expert", name, playouts=0)


def decide(player: Player, view: View, match: Match | None = None) -> Move:
    """Let the player finish thinking about this view, and return the move that it chooses."""
    if not view.moves:
        raise RuleError(f"seat {view.seat} has no move to make: it is not its turn")
    for move in deque(thoughts(player, view, match), maxlen=1):
        return move
    raise RuleError(f"the player in seat {view.seat} thought of no move")


def thoughts(player: Player, view: View, match: Match | None = None) -> Iterator[Move]:
    """Return an iterator of the player's best move so far. An expert also gets the standings."""
    if match and isinstance(player, ExpertPlayer) and player.playouts:
        return player.think(view, MatchScore.of(match))
    return player.think(view)
