"""This window opens before the drills, and says how many mistakes there are to practise."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from remake.scenes.coach.move_comparison import PANEL, message_panel
from remake.scenes.coach.panels import draw_board
from remake.toolbox.buttons import Button
from remake.toolbox.canvas import Canvas
from remake.toolbox.controls import draw_progress
from remake.toolbox.geometry import Rect
from remake.toolbox.windows import Window

_PANEL = Rect(12, 11, 330, PANEL.h)


class DrillSupply(NamedTuple):
    """Says how many mistakes there are to practise, and how far the search for more has come."""

    mistakes: int
    ready: bool  # True if a drill can begin now
    progress: float  # from 0 to 1, which means that the search has ended


class DrillsWindow(Window):
    def __init__(
        self, work: Iterator[None], supply: Callable[[], DrillSupply], begin: Callable[[], object]
    ) -> None:
        super().__init__("drills.title", _PANEL.w + 24, _PANEL.h + 54)
        self.work, self._get_supply = work, supply
        self.supply = DrillSupply(0, False, 0)
        y = self.rect.h - 31
        self._begin = Button(Rect(266, y, 72, 20), "drills.begin", begin, ("return",), False)
        self.buttons += [Button(Rect(182, y, 70, 20), "button.close", self.close), self._begin]

    def shown_state(self) -> object:
        return self.supply

    def tick(self) -> bool:
        self.supply = self._get_supply()
        self._begin.enabled = self.supply.ready
        return super().tick()

    def draw_content(self, canvas: Canvas) -> None:
        words, (mistakes, _, progress) = canvas.words, self.supply
        looking = progress < 1
        key = "review.looking" if looking else "drills.stock" if mistakes else "drills.empty"
        title = words(key, n=mistakes)
        text = words("drills.about" if mistakes or looking else "drills.none")
        draw_board(canvas, self.rect, _PANEL)
        canvas.stamp(message_panel(words, title, text, _PANEL.w), _PANEL.x, _PANEL.y)
        if looking:
            draw_progress(canvas, Rect(12, self.rect.h - 27, 150, 12), progress)
