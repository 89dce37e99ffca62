"""`MatchReplay` shows a recorded Ayafuda match in the viewer."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from remake.ai.coach.review import Rating
from remake.ayafuda import Color, Match, Play, Start
from remake.ayafuda.cards import COLORS
from remake.ayafuda.events import MatchEvent
from remake.nicknames import YOU, PlayerName
from remake.referee.ayafuda.view import MatchView, recorded_players
from remake.referee.ayafuda.watched_match import WatchedMatch
from remake.referee.messages import Participant, Update
from remake.scenes.ayafuda.aids import draw_aids
from remake.scenes.ayafuda.animation import Animation
from remake.scenes.ayafuda.art import draw_note
from remake.scenes.ayafuda.balloon_help import explain_table
from remake.scenes.ayafuda.color_dialog import ColorDialog
from remake.scenes.ayafuda.how_to_play import how_to_play
from remake.scenes.ayafuda.layout import IN_A_REPLAY, RATING, REASON, REPLAY_BUTTONS, STRIP
from remake.scenes.ayafuda.narration import table_facts
from remake.scenes.ayafuda.pad import hand_row, table_pad
from remake.scenes.ayafuda.painting import draw_overlays, draw_table
from remake.scenes.ayafuda.plates import Faces
from remake.scenes.ayafuda.results import FinalStandings, RoundResult
from remake.scenes.ayafuda.score_sheet import ScoreSheet
from remake.scenes.ayafuda.wording import rating_note, reason_sentence
from remake.scenes.services import Services
from remake.scenes.viewer import ReplaySource
from remake.storage.records import Record
from remake.storage.settings import Settings
from remake.toolbox.buttons import Button
from remake.toolbox.canvas import Canvas
from remake.toolbox.geometry import Point
from remake.toolbox.input import Input
from remake.toolbox.menus import Item
from remake.toolbox.pad import Pad, Row, Table
from remake.toolbox.transcript import written_by
from remake.toolbox.windows import Dialog
from remake.toolbox.words import Words

NAMING_TICKS = 100  # how long the colour dialog stays up
_MISTAKE_KEYS = {"n": 1, "b": -1}
PAUSE_TICKS, RESULT_TICKS = 22, 180


def players_at(record: Record, settings: Settings, position: int | None) -> tuple[Participant, ...]:
    """Return the players after `position` events, or at the end if that is None.

    Records hold no portraits, so the person gets the one that is chosen now.
    """
    assert isinstance(record.start, Start)
    players = list(recorded_players(record.start))
    for before, lines in record.seatings.items():
        for line in lines if position is None or before <= position else ():
            computer = line.level != "person"
            players[line.seat] = Participant(player=line.seat, name=line.name, computer=computer)
    own = players[record.you]
    if not own.computer and own.name in (settings.name, YOU):
        unnamed = own.name != settings.name and not record.start.shared
        players[record.you] = replace(own, portrait=settings.portrait, unnamed=unnamed)
    return tuple(players)


class ReplayActions(NamedTuple):
    """Holds the callbacks of a replay's buttons. Most take the record and the seat being viewed."""

    play_from: Callable[[Record, int, int], None]  # also takes the position
    review: Callable[[Record, int], None]
    ratings: Callable[[Record, int], list[Rating]]
    same_deals: Callable[[Record], None]


