"""Let the person speed up a round, without their extra clicks betting on the next one."""

from remake.toolbox.geometry import NOWHERE, Rect
from remake.toolbox.input import TICKS, Input

# How many times as fast the clock runs in each phase while it is hurried.
PACES = {"betting": 20, "throwing": 2, "showing": 4, "yielding": 2}

_REACTION = TICKS // 4  # a click this soon after a round ends was meant for that round
_RUN_GAP = TICKS * 3 // 4  # clicks on one spot with shorter gaps are one run of clicks
_SPOT = 48  # clicks within a square of this many pixels are on one spot


class Hurry:
    """Remembers whether the person has asked to speed up the round, and where they clicked."""

    def __init__(self) -> None:
        self.wanted = False
        self._spot = Rect(*NOWHERE, 0, 0)
        self._reaction_ends = self._run_ends = 0

    def request(self, input: Input) -> None:
        """Start hurrying if the input is a click or the right arrow key."""
        self.wanted |= input.pressed or input.plain_key == "right"
        if input.pressed:
            self._spot = Rect.around(input.pointer, _SPOT, _SPOT)

    def round_ended(self, ticks: int) -> None:
        """Note the tick at which a round ended, so that late clicks can be recognised."""
        self._reaction_ends, self._run_ends = ticks + _REACTION, ticks + _RUN_GAP

    def is_late_click(self, input: Input, ticks: int) -> bool:
        """Return True if this click was meant to hurry the round that has just ended."""
        if not input.pressed or not self._run_ends:
            return False
        if ticks < self._reaction_ends:
            self._spot = Rect.around(input.pointer, _SPOT, _SPOT)
        if ticks < self._run_ends and self._spot.holds(input.pointer):
            self._run_ends = ticks + _RUN_GAP
            return True
        self._spot, self._run_ends = Rect(*NOWHERE, 0, 0), 0
        return False
