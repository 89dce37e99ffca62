"""`MatchScene` is the scene for playing Ayafuda. It animates updates and sends moves."""

from collections import deque
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from remake.ai.budget import Task
from remake.ai.coach.reasons import Reason
from remake.ayafuda import Card, Color, Move
from remake.ayafuda.events import SEATS
from remake.events import Ready
from remake.referee.ayafuda.commands import AskHint
from remake.referee.ayafuda.events import Hint
from remake.referee.ayafuda.view import MatchView
from remake.referee.messages import Back, FreshView, Refused, Said, Update
from remake.referee.seat import Seat
from remake.scenes.ayafuda.aids import draw_card_balloon
from remake.scenes.ayafuda.animation import HURRIED, Animation, moves_cards
from remake.scenes.ayafuda.art import art, draw_note
from remake.scenes.ayafuda.balloon_help import explain_table
from remake.scenes.ayafuda.color_dialog import ColorDialog
from remake.scenes.ayafuda.controls import ORDERS, Controls
from remake.scenes.ayafuda.how_to_play import how_to_play
from remake.scenes.ayafuda.layout import FIELD, NOTE, PILE, card_at
from remake.scenes.ayafuda.narration import table_facts
from remake.scenes.ayafuda.painting import preload_steps
from remake.scenes.ayafuda.plates import FaceClock, Faces
from remake.scenes.ayafuda.presence import Presence
from remake.scenes.ayafuda.results import FinalStandings, NextLevel, ResultDialogs
from remake.scenes.ayafuda.score_sheet import ScoreSheet
from remake.scenes.ayafuda.wording import reason_sentence
from remake.scenes.services import Scene, Services
from remake.toolbox.buttons import Buttons
from remake.toolbox.canvas import Canvas
from remake.toolbox.geometry import Point
from remake.toolbox.input import TICKS, Input
from remake.toolbox.menus import Item, submenu
from remake.toolbox.pad import IN_BAR, Control, Pad, Row
from remake.toolbox.windows import Choice
from remake.toolbox.words import Words

FURTHEST_BEHIND = 12  # with more moves than this waiting, the table skips their animations
NOTE_SECONDS = 4


