"""A recorded match in the viewer."""

from collections.abc import Callable
from functools import partial

from remake.ai.coach.review import Rating
from remake.ayafuda import Color, Match, Play
from remake.ayafuda.cards import COLORS
from remake.scenes.ayafuda.aids import draw_aids
from remake.scenes.ayafuda.animation import Animation
from remake.scenes.ayafuda.color_dialog import ColorDialog
from remake.scenes.ayafuda.how_to_play import how_to_play
from remake.scenes.ayafuda.layout import LEFT_FELT, PERSON, STRIP
from remake.scenes.ayafuda.painting import draw_action, draw_table
from remake.scenes.ayafuda.scores import RoundResult, ScoreSheet, Standings
from remake.scenes.ayafuda.wording import rating_note
from remake.scenes.services import Services
from remake.scenes.viewer import Replay
from remake.storage.records import Record
from remake.toolbox.buttons import Button
from remake.toolbox.canvas import Canvas
from remake.toolbox.geometry import Rect
from remake.toolbox.menus import Item
from remake.toolbox.palette import CREAM

NAMING_TICKS = 100  # how long the colour dialog stays up
PAUSE_TICKS, RESULT_TICKS = 22, 180


class MatchReplay(Replay):
    controller_rect = STRIP

    def __init__(
        self,
        services: Services,
        record: Record,
        play_from: Callable[[int], None],
        review: Callable[[], None],
        ratings: Callable[[], list[Rating]],
    ) -> None:
        super().__init__(record)
        self.ratings = ratings  # asked for each time, since a review may begin later
        self._services, self._review = services, review
        self._play_from_here = lambda: play_from(self.position)
        self._names = record.start.players
        self.match = Match()
        self.animation = Animation(services, self.match)
        self._naming: tuple[Color, float] | None = None  # the colour, and the ticks left
        rows = (Rect(LEFT_FELT.x, 136 + 25 * row, LEFT_FELT.w, 20) for row in range(3))
        self.buttons += [
            Button(next(rows), "button.all_hands", self.toggle_hands, ("a",)),
            Button(next(rows), "button.play_from_here", self._play_from_here, ("p",)),
            Button(next(rows), "button.review", review, ("r",)),
        ]

    @property
    def at_rest(self) -> bool:
        return self.animation.at_rest and not self._naming

    @property
    def linger(self) -> int:
        return RESULT_TICKS if self.match.rounds and self.match.between_rounds else PAUSE_TICKS

    def toggle_hands(self) -> None:
        self.animation.all_hands = not self.animation.all_hands
        self.buttons[0].label = (
            "button.own_hand" if self.animation.all_hands else "button.all_hands"
        )
        self.seek(self.position)

    def seek(self, position: int) -> None:
        match = self.timeline.game_at(position)
        assert isinstance(match, Match)
        self.position, self.match, self._naming = position, match, None
        self.animation.reset(match)
        self.buttons[1].enabled = not match.all_dealt

    def step(self) -> None:
        event = self.timeline.record.events[self.position]
        self.position += 1
        self.match.push(event)
        self.buttons[1].enabled = not self.match.all_dealt
        if isinstance(event, Play) and event.seat == PERSON and event.color:
            self.animation.lay_down(event.card, None, partial(self._show_dialog, event.color))
        else:
            self.animation.perform(event, self.match)

    def _show_dialog(self, color: Color) -> None:
        self._naming = color, NAMING_TICKS

    def tick(self, pace: float) -> bool:
        if self._naming:
            color, left = self._naming
            self._naming = color, left - pace
            if left <= pace:
                self._naming = None
                self.animation.perform(self.timeline.record.events[self.position - 1], self.match)
            return True
        changed = self.animation.tick(pace)
        if changed and self.at_rest:
            self.animation.reset(self.match)  # the hand in the record's order, however we got here
        return changed

    def draw(self, canvas: Canvas) -> None:
        behaviour = self._services.behaviour
        draw_table(canvas, self.animation, self._names, behaviour)
        draw_aids(canvas, self.animation.picture, self._names, behaviour)

    def draw_over_controls(self, canvas: Canvas) -> None:
        behaviour, words, match = self._services.behaviour, canvas.words, self.match
        draw_action(canvas, self.animation.picture, behaviour.corner_marks)
        if self._naming:
            color, left = self._naming
            dialog = ColorDialog(behaviour, self.animation.picture.hands[PERSON])
            dialog.draw(canvas)
            if left < NAMING_TICKS / 4:
                with canvas.moved_to((dialog.rect.x, dialog.rect.y)):
                    dialog.buttons[COLORS.index(color)].draw(canvas, lit=True)
        elif self.at_rest and match.finished:
            Standings(words, match, self._names).draw(canvas)
        elif self.at_rest and match.rounds and match.between_rounds:
            RoundResult(words, match, self._names).draw(canvas)
        elif self.at_rest:
            self._draw_rating(canvas)

    @property
    def covered(self) -> bool:
        return bool(self.match.rounds and self.match.between_rounds)

    def _draw_rating(self, canvas: Canvas) -> None:
        words = canvas.words
        for rating in self.ratings():
            if rating.position == self.position:
                text = rating_note(words, rating)
                note = Rect(LEFT_FELT.x, 222, 138, len(words.wrap(text, 130)) * 15 + 8)
                canvas.box(note, CREAM)
                canvas.paragraph(note.x + 4, note.y + 4, 130, text)

    def game_items(self) -> list[Item | None]:
        services, words = self._services, self._services.words
        sheet = partial(ScoreSheet, lambda: self.match, self._names)
        can_go_on = not self.match.all_dealt
        return [
            Item(words("button.all_hands"), self.toggle_hands, "a", self.animation.all_hands),
            Item(words("button.play_from_here"), self._play_from_here, "p", enabled=can_go_on),
            Item(words("menu.review"), self._review, "r"),
            Item(words("menu.score"), lambda: services.open(sheet()), "t"),
            None,
            Item(words("menu.how_to_play"), lambda: services.open(how_to_play()), "/"),
        ]
