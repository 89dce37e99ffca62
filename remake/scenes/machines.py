"""The two speeds. The IIci is an estimate, not an emulation.

See docs/contributor/computer-players.md.
"""

from typing import NamedTuple

from remake.toolbox.input import TICKS


class Machine(NamedTuple):
    frame_seconds: float  # thinking stops this long after a frame began
    allowance: float  # seconds of thought for one move
    pause: float  # seconds before a computer player's move, forced or not
    ticks_a_step: int  # how often a moving card is drawn
    shows_watch: bool

    def coarse(self, seconds: float) -> float:
        """A moment of an animation, as this machine would have drawn it."""
        return round(seconds * TICKS) // self.ticks_a_step * self.ticks_a_step / TICKS


MACHINES = {
    "modern": Machine(0.008, allowance=0.3, pause=0.5, ticks_a_step=1, shows_watch=False),
    "iici": Machine(0.002, allowance=0.03, pause=0.9, ticks_a_step=5, shows_watch=True),
}
