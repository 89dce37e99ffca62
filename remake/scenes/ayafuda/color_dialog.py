"""This dialog asks the player to name a colour. As in 1994, it may cover the hand on purpose."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from remake.ayafuda import Card, Color
from remake.ayafuda.cards import COLORS
from remake.scenes.ayafuda.layout import BOTTOM, TRAYS
from remake.scenes.ayafuda.pad import hand_row
from remake.scenes.ayafuda.pieces import LARGE, SMALL, face
from remake.scenes.ayafuda.wording import color_name
from remake.scenes.behaviour import Behaviour
from remake.toolbox.buttons import Button
from remake.toolbox.canvas import Canvas
from remake.toolbox.geometry import Point, Rect
from remake.toolbox.pad import Pad, Row
from remake.toolbox.palette import BLACK, SLATE
from remake.toolbox.windows import FRAME, Dialog
from remake.toolbox.words import Words

OVER_THE_HAND = TRAYS[BOTTOM].inset(FRAME - 4)._replace(h=119)
ABOVE_THE_HAND = Rect(150, 234, 340, 102)


@dataclass(eq=False)
class _ColorButton(Button):
    """This button names a colour. It also takes clicks on the card that is drawn above it."""

    card: Rect = ABOVE_THE_HAND

    def holds(self, point: Point) -> bool:
        return self.rect.holds(point) or self.card.holds(point)


class ColorDialog(Dialog):
    def __init__(
        self,
        behaviour: Behaviour,
        hand: Sequence[Card],
        name: Callable[[Color], object] = lambda color: None,
        cancel: Callable[[], object] | None = None,
    ) -> None:
        hiding = behaviour.dialog_hides_hand
        super().__init__(OVER_THE_HAND if hiding else ABOVE_THE_HAND)
        self._behaviour = behaviour
        self._hand = list(hand)
        size, left, step, width = (LARGE, 236, 92, 60) if hiding else (SMALL, 104, 59, 55)
        self._cards: list[Rect] = []
        for place, color in enumerate(COLORS):
            rect = Rect(left + place * step, self.rect.h - 24, width, 20)
            self._cards.append(Rect(rect.center[0] - size[0] // 2, 3, *size))
            label, keys = f"color.{color.name.lower()}", (str(place + 1), color.lower())
            action = self.closing(partial(name, color))
            self.buttons.append(_ColorButton(rect, label, action, keys, card=self._cards[-1]))
        if behaviour.dialog_cancels:
            rect = Rect(8, self.rect.h - 24, 80, 20)
            self.buttons.append(Button(rect, "button.cancel", self.closing(cancel), ("escape",)))

    def explain(self, words: Words, point: Point) -> str:
        local = point[0] - self.rect.x, point[1] - self.rect.y
        for color, button in zip(COLORS, self.buttons, strict=False):
            if button.holds(local):
                return words("explain.color", color=color_name(words, color))
        return super().explain(words, point)

    def explain_content(self, words: Words, point: Point) -> str:
        return words("explain.hidden_hand") if self._behaviour.dialog_hides_hand else ""

    def draw_content(self, canvas: Canvas) -> None:
        words, behaviour = canvas.words, self._behaviour
        x, y = (20, 42) if behaviour.dialog_hides_hand else (8, 8)
        canvas.paragraph(
            x, y, self._cards[0].x - x - 14, words("table.name_color"), BLACK, "left", True
        )
        for color, rect in zip(COLORS, self._cards, strict=True):
            canvas.stamp(face(color, (rect.w, rect.h), behaviour.corner_marks), rect.x, rect.y)
            if behaviour.dialog_counts_colors:
                held = self._held(words, color)
                canvas.text(rect.center[0], rect.bottom + 3, held, SLATE, "center")

    def _held(self, words: Words, color: Color) -> str:
        return words("table.cards", n=sum(card.color is color for card in self._hand))

    def pad(self, words: Words) -> Pad:
        """Return the colours as HTML buttons, with the hand unless this dialog hides it."""
        behaviour, controls = self._behaviour, self.buttons.controls(words)
        colors = [
            control._replace(
                text=control.name,
                note=self._held(words, color) if behaviour.dialog_counts_colors else "",
                picture=face(color, LARGE, behaviour.corner_marks),
                data={"color": color.value},
            )
            for color, control in zip(COLORS, controls, strict=False)
        ]
        rows = [Row(colors, "colors")]
        if not behaviour.dialog_hides_hand:
            rows.append(hand_row(words, behaviour, self._hand))
        return Pad(rows, controls[len(COLORS) :], words("table.name_color"))
