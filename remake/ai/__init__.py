"""The computer players and the coach. They are given one seat's view, never the hidden cards."""

from remake.ai.players import LEVELS, Player, decide, player
from remake.ai.simulation import play_match

__all__ = ["LEVELS", "Player", "decide", "play_match", "player"]
