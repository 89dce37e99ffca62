"""The tutorial's table explains each move in a balloon, and accepts only that move."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

from remake.ayafuda import DRAW, Card, Move
from remake.referee.ayafuda.view import MatchView
from remake.referee.messages import Update
from remake.referee.seat import Seat
from remake.scenes.ayafuda.color_dialog import ColorDialog
from remake.scenes.ayafuda.layout import FIELD, PILE
from remake.scenes.ayafuda.scene import MatchScene
from remake.scenes.services import Services
from remake.toolbox.balloons import Side, draw_balloon
from remake.toolbox.buttons import Button, Buttons
from remake.toolbox.canvas import Canvas
from remake.toolbox.geometry import Point, Rect
from remake.toolbox.transcript import written_by
from remake.toolbox.words import Words

SKIP = Rect(160, 257, 96, 20)  # no balloon of the tutorial covers this place
NUMERALS = Rect(364, 257, 124, 20)
# The person's cards in the order of play, each with the key of the step that asks for it.
_STEPS = {
    "B3": "color",
    "G5": "glyph",
    "RD": "gift",
    "G2": "blank",
    "Y8": "yellow",
    "WD": "four",
    "R8": "out",
}


class GuideStep(NamedTuple):
    key: str  # the step's text is the string `guide_round.<key>`
    card: Card | None  # the card to play, or None for a draw


def _step_for(view: MatchView) -> GuideStep:
    """Return the step that the tutorial has reached, judging by the cards left in the hand."""
    if view.drawn:
        return GuideStep("turned", view.drawn)
    if len(view.hand) == 5 and not view.owed:
        return GuideStep("draw", None)
    card = next(card for card in map(Card.parse, _STEPS) if card in view.hand)
    if len(view.hand) == 1 and view.color is not card.color:
        return GuideStep("lucky", card)
    return GuideStep(_STEPS[card.code], card)


class GuidedScene(MatchScene):
    gives_hints = False

    def __init__(
        self, services: Services, seat: Seat[MatchView], leave: Callable[[], None]
    ) -> None:
        super().__init__(services, seat)
        self.buttons = Buttons(
            Button(SKIP, "button.skip", leave, ("escape",)),
            Button(NUMERALS, "menu.numerals", lambda: services.choose(numerals=True)),
        )
        self.objection = ""  # the string key of the reply to a wrong click, if the last was one
        self.moves_made: list[str] = []

    def catch_up(self, moves: Sequence[str]) -> None:
        """Resume an interrupted round by repeating the person's moves, without animation."""
        seat = self._seat
        view = _latest_view(seat, self.view)
        for made in moves:
            if not (move := next((each for each in view.offers if str(each) == made), None)):
                break
            self.moves_made.append(made)
            seat.send(view.offers[move])
            while (view := _latest_view(seat, view)).turn is not None and not view.offers:
                for task in seat.tasks():
                    task.work(math.inf)
                seat.pass_time(1)
        self._skip_to(view)

    def _send(self, move: Move) -> None:
        self.moves_made.append(str(move))
        super()._send(move)

    @property
    def step(self) -> GuideStep | None:
        view = self.controls.to_move
        return _step_for(view) if view else None

    def choose(self, choice: Move | Card, place: int | None) -> None:
        card = choice if isinstance(choice, Card) else choice.card
        if self.step and card == self.step.card and (card or choice == DRAW):
            self.objection = ""
            super().choose(choice, place)
        else:
            self.object_to("allowed")

    def object_to(self, why: str) -> None:
        self._services.sound("beep")
        self.objection = why

    def tick(self) -> bool:
        changed = super().tick()
        skip, numerals = self.buttons
        skip.shown = self.animation.picture.winner is None
        numerals.shown = skip.shown and not self._services.behaviour.corner_marks
        return changed

    def draw_on_cloth(self, canvas: Canvas) -> None:
        super().draw_on_cloth(canvas)
        if not self._services.desktop.dialog:
            self.buttons.draw(canvas)

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        self._draw_balloon(canvas)

    def advice(self, words: Words) -> str:
        return "\n".join(each.text for each in written_by(self._draw_balloon, words))

    def _draw_balloon(self, canvas: Canvas) -> None:
        dialog = self._services.desktop.dialog
        if isinstance(dialog, ColorDialog):
            key = "hidden" if self._services.behaviour.dialog_hides_hand else "shown"
            _say(canvas, key, key, (dialog.rect.x + 150, dialog.outline.y))
        elif (step := self.step) and not dialog:
            _say(canvas, self.objection or step.key, step.key, *self._pointing(step))

    def _pointing(self, step: GuideStep) -> tuple[Point, Side]:
        """Return the point that a tutorial step's balloon points at, and the side it goes on."""
        picture, hand = self.animation.picture, self.controls.hand
        if step.card not in hand:
            target = FIELD if step.card else PILE
            return (target.x - 2, target.center[1]), "left"
        slot = picture.slots(picture.bottom, len(hand))[hand.index(step.card)]
        x = slot.center[0] if slot.center[0] < FIELD.center[0] else slot.right - 8
        return (x, slot.y + 2), "above"


def _latest_view(seat: Seat[MatchView], view: MatchView) -> MatchView:
    return [view, *(each.view for each in seat.news() if isinstance(each, Update))][-1]


def _say(canvas: Canvas, title_key: str, key: str, tip: Point, side: Side = "above") -> None:
    words = canvas.words
    left = Rect(0, 20, FIELD.x, 460)
    right = Rect(PILE.right + 6, 20, 640 - PILE.right - 6, 460)
    bounds = left if tip[0] < FIELD.center[0] else right
    title, text = words(f"guide_round.{title_key}_title"), words(f"guide_round.{key}")
    draw_balloon(canvas, tip, title, text, side, 236, bounds=bounds)
