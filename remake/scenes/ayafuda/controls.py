"""This module turns the player's clicks and keys into moves, as §6 of the 1994 ReadMe says."""

from collections.abc import Callable
from functools import partial

from remake.ayafuda import DRAW, KEEP, Card, Move, Refusal
from remake.referee.ayafuda.view import MatchView
from remake.scenes.ayafuda.aids import draw_aids, draw_prompt, draw_ring
from remake.scenes.ayafuda.animation import Animation
from remake.scenes.ayafuda.layout import BOTTOM, FIELD, PILE, TRAYS, card_at, slots
from remake.scenes.ayafuda.narration import whose_turn
from remake.scenes.ayafuda.pad import hand_row, table_pad, with_hint
from remake.scenes.ayafuda.painting import draw_overlays, draw_table
from remake.scenes.ayafuda.pieces import Face, face, shaded
from remake.scenes.ayafuda.plates import Faces
from remake.scenes.ayafuda.touch import TouchPicker
from remake.scenes.ayafuda.wording import misfit, move_name, why_not
from remake.scenes.services import Services
from remake.toolbox.canvas import Canvas
from remake.toolbox.geometry import NOWHERE, Rect
from remake.toolbox.input import TICKS, Input
from remake.toolbox.pad import Control, Pad
from remake.toolbox.palette import CREAM, GOLD, rgb
from remake.toolbox.words import Words

ORDERS: dict[str, Callable[[Card], tuple[int, ...]]] = {
    "color": lambda card: (card,),
    "glyph": lambda card: (card.color is None, card.glyph, card),
    "worth": lambda card: (card.worth, card),
}
HINT_COLOR, MISFIT_COLOR = rgb(0x66FFFF), rgb(0xFF9999)
_SORTED_MATCHES = 8  # the settings remember that Sort was used for this many matches
FORCED_DRAW_TICKS = 0.8 * TICKS  # long enough to see that no card fits


