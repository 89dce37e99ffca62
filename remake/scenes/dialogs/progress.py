"""This dialog shows a progress bar and a Stop button during a long task."""

from collections.abc import Callable, Generator, Iterator
from typing import Generic, TypeVar

from remake.toolbox.canvas import Canvas
from remake.toolbox.controls import draw_progress
from remake.toolbox.geometry import Rect
from remake.toolbox.palette import BLACK
from remake.toolbox.windows import Dialog
from remake.toolbox.words import Words

T = TypeVar("T")
_BAR = Rect(14, 45, 236, 12)


class ProgressDialog(Dialog, Generic[T]):
    def __init__(
        self,
        words: Words,
        text: str,
        steps: Generator[float, None, T | None],
        then: Callable[[T], object] | None = None,
    ) -> None:
        """Show the progress of `steps`, which yields the fraction done, from 0 to 1.

        If they return a result, `then` is called with it after the dialog has closed.
        """
        super().__init__(Rect(150, 160, 340, 70))
        self.part = 0.0
        self._text, self._steps, self._then = text, steps, then
        self._result: T | None = None
        self.work = self._run_steps()
        self.add_buttons(words, ("button.stop", None))
        self.buttons[0].keys = ("escape",)

    def _run_steps(self) -> Iterator[None]:
        try:
            while True:
                self.part = next(self._steps)
                yield
        except StopIteration as end:
            self._result = end.value
        if self._result is None:
            self.close()

    def close(self) -> None:
        self._steps.close()
        super().close()

    def shown_state(self) -> object:
        return self.part

    def tick(self) -> bool:
        if self._then and self._result is not None and not self.closed:
            self.close()
            self._then(self._result)
        return super().tick()

    def draw_content(self, canvas: Canvas) -> None:
        canvas.label(Rect(14, 10, 312, 20), self._text, BLACK, "left", bold=True)
        draw_progress(canvas, _BAR, self.part)
