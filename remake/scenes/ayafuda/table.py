"""Live play from one seat: updates acted out in their order, and choices sent as commands."""

from collections import deque
from collections.abc import Callable
from functools import partial
from typing import Any

from remake.ai.budget import Task
from remake.ayafuda import Card, Color, Move
from remake.referee.ayafuda.commands import AskHint
from remake.referee.ayafuda.events import Hint
from remake.referee.ayafuda.view import MatchView
from remake.referee.messages import Ready, Refused, Update
from remake.referee.seat import Seat
from remake.scenes.ayafuda.animation import Animation
from remake.scenes.ayafuda.color_dialog import ColorDialog
from remake.scenes.ayafuda.controls import ORDERS, Controls
from remake.scenes.ayafuda.explaining import explain_table
from remake.scenes.ayafuda.faces import FaceClock, Faces
from remake.scenes.ayafuda.how_to_play import how_to_play
from remake.scenes.ayafuda.painting import warming_up
from remake.scenes.ayafuda.results import RoundResult, Standings
from remake.scenes.ayafuda.scores import ScoreSheet
from remake.scenes.services import Scene, Services
from remake.toolbox.canvas import Canvas
from remake.toolbox.geometry import Point
from remake.toolbox.input import TICKS, Input
from remake.toolbox.menus import Item, Menu
from remake.toolbox.words import Words


class MatchTable(Scene):
    def __init__(
        self,
        services: Services,
        seat: Seat[MatchView],
        new_match: Callable[[], None],
        review: Callable[[], None],
    ) -> None:
        self.animation = Animation(services, seat.first_view)
        self.controls = Controls(services, self.animation, self.choose, self._ask_hint)
        self._services, self._seat = services, seat
        self._new_match, self._review = new_match, review
        self._updates: deque[Update[MatchView]] = deque()  # still to be acted out
        self._faces = FaceClock()
        self._result_seen = 0  # of which round
        self._standings_seen = False

    @property
    def view(self) -> MatchView:
        """As far as the table has been acted out."""
        return self.animation.view

    @property
    def busy(self) -> bool:
        view = self.view
        thinking = any(each.computer and each.player == view.turn for each in view.players)
        return self._services.machine.shows_watch and (thinking or self.controls.awaiting_hint)

    def tasks(self) -> list[Task[Any]]:
        return self._seat.tasks()

    def handle(self, input: Input) -> None:
        if input.pressed or input.plain_key == "space":
            self.animation.hurry()
            if self.view.phase == "ended" and not self._services.desktop.windows:
                self._standings_seen = False
        self.controls.handle(input)

    def tick(self) -> bool:
        animation, controls = self.animation, self.controls
        if animation.at_rest:
            # The computer players' pauses run from when the table is still.
            self._seat.pass_time(animation.speed / TICKS)
            changed = self._listen()
            if animation.at_rest and self.view.score:
                self._show_results()
        else:
            changed, view = animation.tick(), controls.to_move
            if view and not view.drawn and not self._services.desktop.dialog:
                self._services.sound("turn")
        next(warming_up(), None)
        if changed or animation.at_rest:  # in an animation, faces move only at its steps
            ticks = 1 if animation.at_rest else self._services.machine.ticks_a_step
            changed |= self._faces.tick(animation.picture, self._services.settings.talk, ticks)
        return controls.tidy() or changed

    def _listen(self) -> bool:
        """Take in the news, and begin on the next update. Whether there was any."""
        controls, heard = self.controls, self._seat.news()
        for news in heard:
            if isinstance(news, Refused):
                controls.awaiting_answer = controls.awaiting_hint = False
                self._services.sound("beep")
            elif isinstance(hint := news.events[-1], Hint):
                controls.hint, controls.awaiting_hint = hint.move.move, False
            else:
                self._updates.append(news)
        if self._updates and self.animation.at_rest:
            controls.hint, controls.awaiting_hint, controls.awaiting_answer = None, False, False
            self.animation.perform(self._updates.popleft())
            return True
        return bool(heard)

    def _show_results(self) -> None:
        services, view = self._services, self.view
        if self._result_seen != view.round:
            self._result_seen = view.round  # the table stands still until the dialog is gone
            services.open(RoundResult(services, view, ("button.ok", None)))
        elif view.moves:
            self._seat.send(Ready())
            self._listen()
        elif view.phase == "ended" and not self._standings_seen:
            self._standings_seen = True
            choices = ("button.review", self._review), ("button.close", None)
            services.open(Standings(services, view, *choices, ("button.again", self._new_match)))

    def choose(self, choice: Move | Card, place: int | None) -> None:
        """Our move, or a four-colour card whose colour is still to be named."""
        self.animation.picked = place
        if isinstance(choice, Move):
            self._send(choice)
            return

        def name(color: Color) -> None:
            self._send(Move.play(choice, color))

        def ask() -> None:
            cancel = partial(self.animation.take_back, place)
            self._services.open(
                ColorDialog(self._services.behaviour, self.controls.hand, name, cancel)
            )

        self.animation.lay_down(choice, ask)

    def _send(self, move: Move) -> None:
        self.controls.awaiting_answer = True
        self._seat.send(self.view.offers[move])
        self._listen()

    def _ask_hint(self) -> None:
        if self.controls.to_move:
            self.controls.awaiting_hint = True
            self._seat.send(AskHint())

    def draw(self, canvas: Canvas) -> None:
        faces, dialog = self._faces.faces, self._services.desktop.dialog
        if dialog:  # nobody is left in mid-blink
            faces = Faces(() if isinstance(dialog, Standings) else faces.speech)
        self.controls.draw(canvas, faces)

    def explain(self, words: Words, point: Point) -> str:
        if self.controls.explained_card():
            return ""
        return explain_table(words, self.animation.picture, self._services.behaviour, point)

    def game_items(self) -> list[Item | None]:
        services, words = self._services, self._services.words
        sheet = partial(ScoreSheet, lambda: self.view)
        hint = Item(words("menu.hint"), self._ask_hint, "i", enabled=bool(self.controls.to_move))
        return [
            Item(words("menu.sort"), self.controls.sort, "s"),
            Item(words("menu.score"), lambda: services.open(sheet()), "t"),
            hint._replace(shown=services.behaviour.hints),
            Item(words("menu.review"), self._review, "r", enabled=self.view.phase == "ended"),
            None,
            Item(words("menu.how_to_play"), lambda: services.open(how_to_play()), "/"),
        ]

    def own_menus(self) -> list[Menu]:
        services = self._services
        items = [services.option(f"sorted.{o}".lower(), "keep_sorted", o) for o in (None, *ORDERS)]
        return [Menu(services.words("menu.table"), items)] * services.behaviour.keeps_sorted