class Controls:
    """Takes the player's input at a live table, and draws the table with their selection."""

    def __init__(
        self,
        services: Services,
        animation: Animation,
        choose: Callable[[Move | Card, int | None], None],
        ask_hint: Callable[[], None],
        object_to: Callable[[str], None],
        against_computer: bool,
    ) -> None:
        self.hint: Move | None = None
        self.awaiting_hint = False
        self.touch_picker = TouchPicker()
        self.awaiting_answer = False  # True while the referee has not answered a move
        self.cursor: int | None = None  # the index of the card picked with the arrow keys
        self._services, self._animation = services, animation
        self._choose, self._ask_hint, self._object_to = choose, ask_hint, object_to
        self._against_computer = against_computer
        self._pointer = NOWHERE
        self._wants_sorting = self._sort_quietly = False
        self._sorted_in_round: int | None = None
        self._match = ""  # the name under which the settings remember a sorted hand, if they do
        self._misfit: Refusal | None = None  # why the card last tried in this turn does not fit
        self._forced_ticks = 0.0

    @property
    def hand(self) -> list[Card]:
        return self._animation.picture.own_hand

    @property
    def to_move(self) -> MatchView | None:
        """The current view if the player can move now and nothing is animating, or else None."""
        if self.awaiting_answer or not self._animation.at_rest:
            return None
        return self._animation.view if self._animation.view.refusals else None

    @property
    def draws_by_itself(self) -> bool:
        """True while the player's only legal move is a draw, which is about to be made for them."""
        view = self.to_move
        forced = view is not None and [*view.offers] == [DRAW]
        return forced and self._against_computer and self._services.behaviour.draws_by_itself

    @property
    def misfit(self) -> str:
        """Why the card that the player has just tried does not fit, or "" if there is none."""
        top = self._animation.picture.top
        if self._misfit and top is not None and self._services.behaviour.prompts:
            return misfit(self._services.words, self._misfit, top)
        return ""

    def tick(self) -> None:
        if not self.to_move or self.awaiting_hint:
            self._misfit = None
        self._forced_ticks = (
            self._forced_ticks + self._animation.speed if self.draws_by_itself else 0
        )
        if self._forced_ticks >= FORCED_DRAW_TICKS:
            self._forced_ticks = 0
            self._choose(DRAW, None)

    @property
    def sorted_by_player(self) -> bool:
        """True if the player has chosen Sort since the last deal."""
        return self._sorted_in_round == self._animation.view.round

    def sort(self, quietly: bool = False) -> None:
        """Sort the hand as soon as no card is moving. `quietly` omits the sound."""
        self._wants_sorting, self._sorted_in_round = True, self._animation.view.round
        self._sort_quietly = quietly
        before = self._services.settings.sorted_rounds
        if self._match and self._round_name not in before:
            others = [name for name in before if not name.startswith(f"{self._match}/")]
            self._services.choose(sorted_rounds=(self._round_name, *others)[:_SORTED_MATCHES])

    def remember_sorting(self, match: str) -> None:
        """Note each Sort in the settings under this name, and repeat one made in this round.

        Neither a record nor a server knows the order of a hand, so a resumed match needs this.
        """
        self._match = match
        if self._round_name in self._services.settings.sorted_rounds:
            self.sort(quietly=True)

    @property
    def _round_name(self) -> str:
        return f"{self._match}/{self._animation.view.round}"

    def sort_if_due(self) -> bool:
        """Sort the hand if that is due and no card is moving. Return True if its order changed."""
        services = self._services
        kept_order = services.settings.keep_sorted if services.behaviour.keeps_sorted else None
        if (
            not (kept_order or self._wants_sorting)
            or not self._animation.at_rest
            or services.desktop.dialog
            or self.awaiting_answer
        ):
            return False
        if self._wants_sorting and not self._sort_quietly:
            self.touch_picker.picked = None
            services.sound("draw")
        before, picture, self._wants_sorting = self.hand, self._animation.picture, False
        if before:
            picture.hands[picture.bottom] = [*sorted(before, key=ORDERS[kept_order or "color"])]
        return self.hand != before

    def handle(self, input: Input) -> None:
        if input.pointer not in (self._pointer, NOWHERE):
            self.cursor = None
        self._pointer = input.pointer
        view, hand = self.to_move, self.hand
        if view is None or view.drawn:
            self.touch_picker.picked = None
        elif self.touch_picker.handle(input, len(hand), lambda at: self._play(hand[at], at, view)):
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
                self._object_to("not_pile")
        elif PILE.holds(point):
            self._draw(view)
        elif (place := card_at(point, len(self.hand))) is not None:
            self._play(self.hand[place], place, view)

    def _press(self, key: str, view: MatchView) -> None:
        self._misfit = None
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
            step, start = (1, 0) if key == "right" else (-1, -1)
            place = start if self.cursor is None else self.cursor + step
            self.cursor = place % len(self.hand)
        elif key in ("return", "up") and self.cursor is not None:
            self._play(self.hand[self.cursor], self.cursor, view)
        elif key in ("tab", "return", "up"):
            fitting = [place for place, card in enumerate(self.hand) if not view.refusal(card)]
            later = [place for place in fitting if self.cursor is not None and place > self.cursor]
            self.cursor = next(iter(later + fitting), self.cursor)

    def _play(self, card: Card, place: int | None, view: MatchView) -> None:
        if refusal := view.refusal(card):
            # Delay a forced draw by a second, so that the player can read the reason.
            self._misfit, self._forced_ticks = refusal, -TICKS
            self._object_to("no_fit")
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

    def draw(self, canvas: Canvas, faces: Faces, draw_on_cloth: Callable[[], None]) -> None:
        """Draw the whole table. `draw_on_cloth` is called before the moving cards are drawn."""
        behaviour, table, hand = self._services.behaviour, self._animation.picture, self.hand
        open_turn = self.to_move if not self._services.desktop.dialog else None
        hint = self.hint if open_turn and behaviour.hints else None
        cursor = self.cursor if open_turn and behaviour.keyboard else None
        raised = self.touch_picker.raised(len(hand)) if open_turn else None
        pointed = card_at(self._pointer, len(hand))

        def draw_own_card(canvas: Canvas, place: int, sprite: Canvas, rect: Rect) -> None:
            card = hand[place]
            dimmed = raised is not None and place == self.touch_picker.picked
            if open_turn and behaviour.playable_stand_out:
                if open_turn.refusal(card):
                    dimmed = True
                elif not dimmed:
                    rect = rect.moved(0, -4 if place == pointed else -2)
            if place == cursor:
                draw_ring(canvas, rect)
            elif hint and hint.card is card and not dimmed:
                draw_ring(canvas, rect, HINT_COLOR)
            canvas.stamp(shaded(sprite) if dimmed else sprite, rect.x, rect.y)

        draw_table(canvas, table, behaviour, faces, draw_own_card)
        draw_aids(canvas, table, behaviour)
        if hint == DRAW or self.draws_by_itself:
            for grown in 1, 2, 3:
                canvas.frame(PILE.inset(-grown), HINT_COLOR if hint else GOLD)
        if behaviour.prompts:
            color = HINT_COLOR if hint else GOLD if open_turn else CREAM
            draw_prompt(canvas, self._prompt(hint), MISFIT_COLOR if self.misfit else color)
        draw_on_cloth()
        if raised:
            draw_ring(canvas, raised)
            card = hand[self.touch_picker.picked or 0]
            canvas.stamp(face(card, marked=behaviour.corner_marks), raised.x, raised.y)
        draw_overlays(canvas, table, behaviour, faces)

    def pad(self, words: Words) -> Pad:
        """Return the HTML controls for a phone: the hand, and a Draw, Play or Keep button."""
        view, hand, table = self.to_move, self.hand, self._animation.picture
        behaviour = self._services.behaviour

        def button(name: str, press: Callable[[], None]) -> Control:
            rect = {"draw": PILE, "play": FIELD, "keep": TRAYS[BOTTOM]}[name]
            label, enabled = words(f"pad.{name}"), view is not None
            return Control(name, label, press, enabled, data={"act": name}, rect=rect)

        def play(place: int) -> None:
            assert view
            self._play(hand[place], place, view)

        if view is None:
            cards, bar = hand_row(words, behaviour, hand), [button("draw", lambda: None)]
            waiting = self._animation.at_rest and table.turn != table.you
            prompt = whose_turn(words, table) if waiting else ""
        elif view.drawn:
            cards, prompt = hand_row(words, behaviour, hand, None, view.refusal), words("pad.drawn")
            keep = partial(self._choose, KEEP, None)
            bar = [
                button("play", partial(self._play, view.drawn, None, view)),
                button("keep", keep),
            ]
        else:
            cards = hand_row(words, behaviour, hand, play, view.refusal)
            prompt, bar = words("pad.your_turn"), [button("draw", partial(self._draw, view))]
        if self.draws_by_itself:
            prompt = self._prompt(None)
        pad = table_pad(words, behaviour, table)._replace(prompt=prompt, must_act=bool(view))
        if table.you is not None:
            pad = pad._replace(rows=[cards], bar=bar)
        return with_hint(words, pad, self.hint) if view and self.hint and behaviour.hints else pad

    def _prompt(self, hint: Move | None) -> str:
        words, view, table = self._services.words, self.to_move, self._animation.picture
        turn = table.turn
        if self._services.desktop.dialog:
            return ""
        if self.misfit:
            return self.misfit
        if hint:
            return words("prompt.hint", move=move_name(words, hint))
        if self.awaiting_hint:
            return words("prompt.thinking")
        if view is None:
            if self._animation.view.phase == "ended":
                return words("prompt.over")
            if turn is None or turn == table.you:
                return ""
            return words("prompt.wait", name=words.name(table.names[turn]))
        can_play = next(iter(view.offers)) != DRAW
        if view.drawn:
            return words("prompt.drawn")
        if self.draws_by_itself:
            stuck = view.refusal(view.hand[0]) is Refusal.LAST_CARD
            return words(
                f"forced.{'take' if view.owed else 'last_card' if stuck else 'draw'}", n=view.owed
            )
        if view.owed:
            return words("prompt.add_gift" if can_play else "prompt.take", n=view.owed)
        return words("prompt.play" if can_play else "prompt.draw")

    def explained_card(self) -> tuple[Rect, Face, Refusal | None] | None:
        """Return the place and face of the card pointed at, and any reason against playing it."""
        services, table, view = self._services, self._animation.picture, self.to_move
        if (
            not services.behaviour.balloons
            or not self._animation.at_rest
            or services.desktop.dialog
        ):
            return None
        count, cursor = len(self.hand), self.cursor if view else None
        raised = self.touch_picker.raised(count) if view else None
        cursor = self.touch_picker.picked if raised else cursor
        place = card_at(self._pointer, count) if cursor is None else cursor
        if place is not None:
            rect = raised or slots(BOTTOM, count, True)[place]._replace(y=TRAYS[BOTTOM].y + 4)
            return rect, self.hand[place], view.refusal(self.hand[place]) if view else None
        if table.top is not None and FIELD.holds(self._pointer):
            return FIELD, table.top, None
        if table.turned and PILE.holds(self._pointer):
            return PILE.moved(PILE.w, 60), table.turned, None
        return None
