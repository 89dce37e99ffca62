"""Computer players and the coach. They see a seat's view, never the true state."""

from remake.ai.players import LEVELS, Player, decide, player
from remake.ai.simulation import play_match

__all__ = ["LEVELS", "Player", "decide", "play_match", "player"]
