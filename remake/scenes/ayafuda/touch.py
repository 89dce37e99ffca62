"""A finger is too wide for a crowded hand. One touch raises a card there, and a second plays it."""

from collections.abc import Callable

from remake.scenes.ayafuda.layout import BOTTOM, card_at, slots
from remake.toolbox.geometry import Rect
from remake.toolbox.input import Input

WIDTH, RAISED = 44, 40  # a finger's; and how far a card rises to show above it


class TouchPicker:
    def __init__(self) -> None:
        self.picked: int | None = None
        self._sliding = False

    def raised(self, count: int) -> Rect | None:
        if self.picked is None or self.picked >= count:
            return None
        return slots(BOTTOM, count, True)[self.picked].moved(0, -RAISED)

    def handle(self, input: Input, count: int, play: Callable[[int], None]) -> bool:
        """Whether the touch was meant for the hand."""
        place, raised = card_at(input.pointer, count), self.raised(count)
        if not input.pressed:
            self._sliding &= input.down
            if self._sliding and place is not None:
                self.picked = place
            return False
        picked, self.picked, self._sliding = self.picked, None, False
        if not (input.touch and _crowded(count)):
            return False
        if picked is not None and raised and (place == picked or raised.holds(input.pointer)):
            play(picked)
            return True
        self.picked, self._sliding = place, place is not None
        return self._sliding


def _crowded(count: int) -> bool:
    first, *others = slots(BOTTOM, max(count, 1), True)
    return bool(others) and (others[0].x - first.x < WIDTH or others[-1].y != first.y)