class MatchScene(Scene):
    gives_hints = True

    def __init__(
        self,
        services: Services,
        seat: Seat[MatchView],
        review: Callable[[], object] | None = None,
        again: Choice = ("button.again", None),
        harder: NextLevel | None = None,
    ) -> None:
        """Make the scene. The final standings offer `review`, `again` and `harder`."""
        self.animation = Animation(services, seat.first_view)
        self.controls = Controls(
            services, self.animation, self.choose, self._ask_hint, self.object_to, seat.can_wait
        )
        self._services, self._seat = services, seat
        self._review = review
        self.buttons = Buttons()  # drawn on the table, such as the tutorial's Skip
        self.notice = ""  # a note that is shown on the table for as long as it is set
        self.presence = Presence(seat.first_view, seat.now)
        self._updates: deque[Update[MatchView]] = deque()  # waiting to be animated
        self._faces = FaceClock()
        self._result_dialogs = ResultDialogs(
            services,
            self._be_ready,
            ("button.review", review),
            ("button.close", None),
            again,
            harder=harder,
        )
        self._color_dialog: ColorDialog | None = None
        self._timed_note: tuple[str, float] = "", 0  # a note, and until when it shows
        self._reason: Reason | None = None  # why the hinted move is best
        self._drawn_note = ""
        # The view in which the player last clicked the drawn card on the pile, which does nothing.
        self._pile_clicked_at: MatchView | None = None
        # The pad shows this text in place of a beep, until the view changes.
        self._objection = "", self.view
        self._announced_turn = self._turn()
        self._was_to_move = bool(self.controls.to_move)

    @property
    def can_wait(self) -> bool:
        return self._seat.can_wait

    @property
    def view(self) -> MatchView:
        """The view that the animation has reached, which may be behind the referee's."""
        return self.animation.view

    @property
    def busy(self) -> bool:
        view = self.view
        thinking = any(each.computer and each.player == view.turn for each in view.players)
        return self._services.machine.shows_watch and (thinking or self.controls.awaiting_hint)

    def tasks(self) -> list[Task[Any]]:
        return self._seat.tasks()

    def handle(self, input: Input) -> None:
        if self.buttons.handle(input):
            return
        if input.pressed or input.plain_key == "space":
            self.animation.hurry()
            if self.view.phase == "ended" and not self._services.desktop.windows:
                self._result_dialogs.show_podium_again()
        if input.pressed and self.presence.own_away:
            self._seat.send(Back())
        self.controls.handle(input)

    def pointed_at(self, point: Point) -> object:
        controls = self.controls
        card = card_at(point, len(controls.hand))
        return card, controls.cursor, FIELD.holds(point), PILE.holds(point)

    def tick(self) -> bool:
        animation, services, changed = self.animation, self._services, self.buttons.tick()
        if animation.at_rest:
            # A computer player's pause begins only when the animation has ended.
            self._seat.pass_time(animation.speed / TICKS)
        else:
            changed |= animation.tick(min(1 + 2 * self._moves_waiting, HURRIED))
        changed |= self._read_news()
        self.controls.tick()
        if animation.at_rest:
            self._result_dialogs.follow(self.view)
        if (turn := self._turn()) not in (None, self._announced_turn):
            self._announced_turn = turn
            services.sound("turn")
        to_move = bool(self.controls.to_move)
        if to_move and not self._was_to_move and not services.desktop.front:
            # A click that was meant to hurry the animation must not play a card.
            services.desktop.ignore_second_click()
        changed |= to_move != self._was_to_move
        self._was_to_move = to_move
        next(preload_steps(), None)
        if changed or animation.at_rest:  # during an animation, portraits move only at its steps
            ticks = 1 if animation.at_rest else services.machine.ticks_a_step
            changed |= self._faces.tick(animation.picture, services.behaviour.talk, ticks)
        if self.presence.tick(self._seat.now):
            changed = True
            if self.presence.urgent:
                services.sound("tick")
        drawn, self._drawn_note = self._drawn_note, self._note()
        return self.controls.sort_if_due() or changed or drawn != self._drawn_note

    @property
    def _moves_waiting(self) -> int:
        return sum(map(moves_cards, self._updates))

    def _turn(self) -> int | None:
        """Return a number that identifies the person's turn if they have yet to act, or None."""
        view = self.controls.to_move
        return next(iter(view.offers.values())).at if view and not view.drawn else None

    def _read_news(self) -> bool:
        """Read the referee's messages and animate the next update. Return True on a change."""
        animation, all_news = self.animation, self._seat.news()
        for news in all_news:
            if isinstance(news, Refused):
                self._take_refusal(news.why)
            else:
                self._take_update(news)
        if self._moves_waiting > FURTHEST_BEHIND:
            self._skip_to(self._updates[-1].view)
        changed = bool(all_news)
        while self._updates and animation.at_rest:
            update, changed = self._updates.popleft(), True
            if moves_cards(update):
                self._cancel_choice()
                animation.perform(update)
            else:
                animation.refresh(update.view)
        return changed

    def _take_update(self, update: Update[MatchView]) -> None:
        self.presence.set_view(update.view, self._seat.now)
        self._updates.append(update)
        for event in update.events:
            if isinstance(event, Hint):
                self.controls.hint, self.controls.awaiting_hint = event.move.move, False
                self._reason = event.reason
            elif isinstance(event, Said):
                self._say(event)
        if any(isinstance(event, FreshView) for event in update.events):
            self._skip_to(update.view)

    def _skip_to(self, view: MatchView) -> None:
        self._updates.clear()
        self._cancel_choice(same_round=bool(view.score))
        before = self.controls.hand if view.round == self.view.round else []
        self.animation.show(view)
        if hand := self.controls.hand:
            picture = self.animation.picture
            picture.hands[picture.bottom] = [*_in_order(hand, before)]

    def _cancel_choice(self, same_round: bool = False) -> None:
        """Drop the hint, the cursor and any open dialog, because the game has moved past them."""
        controls = self.controls
        controls.hint, controls.awaiting_hint, controls.awaiting_answer = None, False, False
        controls.cursor = None
        if self._color_dialog:
            self._color_dialog.close()
        if not same_round:
            self._result_dialogs.clear()

    def _take_refusal(self, key: str) -> None:
        self._services.sound("beep")
        self.show_note(self._services.words.strings.get(f"refused.{key}", ""))
        if self.controls.awaiting_answer:
            self.animation.put_back()
        self.controls.awaiting_answer = self.controls.awaiting_hint = False

    def _say(self, said: Said) -> None:
        words, key = self._services.words, f"phrase.{said.phrase}"
        if key not in words.strings:  # a later version may have more phrases
            return
        name = words.name(self.presence.name_of(said.player))
        sentence = words("table.watcher_says", name=name, phrase=words(key))
        self._services.desktop.news.append(sentence)
        if said.player < SEATS:
            self._faces.say(said.player, key)
        else:
            self.show_note(sentence)

    def show_note(self, text: str) -> None:
        """Show a note on the table for a few seconds."""
        self._timed_note = text, self._seat.now + NOTE_SECONDS

    @property
    def coach_speaks(self) -> bool:
        controls, services = self.controls, self._services
        waiting = controls.hint and controls.to_move and not services.desktop.dialog
        return bool(waiting) and services.behaviour.hints

    def _note(self, words: Words | None = None) -> str:
        words, (timed, until) = words or self._services.words, self._timed_note
        if self._reason and self.coach_speaks:
            return reason_sentence(words, self._reason, self.view.players)
        if self.notice or (timed and self._seat.now < until):
            return self.notice or timed
        return self.presence.note(words)

    def _be_ready(self) -> None:
        self._seat.send(Ready())
        self._read_news()

    def choose(self, choice: Move | Card, place: int | None) -> None:
        """Make the person's move. For a four-colour card, first ask which colour it names."""
        self.animation.picked = place
        if isinstance(choice, Move):
            self._send(choice)
            return

        def name(color: Color) -> None:
            self._send(Move.play(choice, color))

        def ask() -> None:
            cancel = partial(self.animation.take_back, place)
            behaviour, hand = self._services.behaviour, self.controls.hand
            self._color_dialog = ColorDialog(behaviour, hand, name, cancel)
            self._services.open(self._color_dialog)

        self.animation.lay_down(choice, ask)

    def object_to(self, why: str) -> None:
        """Beep at a click that is not a legal move. The tutorial overrides this to show `why`."""
        self._services.sound("beep")
        if why == "not_pile":
            # A second click suggests that the person is stuck.
            if self._pile_clicked_at is self.view:
                self.show_note(self._services.words("explain.turned"))
            self._pile_clicked_at = self.view
        said = self._services.words("told.no_fit" if why == "no_fit" else "told.refused")
        said = self.controls.misfit or said
        self._objection = said, self.view
        self._services.desktop.news.append(said)

    def _send(self, move: Move) -> None:
        self.controls.awaiting_answer = True
        self._seat.send(self.view.offers[move])
        self._read_news()

    def _ask_hint(self) -> None:
        if self.controls.to_move and self.can_wait and self.gives_hints:
            self.controls.awaiting_hint = True
            self._seat.send(AskHint())

    def draw(self, canvas: Canvas) -> None:
        faces, dialog = self._faces.faces, self._services.desktop.dialog
        if dialog:  # the table is paused, so do not freeze a portrait in mid-blink
            faces = Faces(() if isinstance(dialog, FinalStandings) else faces.speech)
        self.controls.draw(canvas, faces, partial(self.draw_on_cloth, canvas))
        if explained := self.controls.explained_card():
            draw_card_balloon(canvas, *explained, under_note=bool(self._note()))

    def draw_on_cloth(self, canvas: Canvas) -> None:
        self.presence.draw(canvas, self.animation.picture)
        if note := self._note():
            slip = draw_note(canvas, NOTE, note)
            if self.coach_speaks:
                canvas.stamp(art("coach"), slip.x, slip.y - art("coach").rect.h + 2)

    def explain(self, words: Words, point: Point) -> str:
        if (help := self.buttons.explain(words, point)) or self.controls.explained_card():
            return help
        table, behaviour = self.animation.picture, self._services.behaviour
        return self.presence.explain(words, table, point) or explain_table(
            words, table, behaviour, point
        )

    def pad(self, words: Words) -> Pad:
        pad, view = self.controls.pad(words), self.view
        items = {item.key: item for item in self.game_items() if item and item.shown}
        usual = [items["s"], items.get("i", items["t"])]  # Sort, and Hint or else Score
        more = [Control(each.key, each.label, each.action, each.enabled) for each in usual]
        bar = [*pad.bar, *(self.buttons.controls(words) or more)][:IN_BAR]
        if view.phase == "ended":
            bar = [Control("end", words("pad.standings"), self._result_dialogs.show_podium_again)]
        elif self.presence.own_away:
            bar = [Control("back", words("pad.back"), partial(self._seat.send, Back()))]
        said, objected_at = self._objection
        note = "\n".join(filter(None, (said if objected_at is view else "", self._note(words))))
        rows = [*pad.rows, Row([note], "note")] if note else pad.rows
        return pad._replace(rows=rows, bar=bar, seconds=self.presence.seconds)

    def facts(self, words: Words) -> list[str]:
        return table_facts(words, self.animation.picture)

    def game_items(self, *more: Item) -> list[Item | None]:
        services, words = self._services, self._services.words
        sheet = partial(ScoreSheet, lambda: self.view)
        hint = Item(words("menu.hint"), self._ask_hint, "i", enabled=bool(self.controls.to_move))
        ended = self.view.phase == "ended"
        review = (
            [Item(words("menu.review"), self._review, "r", enabled=ended)] if self._review else []
        )
        orders = [services.option(f"sorted.{o}".lower(), "keep_sorted", o) for o in (None, *ORDERS)]
        keep_sorted = submenu(words("menu.keep_sorted"), orders)
        return [
            Item(words("menu.sort"), self.controls.sort, "s"),
            keep_sorted._replace(shown=services.behaviour.keeps_sorted),
            Item(words("menu.score"), lambda: services.open(sheet()), "t"),
            hint._replace(shown=services.behaviour.hints and self.can_wait and self.gives_hints),
            *review,
            *more,
            None,
            Item(words("menu.how_to_play"), lambda: services.open(how_to_play()), "/"),
        ]


def _in_order(hand: Sequence[Card], earlier: Sequence[Card]) -> list[Card]:
    """Return a hand with the cards that it held `earlier` in that order, and newer ones last."""
    known, newer = [], list(hand)
    for card in earlier:
        if card in newer:
            newer.remove(card)
            known.append(card)
    return known + newer
