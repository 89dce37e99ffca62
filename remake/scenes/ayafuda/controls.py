"""One's own side of the table: clicks and keys turned into moves, as §6 of the ReadMe has it."""

from collections.abc import Callable

from remake.ayafuda import DRAW, KEEP, Card, Move, Refusal
from remake.referee.ayafuda.view import MatchView
from remake.scenes.ayafuda.aids import draw_aids, draw_prompt, draw_ring, explain
from remake.scenes.ayafuda.animation import Animation
from remake.scenes.ayafuda.faces import Faces
from remake.scenes.ayafuda.layout import BOTTOM, FIELD, PILE, TRAYS, card_at, slots
from remake.scenes.ayafuda.painting import draw_action, draw_table
from remake.scenes.ayafuda.pieces import Face, face, shaded
from remake.scenes.ayafuda.touch import TouchPicker
from remake.scenes.ayafuda.wording import move_name, why_not
from remake.scenes.services import Services
from remake.toolbox.canvas import Canvas
from remake.toolbox.geometry import NOWHERE, Rect
from remake.toolbox.input import Input
from remake.toolbox.palette import CREAM, GOLD, rgb

ORDERS: dict[str, Callable[[Card], tuple[int, ...]]] = {
    "color": lambda card: (card,),
    "glyph": lambda card: (card.color is None, card.glyph, card),
    "worth": lambda card: (card.worth, card),
}
HINT_COLOR = rgb(0x66FFFF)


