"""Hurrying a round, and keeping the clicks that hurry it from landing on the next."""

from remake.toolbox.geometry import NOWHERE, Rect
from remake.toolbox.input import TICKS, Input

PACES = {"betting": 20, "throwing": 2, "showing": 4, "yielding": 2}

_REACTION = TICKS // 4  # nobody answers a change of the table sooner
_LULL = TICKS * 3 // 4  # clicks on one spot that are closer than this are one run
_SPOT = 48


class Hurry:
    def __init__(self) -> None:
        self.wanted = False
        self._spot = Rect(*NOWHERE, 0, 0)
        self._deaf_until = self._run_ends = 0

    def ask(self, input: Input) -> None:
        self.wanted |= input.pressed or input.plain_key == "right"
        if input.pressed:
            self._spot = Rect.around(input.pointer, _SPOT, _SPOT)

    def end(self, ticks: int) -> None:
        """The round that could be hurried is over."""
        self._deaf_until, self._run_ends = ticks + _REACTION, ticks + _LULL

    def left_over(self, input: Input, ticks: int) -> bool:
        """Whether this click was still meant for the round that is over."""
        if not input.pressed or not self._run_ends:
            return False
        if ticks < self._deaf_until:
            self._spot = Rect.around(input.pointer, _SPOT, _SPOT)
        if ticks < self._run_ends and self._spot.holds(input.pointer):
            self._run_ends = ticks + _LULL
            return True
        self._spot, self._run_ends = Rect(*NOWHERE, 0, 0), 0
        return False
