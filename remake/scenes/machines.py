"""Defines the two computers whose speed the game can imitate: a modern one and a Macintosh IIci.

The IIci's speed is an estimate. See docs/contributor/computer-players.md.
"""

from typing import NamedTuple

from remake.toolbox.input import TICKS


class Machine(NamedTuple):
    """Says how fast the game thinks and animates when it imitates one kind of computer."""

    frame_seconds: float  # thinking stops this long after a frame began
    allowance: float  # seconds of thought for one move
    pause: float  # seconds before every move of a computer player
    ticks_a_step: int  # a moving card is redrawn once in this many ticks
    shows_watch: bool  # the cursor is a wristwatch while a computer player thinks

    def coarse(self, seconds: float) -> float:
        """Round an animation's time down to the last step that this machine would have drawn."""
        return round(seconds * TICKS) // self.ticks_a_step * self.ticks_a_step / TICKS


MACHINES = {
    "modern": Machine(0.008, allowance=0.3, pause=0.5, ticks_a_step=1, shows_watch=False),
    "iici": Machine(0.002, allowance=0.03, pause=0.9, ticks_a_step=5, shows_watch=True),
}