class MatchReplay(ReplaySource):
    controller_rect = STRIP

    def __init__(
        self, services: Services, record: Record, seat: int, actions: ReplayActions
    ) -> None:
        super().__init__(record, seat)
        self._services, self._actions = services, actions
        self._watched = WatchedMatch(Match())
        self.animation = Animation(services, self.view)
        self._naming: tuple[Color, float] | None = None  # the colour, and the ticks left
        rows = (REPLAY_BUTTONS.moved(0, 24 * row) for row in range(3))
        self.buttons += [
            Button(next(rows), "button.all_hands", self.toggle_hands, ("a",)),
            Button(next(rows), "button.play_from_here", self._play_from_here, ("p",)),
            Button(next(rows), "button.review", self._review, ("r",)),
        ]

    @property
    def at_rest(self) -> bool:
        return self.animation.at_rest and not self._naming

    @property
    def linger(self) -> int:
        return RESULT_TICKS if self.covered else PAUSE_TICKS

    @property
    def view(self) -> MatchView:
        players = players_at(self.timeline.record, self._services.settings, self.position)
        return self._watched.view(self.seat, players, self.all_hands)

    @property
    def names(self) -> Sequence[PlayerName]:
        return self.view.names

    def ratings(self) -> list[Rating]:
        """Return the coach's ratings of the viewed seat's moves. A running review adds to them."""
        return self._actions.ratings(self.timeline.record, self.seat)

    def _review(self) -> None:
        self._actions.review(self.timeline.record, self.seat)

    def _play_from_here(self) -> None:
        self._actions.play_from(self.timeline.record, self.seat, self.position)

    def _same_deals(self) -> None:
        self._actions.same_deals(self.timeline.record)

    def _mistake_beside(self, step: int) -> int | None:
        """Return the position of the next mistake if `step` is 1, or the previous if it is -1."""
        places = [rating.position for rating in self.ratings() if rating.is_mistake][::step]
        return next((place for place in places if (place - self.position) * step > 0), None)

    def _go_to_mistake(self, step: int) -> None:
        if (position := self._mistake_beside(step)) is None:
            self._services.sound("beep")
        else:
            self.jump(position)

    def handle(self, input: Input) -> bool:
        if step := _MISTAKE_KEYS.get(input.plain_key):
            self._go_to_mistake(step)
        return bool(step)

    def toggle_hands(self) -> None:
        self.all_hands = not self.all_hands
        self.buttons[0].label = "button.own_hand" if self.all_hands else "button.all_hands"
        self.seek(self.position)

    def seek(self, position: int) -> None:
        if self.all_hands or self.seat != self.timeline.record.you:
            self._services.library.note_cards_seen(self.timeline.record)
        # Apply the last event through `WatchedMatch`, which hides a card drawn in secret.
        match = self.timeline.game_at(max(position - 1, 0))
        assert isinstance(match, Match)
        self.position, self._watched, self._naming = max(position - 1, 0), WatchedMatch(match), None
        if position:
            self._advance()
        self.buttons[1].enabled = not self._watched.match.all_dealt
        self.animation.reset(self.view)
        words = self._services.words
        self._services.desktop.news += table_facts(words, self.animation.picture)[:1]

    def step(self) -> None:
        event = self._advance()
        self.buttons[1].enabled = not self._watched.match.all_dealt
        if isinstance(event, Play) and event.seat == self.seat and event.color:
            self.animation.lay_down(event.card, partial(self._show_dialog, event.color))
        else:
            self._perform()

    def _advance(self) -> MatchEvent:
        event: MatchEvent = self.timeline.record.events[self.position]
        self.position += 1
        self._watched.push(event)
        return event

    def _perform(self) -> None:
        told = self._watched.told(self.seat, self.all_hands)
        self.animation.perform(Update(tuple(told), self.view))

    def _show_dialog(self, color: Color) -> None:
        self._naming = color, NAMING_TICKS

    def tick(self, pace: float) -> bool:
        if self._naming:
            color, left = self._naming
            self._naming = color, left - pace
            if left <= pace:
                self._naming = None
                self._perform()
            return True
        changed = self.animation.tick(pace)
        if changed and self.at_rest:
            # This orders the hand as a jump to this position would.
            self.animation.reset(self.view)
        return changed

    def draw(self, canvas: Canvas) -> None:
        behaviour = self._services.behaviour
        draw_table(canvas, self.animation.picture, behaviour, Faces())
        draw_aids(canvas, self.animation.picture, behaviour, IN_A_REPLAY)

    def draw_over_controls(self, canvas: Canvas) -> None:
        behaviour, view = self._services.behaviour, self.animation.view
        table, talk = self.animation.picture, behaviour.talk and view.phase != "ended"
        remarks = tuple(table.remarks) if talk else ()
        draw_overlays(canvas, table, behaviour, Faces(remarks))
        if self._naming:
            color, left = self._naming
            dialog = ColorDialog(behaviour, self.animation.picture.own_hand)
            dialog.draw(canvas)
            if left < NAMING_TICKS / 4:
                with canvas.moved_to((dialog.rect.x, dialog.rect.y)):
                    dialog.buttons[COLORS.index(color)].draw(canvas, lit=True)
        elif result := self._result():
            result.draw(canvas)
        elif self.at_rest and self.shows_controls:
            self._draw_rating(canvas)

    @property
    def covered(self) -> bool:
        return self._watched.phase in ("scored", "ended")

    def _result(self) -> Dialog | None:
        view = self.animation.view
        kind = {"scored": RoundResult, "ended": FinalStandings}.get(view.phase)
        return kind(self._services, view) if kind and self.at_rest else None

    def _draw_rating(self, canvas: Canvas) -> None:
        words = canvas.words
        for rating in self.ratings():
            if rating.position == self.position:
                draw_note(canvas, RATING, rating_note(words, rating))
                if reason := rating.reason:
                    draw_note(
                        canvas, REASON, reason_sentence(words, reason, self.animation.view.players)
                    )

    def explain(self, words: Words, point: Point) -> str:
        if (result := self._result()) and result.outline.holds(point):
            return result.explain(words, point)
        behaviour = self._services.behaviour._replace(prompts=False)
        return explain_table(words, self.animation.picture, behaviour, point, IN_A_REPLAY)

    def pad(self, words: Words) -> Pad:
        behaviour, table = self._services.behaviour, self.animation.picture
        rows: list[Row | Table] = [Row([t]) for _, t in written_by(self._draw_rating, words)]
        if result := self._result():
            rows += result.pad(words).rows
        elif not (self._naming and behaviour.dialog_hides_hand):
            rows.append(hand_row(words, behaviour, table.own_hand))
        return table_pad(words, behaviour, table)._replace(rows=rows)

    def facts(self, words: Words) -> list[str]:
        return table_facts(words, self.animation.picture)

    def game_items(self) -> list[Item | None]:
        services, words = self._services, self._services.words
        sheet = partial(ScoreSheet, lambda: self.animation.view)
        can_go_on, finished = not self._watched.match.all_dealt, self.timeline.record.game.finished
        return [
            Item(words("button.all_hands"), self.toggle_hands, "a", self.all_hands),
            Item(words("button.play_from_here"), self._play_from_here, "p", enabled=can_go_on),
            Item(words("menu.review"), self._review, "r"),
            *(
                Item(
                    words(f"menu.mistake_{key}"),
                    partial(self._go_to_mistake, step),
                    enabled=self._mistake_beside(step) is not None,
                )
                for key, step in _MISTAKE_KEYS.items()
            ),
            Item(words("menu.same_deals"), self._same_deals, enabled=finished),
            Item(words("menu.score"), lambda: services.open(sheet()), "t"),
            None,
            Item(words("menu.how_to_play"), lambda: services.open(how_to_play()), "/"),
        ]
