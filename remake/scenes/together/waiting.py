"""This dialog shows a moving striped bar during a wait of unknown length."""

from remake.toolbox.canvas import Canvas
from remake.toolbox.geometry import Rect
from remake.toolbox.palette import BLACK, LAVENDER, rgb
from remake.toolbox.windows import Dialog
from remake.toolbox.words import Words

_BAR = Rect(14, 45, 226, 12)
_STRIPE, _TICKS_PER_STEP = 8, 4


class WaitingDialog(Dialog):
    def __init__(self, words: Words, key: str) -> None:
        super().__init__(Rect(150, 160, 340, 70))
        self._text_key, self._ticks = key, 0
        self.add_buttons(words, ("button.cancel", None))
        self.buttons[0].keys = ("escape",)

    def tick(self) -> bool:
        self._ticks += 1
        return super().tick() or self._ticks % _TICKS_PER_STEP == 0

    def draw_content(self, canvas: Canvas) -> None:
        canvas.label(Rect(14, 10, 312, 20), canvas.words(self._text_key), BLACK, "left", bold=True)
        canvas.box(_BAR, LAVENDER)
        shift = 2 * (self._ticks // _TICKS_PER_STEP) % (2 * _STRIPE)
        with canvas.clipped(_BAR.inset(1)):
            for x in range(_BAR.x - 4 * _STRIPE + shift, _BAR.right, 2 * _STRIPE):
                for row in range(_BAR.h):
                    canvas.fill(Rect(x + row, _BAR.y + row, _STRIPE, 1), rgb(0x444444))