class Controls:
    def __init__(
        self,
        services: Services,
        animation: Animation,
        choose: Callable[[Move | Card, int | None], None],
        ask_hint: Callable[[], None],
    ) -> None:
        self.hint: Move | None = None
        self.awaiting_hint = False
        self.finger = TouchPicker()
        self.awaiting_answer = False  # to a move that has been sent
        self.cursor: int | None = None  # the card picked with the arrow keys
        self._services, self._animation = services, animation
        self._choose, self._ask_hint = choose, ask_hint
        self._pointer = NOWHERE
        self._wants_sorting = self._quietly = False
        self._sorted_in: int | None = None  # which round

    @property
    def hand(self) -> list[Card]:
        return self._animation.picture.own_hand

    @property
    def to_move(self) -> MatchView | None:
        """The view, while it waits for our move and the table is still."""
        view = self._animation.view
        return (
            view if view.refusals and self._animation.at_rest and not self.awaiting_answer else None
        )

    @property
    def sorted_by_hand(self) -> bool:
        """From Sort until the next deal."""
        return self._sorted_in == self._animation.view.round

    def sort(self, quietly: bool = False) -> None:
        self._wants_sorting, self._sorted_in = True, self._animation.view.round
        self._quietly = quietly

    def tidy(self) -> bool:
        """Sort the hand if that is wanted and no card of it is in the air. Whether it changed."""
        services = self._services
        kept = services.settings.keep_sorted if services.behaviour.keeps_sorted else None
        if (
            not (kept or self._wants_sorting)
            or not self._animation.at_rest
            or services.desktop.dialog
            or self.awaiting_answer
        ):
            return False
        if self._wants_sorting and not self._quietly:
            self.finger.picked = None
            services.sound("draw")
        before, picture, self._wants_sorting = self.hand, self._animation.picture, False
        if before:
            picture.hands[picture.bottom] = [*sorted(before, key=ORDERS[kept or "color"])]
        return self.hand != before

    def handle(self, input: Input) -> None:
        if input.pointer not in (self._pointer, NOWHERE):
            self.cursor = None
        self._pointer = input.pointer
        view, hand = self.to_move, self.hand
        if view is None or view.drawn:
            self.finger.picked = None
        elif self.finger.handle(input, len(hand), lambda at: self._play(hand[at], at, view)):
            return
        if view and input.pressed:
            self._click(view)
        elif view and input.plain_key and self._services.behaviour.keyboard:
            self._press(input.plain_key, view)

    def _click(self, view: MatchView) -> None:
        point = self._pointer
        if view.drawn:
            if FIELD.holds(point):
                self._play(view.drawn, None, view)
            elif TRAYS[BOTTOM].holds(point):
                self._choose(KEEP, None)
            elif PILE.holds(point):
                self._services.sound("beep")
        elif PILE.holds(point):
            self._draw(view)
        elif (place := card_at(point, len(self.hand))) is not None:
            self._play(self.hand[place], place, view)

    def _press(self, key: str, view: MatchView) -> None:
        if key == "h":
            self._ask_hint()
        elif view.drawn:
            if key in ("return", "up"):
                self._play(view.drawn, None, view)
            elif key in ("k", "down"):
                self._choose(KEEP, None)
        elif key in ("d", "down"):
            self._draw(view)
        elif key in ("left", "right"):
            step = 1 if key == "right" else -1
            place = min(step, 0) if self.cursor is None else self.cursor + step
            self.cursor = place % len(self.hand)
        elif key in ("return", "up") and self.cursor is not None:
            self._play(self.hand[self.cursor], self.cursor, view)
        elif key in ("tab", "return", "up"):
            fitting = [place for place, card in enumerate(self.hand) if not view.refusal(card)]
            later = [place for place in fitting if self.cursor is not None and place > self.cursor]
            self.cursor = next(iter(later + fitting), self.cursor)

    def _play(self, card: Card, place: int | None, view: MatchView) -> None:
        if refusal := view.refusal(card):
            self._services.sound("beep")
            if refusal is Refusal.LAST_CARD:
                self._services.alert(why_not(self._services.words, refusal))
        else:
            self.cursor = None
            self._choose(Move.play(card) if card.color else card, place)

    def _draw(self, view: MatchView) -> None:
        if DRAW in view.offers:
            self.cursor = None
            self._choose(DRAW, None)
        else:
            self._services.sound("beep")
            self._services.alert(self._services.words("refusal.must_play"))

    def draw(self, canvas: Canvas, faces: Faces, more: Callable[[], None]) -> None:
        """`more` draws on the table, under whatever is in the air."""
        behaviour, table, hand = self._services.behaviour, self._animation.picture, self.hand
        attended = self.to_move if not self._services.desktop.dialog else None
        hint = self.hint if attended and behaviour.hints else None
        cursor = self.cursor if attended and behaviour.keyboard else None
        raised = self.finger.raised(len(hand)) if attended else None
        pointed = card_at(self._pointer, len(hand))

        def own_card(canvas: Canvas, place: int, sprite: Canvas, rect: Rect) -> None:
            card = hand[place]
            judged = attended if behaviour.playable_stand_out else None
            dimmed = (judged and judged.refusal(card)) or (raised and place == self.finger.picked)
            if judged and not dimmed:
                rect = rect.moved(0, -4 if place == pointed else -2)
            if place == cursor:
                draw_ring(canvas, rect)
            elif hint and hint.card is card and not dimmed:
                draw_ring(canvas, rect, HINT_COLOR)
            canvas.stamp(shaded(sprite) if dimmed else sprite, rect.x, rect.y)

        draw_table(canvas, table, behaviour, faces, own_card)
        draw_aids(canvas, table, behaviour)
        if hint == DRAW:
            for grown in 1, 2, 3:
                canvas.frame(PILE.inset(-grown), HINT_COLOR)
        if behaviour.prompts:
            color = HINT_COLOR if hint else GOLD if attended else CREAM
            draw_prompt(canvas, self._prompt(hint), color)
        more()
        if raised:
            draw_ring(canvas, raised)
            card = hand[self.finger.picked or 0]
            canvas.stamp(face(card, marked=behaviour.corner_marks), raised.x, raised.y)
        draw_action(canvas, table, behaviour.corner_marks, faces)
        if explained := self.explained_card():
            explain(canvas, *explained)

    def _prompt(self, hint: Move | None) -> str:
        words, view, table = self._services.words, self.to_move, self._animation.picture
        turn = table.turn
        if self._services.desktop.dialog:
            return ""
        if hint:
            return words("prompt.hint", move=move_name(words, hint))
        if self.awaiting_hint:
            return words("prompt.thinking")
        if view is None:
            if self._animation.view.phase == "ended":
                return words("prompt.over")
            waiting = turn is not None and turn != table.you
            return words("prompt.wait", name=words.name(table.names[turn or 0])) * waiting
        can_play = next(iter(view.offers)) != DRAW
        if view.drawn:
            return words("prompt.drawn")
        if view.owed:
            return words("prompt.add_gift" if can_play else "prompt.take", n=view.owed)
        return words("prompt.play" if can_play else "prompt.draw")

    def explained_card(self) -> tuple[Rect, Face, Refusal | None] | None:
        """The card that has a balloon now, where it lies, and why it cannot be played."""
        services, table, view = self._services, self._animation.picture, self.to_move
        if (
            not services.behaviour.balloons
            or not self._animation.at_rest
            or services.desktop.dialog
        ):
            return None
        count, cursor = len(self.hand), self.cursor if view else None
        raised = self.finger.raised(count) if view else None
        cursor = self.finger.picked if raised else cursor
        place = card_at(self._pointer, count) if cursor is None else cursor
        if place is not None:
            rect = raised or slots(BOTTOM, count, True)[place]._replace(y=TRAYS[BOTTOM].y + 4)
            return rect, self.hand[place], view.refusal(self.hand[place]) if view else None
        if table.top is not None and FIELD.holds(self._pointer):
            return FIELD, table.top, None
        if table.turned and PILE.holds(self._pointer):
            return PILE.moved(PILE.w, 60), table.turned, None
        return None
