"""Live play: whose move it is, and what happens next."""

from collections.abc import Callable
from functools import partial
from typing import Any

from remake.ai import Player, player
from remake.ai.budget import Task
from remake.ayafuda import DRAW, Card, Color, Move, Round
from remake.scenes.ayafuda.animation import SPEEDS, Animation
from remake.scenes.ayafuda.color_dialog import ColorDialog
from remake.scenes.ayafuda.controls import ORDERS, Controls
from remake.scenes.ayafuda.how_to_play import how_to_play
from remake.scenes.ayafuda.layout import PERSON
from remake.scenes.ayafuda.live_match import LiveMatch
from remake.scenes.ayafuda.scores import RoundResult, ScoreSheet, Standings
from remake.scenes.services import Scene, Services
from remake.toolbox.canvas import Canvas
from remake.toolbox.input import Input
from remake.toolbox.menus import Item, Menu

AUTOMATIC_FOUR_TICKS = 12


class MatchTable(Scene):
    def __init__(
        self,
        services: Services,
        live: LiveMatch,
        new_match: Callable[[], None],
        review: Callable[[], None],
    ) -> None:
        self.live, self.match = live, live.match
        self.animation = Animation(services, live.match)
        self.seat = Controls(services, self.animation, live, self._choose, self._ask_hint)
        self.thinking: Task[Move] | None = None
        self._hinting: Task[Move] | None = None
        self._services, self._new_match, self._review = services, new_match, review
        self._waited = 0.0  # ticks since the table came to rest
        self._result_seen = False
        self._standings_seen = False

    @property
    def busy(self) -> bool:
        return self._services.machine.shows_watch and bool(self.thinking or self._hinting)

    def tasks(self) -> list[Task[Any]]:
        return [task for task in (self.thinking, self._hinting) if task]

    def handle(self, input: Input) -> None:
        if input.pressed or input.plain_key == "space":
            self.animation.hurry()
            if (
                self.match.finished
                and self.animation.at_rest
                and not self._services.desktop.windows
            ):
                self._standings_seen = False
        self.seat.handle(input)

    def tick(self) -> bool:
        round = self.match.in_play
        if round and round.turn != PERSON and not self.thinking:
            self.thinking = self._think(self.live.players[round.turn], round)
        if self.animation.at_rest:
            changed = self._take_hint()
            if round:
                self._move_on(round)
            else:
                self._between_rounds()
            changed |= not self.animation.at_rest
        else:
            changed = self.animation.tick()
            if self.seat.round and not self.seat.round.drawn and not self._services.desktop.dialog:
                self._services.sound("turn")
        return self.seat.tidy() or changed

    def _think(self, thinker: Player, round: Round) -> Task[Move]:
        return Task(thinker.think(round.view(round.turn)), self._services.machine.allowance)

    def _move_on(self, round: Round) -> None:
        self._waited += self.animation.speed
        if self.thinking:
            # The pause is the same whether or not there was anything to think about. After a
            # draw there is none, or it would show that the card fitted.
            pause = 0 if round.drawn else self._services.machine.pause_ticks
            if self._waited >= pause and self.thinking.latest:
                self._make(self.thinking.latest)
        elif round.must_take_four and self._waited >= AUTOMATIC_FOUR_TICKS:
            self._make(DRAW)

    def _take_hint(self) -> bool:
        if not (self._hinting and self._hinting.done):
            return False
        self.seat.hint, self._hinting = self._hinting.latest, None
        return True

    def _between_rounds(self) -> None:
        match, services, names = self.match, self._services, self.live.names
        if not match.between_rounds or (match.all_dealt and not match.finished):
            self.animation.perform(self.live.advance(), match)
        elif match.rounds and not self._result_seen:
            self._result_seen = True  # the table stands still until the dialog is gone
            services.open(RoundResult(services.words, match, names, ("button.ok", None)))
        elif not match.finished:
            self._result_seen = False
            self.animation.perform(self.live.advance(), match)
        elif not self._standings_seen:
            self._standings_seen = True
            choices = ("button.review", self._review), ("button.close", None)
            services.open(
                Standings(services.words, match, names, *choices, ("button.again", self._new_match))
            )

    def _choose(self, choice: Move | Card, place: int | None) -> None:
        """The person's move, or a four-colour card whose colour is still to be named."""
        if isinstance(choice, Move):
            self._make(choice, place)
            return

        def name(color: Color) -> None:
            self._make(Move.play(choice, color))

        def ask() -> None:
            cancel = partial(self.animation.take_back, place, self.match)
            hand = self.animation.picture.hands[PERSON]
            self._services.open(ColorDialog(self._services.behaviour, hand, name, cancel))

        self.animation.lay_down(choice, place, ask)

    def _make(self, move: Move, place: int | None = None) -> None:
        self.animation.perform(self.live.make(move), self.match, place)
        self.thinking = self._hinting = self.seat.hint = None
        self._waited = 0

    def _ask_hint(self) -> None:
        if round := self.seat.round:
            seed = len(self.live.record.events)
            self._hinting = self._think(player("expert", seed), round)

    def draw(self, canvas: Canvas) -> None:
        self.seat.draw(canvas, awaiting_hint=self._hinting is not None)

    def game_items(self) -> list[Item | None]:
        services, words = self._services, self._services.words
        sheet = partial(ScoreSheet, lambda: self.match, self.live.names)
        hint = Item(words("menu.hint"), self._ask_hint, "i", enabled=bool(self.seat.round))
        return [
            Item(words("menu.sort"), self.seat.sort, "s"),
            Item(words("menu.score"), lambda: services.open(sheet()), "t"),
            hint._replace(shown=services.behaviour.hints),
            Item(words("menu.review"), self._review, "r", enabled=self.match.finished),
            None,
            Item(words("menu.how_to_play"), lambda: services.open(how_to_play()), "/"),
        ]

    def own_menus(self) -> list[Menu]:
        services = self._services
        items: list[Item | None] = []
        if services.behaviour.keeps_sorted:
            items += [
                services.option(f"sorted.{o}".lower(), "keep_sorted", o) for o in (None, *ORDERS)
            ]
        if services.behaviour.sets_speed:
            items += [
                None,
                *(services.option(f"speed.{speed}", "speed", speed) for speed in SPEEDS),
            ]
        return [Menu(services.words("menu.table"), items)] if items else []

    def close(self) -> None:
        self.live.close()
