"""This module handles touches on a crowded hand: one touch raises a card, and a second plays it."""

from collections.abc import Callable

from remake.scenes.ayafuda.layout import BOTTOM, card_at, slots
from remake.toolbox.geometry import Rect
from remake.toolbox.input import Input

FINGER_WIDTH = 44
RAISED = 40  # how many pixels a picked card rises, so that it shows above the finger


class TouchPicker:
    def __init__(self) -> None:
        self.picked: int | None = None
        self._sliding = False

    def raised(self, count: int) -> Rect | None:
        """Return the rectangle of the raised card in a hand of `count` cards, or None."""
        if self.picked is None or self.picked >= count:
            return None
        return slots(BOTTOM, count, True)[self.picked].moved(0, -RAISED)

    def handle(self, input: Input, count: int, play: Callable[[int], None]) -> bool:
        """Raise or play the card that is touched, and return True if that used the input."""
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
    """Return True if a hand's cards lie closer than a finger's width, or in several rows."""
    first, *others = slots(BOTTOM, max(count, 1), True)
    return bool(others) and (others[0].x - first.x < FINGER_WIDTH or others[-1].y != first.y)
