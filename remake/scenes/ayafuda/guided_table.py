"""The guided round's table explains each move in a balloon, and accepts only that move."""

from collections.abc import Callable
from typing import NamedTuple

from remake.ayafuda import DRAW, Card, Move
from remake.referee.ayafuda.view import MatchView
from remake.referee.seat import Seat
from remake.scenes.ayafuda.color_dialog import ColorDialog
from remake.scenes.ayafuda.layout import FIELD, PILE
from remake.scenes.ayafuda.table import MatchTable
from remake.scenes.services import Services
from remake.toolbox.balloons import Side, draw_balloon
from remake.toolbox.buttons import Button, Buttons
from remake.toolbox.canvas import Canvas
from remake.toolbox.geometry import Point, Rect
from remake.toolbox.input import Input
from remake.toolbox.words import Words

SKIP = Rect(404, 288, 84, 20)


class GuideStep(NamedTuple):
    key: str  # in the strings
    card: Card | None  # the card to play, or None for a draw


def step_for(view: MatchView) -> GuideStep:
    """Return the step that the guided round has reached, judging by the cards left in the hand."""
    if view.drawn:
        return GuideStep("turned", view.drawn)
    if len(view.hand) == 5 and not view.owed:
        return GuideStep("draw", None)
    steps = {"R3": "color", "G5": "glyph", "BD": "gift", "YS": "skip", "WC": "change"}
    steps |= {"B8": "points", "B2": "out"}
    card = next(card for card in map(Card.parse, steps) if card in view.hand)
    return GuideStep(steps[card.code], card)


class GuidedTable(MatchTable):
    gives_hints = False

    def __init__(
        self, services: Services, seat: Seat[MatchView], leave: Callable[[], None]
    ) -> None:
        super().__init__(services, seat)
        self.buttons = Buttons(Button(SKIP, "button.skip", leave, ("escape",)))

    @property
    def step(self) -> GuideStep | None:
        view = self.controls.to_move
        return step_for(view) if view else None

    def choose(self, choice: Move | Card, place: int | None) -> None:
        card = choice if isinstance(choice, Card) else choice.card
        if self.step and card == self.step.card and (card or choice == DRAW):
            super().choose(choice, place)
        else:
            self._services.sound("beep")

    def handle(self, input: Input) -> None:
        if not self.buttons.handle(input):
            super().handle(input)

    def tick(self) -> bool:
        return self.buttons.tick() | super().tick()

    def explain(self, words: Words, point: Point) -> str:
        return self.buttons.explain(words, point) or super().explain(words, point)

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        if self.view.score:
            return
        self.buttons.draw(canvas)
        dialog = self._services.desktop.dialog
        if isinstance(dialog, ColorDialog):
            key = "hidden" if self._services.behaviour.dialog_hides_hand else "shown"
            _say(canvas, key, (dialog.rect.x + 150, dialog.outline.y))
        elif (step := self.step) and not dialog:
            _say(canvas, step.key, *self._pointing(step))

    def _pointing(self, step: GuideStep) -> tuple[Point, Side]:
        """Return where a step's balloon points, and on which side it clears the field and pile."""
        picture, hand = self.animation.picture, self.controls.hand
        if step.card not in hand:
            target = FIELD if step.card else PILE
            return (target.x - 2, target.center[1]), "left"
        slot = picture.slots(picture.bottom, len(hand))[hand.index(step.card)]
        return (slot.center[0], slot.y + 2), "above"


def _say(canvas: Canvas, key: str, tip: Point, side: Side = "above") -> None:
    words = canvas.words
    left = Rect(0, 20, FIELD.x, 460)
    right = Rect(PILE.right + 6, 20, 640 - PILE.right - 6, 460)
    bounds = left if tip[0] < FIELD.center[0] else right
    title, text = words(f"guide_round.{key}_title"), words(f"guide_round.{key}")
    draw_balloon(canvas, tip, title, text, side, 236, bounds=bounds)
