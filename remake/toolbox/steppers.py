"""Provides the stepper: a value between two arrows that step through its choices."""

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass
from functools import partial
from typing import Generic, TypeVar

from remake.toolbox.buttons import Button
from remake.toolbox.canvas import Canvas
from remake.toolbox.geometry import Rect
from remake.toolbox.pad import Block, Control, Row, Table
from remake.toolbox.palette import BLACK, GREY, INDIGO, WHITE
from remake.toolbox.transcript import speak_table
from remake.toolbox.words import Words

T = TypeVar("T")
_ARROW = "...# ..## .### #### .### ..## ...#"
_ARROW_WIDTH, _VALUE_WIDTH = 22, 124


@dataclass(eq=False)
class _Arrow(Button):
    _: KW_ONLY
    step: int
    whole_block: Callable[[Words], Block]

    focus_keys = ("space",)

    def block(self, words: Words) -> Block | None:
        return self.whole_block(words) if self.step < 0 else None

    def draw(self, canvas: Canvas, lit: bool, focused: bool = False) -> None:
        ink = BLACK if self.enabled else GREY
        if focused:
            canvas.fill(self.rect.inset(-2), INDIGO, 5)
        canvas.box(self.rect, ink if lit else WHITE, ink, 4)
        rows = " ".join(row[:: -self.step] for row in _ARROW.split())
        x, y = self.rect.center
        canvas.pattern((x - 2, y - 3), rows, WHITE if lit else ink)


class Stepper(Generic[T]):
    """A stepper shows a label, a value and two arrows. Add its `arrows` to a window's buttons."""

    def __init__(
        self,
        rect: Rect,
        label: str,
        choices: Sequence[T],
        name: Callable[[T], str],
        choose: Callable[[T], object],
    ) -> None:
        """Make the stepper. `label` is a string key.

        An arrow only calls `choose`. The value changes when the owner then calls `set`.
        """
        self.value = choices[0]
        self._rect, self._label = rect, label
        self._choices, self._name, self._choose = choices, name, choose
        more = Rect(rect.right - _ARROW_WIDTH, rect.y, _ARROW_WIDTH, rect.h)
        self.arrows = [
            _Arrow(
                place,
                "",
                partial(self._step, step),
                step=step,
                help=f"balloon.{label}",
                whole_block=self._block,
            )
            for step, place in ((-1, more.moved(-_VALUE_WIDTH - _ARROW_WIDTH, 0)), (1, more))
        ]

    def set(self, value: T, changeable: bool = True) -> None:
        self.value = value
        for arrow, end in zip(self.arrows, (self._choices[0], self._choices[-1]), strict=True):
            arrow.shown, arrow.enabled = changeable, value != end

    def _step(self, step: int) -> None:
        known = self.value in self._choices
        self._choose(self._choices[self._choices.index(self.value) + step if known else 0])

    def _block(self, words: Words) -> Block:
        label = words(self._label)
        less, more = (
            Control(
                arrow,
                words(key, name=label),
                arrow.action,
                arrow.enabled,
                text=sign,
                rect=arrow.rect,
            )
            for arrow, key, sign in zip(self.arrows, ("pad.less", "pad.more"), "◀▶", strict=True)
        )
        return Block(self._rect, [Row([label, less, self._name(self.value), more], "stepper")])

    def draw(self, canvas: Canvas) -> None:
        less = self.arrows[0].rect
        label = self._rect._replace(w=less.x - self._rect.x - 4)
        name, value = canvas.words(self._label), self._name(self.value)
        canvas.label(label, name, BLACK, "left")
        canvas.label(less._replace(x=less.right, w=_VALUE_WIDTH), value, bold=True)
        if not self.arrows[0].shown:
            speak_table(canvas, self._rect, Table((), [[name, value]]))
