"""Provides the pad's ? list, which says in words what is on the table."""

from remake.toolbox.backdrop import Backdrop
from remake.toolbox.canvas import Canvas
from remake.toolbox.geometry import NOWHERE, Rect
from remake.toolbox.input import Input
from remake.toolbox.pad import Pad, Row
from remake.toolbox.windows import Dialog
from remake.toolbox.words import Words


class FactsList(Dialog):
    """This dialog shows only on the pad. Like any other, it pauses a game that is played alone."""

    def __init__(self, words: Words, scene: Backdrop) -> None:
        super().__init__(Rect(*NOWHERE, 0, 0))
        self._scene = scene
        self.add_buttons(words, ("button.close", None))

    def handle_content(self, input: Input) -> None:
        if input.pressed:  # nothing on the screen shows why the table does not answer
            self.close()

    def draw(self, canvas: Canvas) -> None:
        pass

    def pad(self, words: Words) -> Pad:
        rows = [Row([fact]) for fact in self._scene.facts(words)]
        return Pad(rows, self.buttons.controls(words), words("pad.facts"), quiet=True)
