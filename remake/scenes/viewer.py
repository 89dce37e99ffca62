"""Replays a record with playback controls. Each game supplies a `ReplaySource` that draws it."""

from abc import ABC, abstractmethod
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from remake.nicknames import PlayerName
from remake.scenes.services import Scene, Services
from remake.storage.records import Record
from remake.toolbox.buttons import Button, Buttons
from remake.toolbox.canvas import Canvas
from remake.toolbox.geometry import Point, Rect
from remake.toolbox.input import Input
from remake.toolbox.lists import draw_thumb
from remake.toolbox.menus import Item, Menu, submenu
from remake.toolbox.pad import Control, Pad, Row
from remake.toolbox.palette import BLACK, GREY, INDIGO, SILVER, SLATE, WHITE
from remake.toolbox.words import Words

PACES = (0.5, 1, 2, 4, 8)
LISTED_SEATS = 24  # the most that fit in a menu; those nearest the chosen seat are listed
_ICONS = {
    "previous_round": "#...#...# #..##..## #.###.### ######### #.###.### #..##..## #...#...#",
    "back": "....#.##. ...##.##. ..###.##. .####.##. ..###.##. ...##.##. ....#.##.",
    "play": "..#...... ..###.... ..#####.. ..######. ..#####.. ..###.... ..#......",
    "pause": "..##.##.. ..##.##.. ..##.##.. ..##.##.. ..##.##.. ..##.##.. ..##.##..",
    "forward": ".##.#.... .##.##... .##.###.. .##.####. .##.###.. .##.##... .##.#....",
    "next_round": "#...#...# ##..##..# ###.###.# ######### ###.###.# ##..##..# #...#...#",
}


class Timeline:
    """Finds the rounds and lines of a record. A position is the number of events applied."""

    def __init__(self, record: Record) -> None:
        self.record, self.game_at = record, record.game_at
        self.end = len(record.events)
        self.round_starts = list(record.round_starts)

    def position_of_line(self, line: int) -> int:
        return bisect_right(self.record.lines, line)

    def round_at(self, position: int) -> int:
        return bisect_right(self.round_starts, position)

    def next_round(self, position: int) -> int:
        later = self.round_at(position)
        return self.round_starts[later] if later < len(self.round_starts) else self.end

    def previous_round(self, position: int) -> int:
        earlier = bisect_left(self.round_starts, position)
        return self.round_starts[earlier - 1] if earlier else 0


class ReplaySource(ABC):
    """Each game implements this to draw a record in the replay viewer, as seen from one seat."""

    controller_rect: Rect

    def __init__(self, record: Record, seat: int) -> None:
        self.timeline = Timeline(record)
        self.seat = seat
        self.position = 0
        self.all_hands = False
        self.buttons = Buttons()
        self.playing = False
        self.shows_controls = True  # False in a saved picture or film

    def jump(self, position: int) -> None:
        """Pause, and show the table after `position` events, clamped to the record's length."""
        self.playing = False
        self.seek(min(max(position, 0), self.timeline.end))

    @property
    def covered(self) -> bool:
        """True while a round's or match's result covers the replay's buttons."""
        return False

    @property
    @abstractmethod
    def names(self) -> Sequence[PlayerName]:
        """The names of the players in the record, in the order of their numbers."""

    @property
    @abstractmethod
    def at_rest(self) -> bool: ...

    @property
    @abstractmethod
    def linger(self) -> int:
        """The number of ticks to pause at this position while the replay is playing."""

    @abstractmethod
    def seek(self, position: int) -> None:
        """Show the table as it was after this many events, without animation."""

    @abstractmethod
    def step(self) -> None:
        """Begin the animation of the record's next event."""

    @abstractmethod
    def tick(self, pace: float) -> bool: ...

    @abstractmethod
    def draw(self, canvas: Canvas) -> None: ...

    @abstractmethod
    def game_items(self) -> list[Item | None]: ...

    def draw_over_controls(self, canvas: Canvas) -> None:  # noqa: B027
        pass

    def handle(self, input: Input) -> bool:
        """Handle input that is meant for the table, and return True if it was used."""
        return False

    def explain(self, words: Words, point: Point) -> str:
        return ""

    @abstractmethod
    def pad(self, words: Words) -> Pad:
        """Return this moment as HTML for a phone. The viewer adds the playback buttons."""

    @abstractmethod
    def facts(self, words: Words) -> list[str]: ...

    def toggle_hands(self) -> None:  # noqa: B027
        """Show or hide the other players' hands, if the game has hidden ones."""


@dataclass(eq=False)
class _ControllerButton(Button):
    """This is a playback button. Its label names it, but it may show an icon or other text."""

    face: str = ""  # the name of an icon, or a text to show in place of the label

    def draw(self, canvas: Canvas, lit: bool, focused: bool = False) -> None:
        canvas.box(self.rect, GREY if lit else SILVER)
        canvas.bevel(self.rect.inset(1), *((SLATE, SILVER) if lit else (WHITE, GREY)))
        if self.face in _ICONS:
            x, y = self.rect.center
            canvas.pattern((x - 5, y - 4), _ICONS[self.face], BLACK)
        else:
            canvas.label(self.rect, self.face or canvas.words(self.label))

    def control(self, words: Words) -> Control:
        control = Control(self, words(self.label), self.action, rect=self.rect)
        if self.face not in _ICONS:
            return control._replace(name=f"{control.name} {self.face}".strip(), text=self.face)
        icon = Canvas(9, 7)
        icon.pattern((0, 0), _ICONS[self.face], BLACK)
        return control._replace(picture=icon, data={"icon": self.face})


class Viewer(Scene):
    def __init__(
        self, services: Services, replay: ReplaySource, position: int, close: Callable[[], None]
    ) -> None:
        self.replay, self.pace = replay, 1.0
        self._services = services
        self._lingered = 0.0
        self._dragging = False
        timeline = replay.timeline
        self._commands: dict[str, tuple[str, Callable[[], None]]] = {
            "previous_round": ("up", lambda: replay.jump(timeline.previous_round(replay.position))),
            "back": ("left", lambda: replay.jump(replay.position - 1)),
            "play": ("space", self.toggle_play),
            "forward": ("right", self.step),
            "next_round": ("down", lambda: replay.jump(timeline.next_round(replay.position))),
        }
        x, y, w, h = replay.controller_rect
        steps = {
            name: _ControllerButton(
                Rect(x + 19 * place, y, 20, h),
                f"replay.{name}",
                action,
                face=name,
                repeats=name != "play",
            )
            for place, (name, (_, action)) in enumerate(self._commands.items())
        }
        way_out = Rect(x + w - 42, y, 42, h)
        pace = Rect(way_out.x - 33, y, 34, h)
        self._play = steps["play"]
        self._pace = _ControllerButton(
            pace, "replay.pace", partial(self._change_pace, 1, wrap=True)
        )
        self.keys = Buttons(
            *steps.values(),
            self._pace,
            _ControllerButton(
                way_out, "button.close", close, ("escape",), help="balloon.replay.close"
            ),
        )
        self.bar = Rect(x + 95, y, pace.x - x - 95 - 40, h)
        replay.seek(position)

    def toggle_play(self) -> None:
        if not self.replay.playing and self.replay.position == self.replay.timeline.end:
            self.replay.seek(0)
        self.replay.playing, self._lingered = not self.replay.playing, self.replay.linger

    def step(self) -> None:
        self.replay.jump(self.replay.position)
        if self.replay.position < self.replay.timeline.end:
            self.replay.step()

    def round_span(self, number: int) -> tuple[int, int]:
        """Return the positions before a round's first event and after its last."""
        timeline = self.replay.timeline
        starts = [*timeline.round_starts, timeline.end + 1]
        return starts[number - 1] - 1, starts[number] - 1

    def sit_in(self, seat: int) -> None:
        self.replay.seat = seat
        self.replay.seek(self.replay.position)

    def _change_pace(self, steps: int, wrap: bool = False) -> None:
        place = PACES.index(self.pace) + steps
        self.pace = PACES[place % len(PACES) if wrap else min(max(place, 0), len(PACES) - 1)]

    def handle(self, input: Input) -> None:
        replay, key = self.replay, input.plain_key
        if self.keys.handle(input) or replay.handle(input):
            return
        if replay.buttons.handle(input.without_mouse() if replay.covered else input):
            return
        self._dragging = self.bar.holds(input.pointer) if input.pressed else self._dragging
        if self._dragging and (input.pressed or input.down):
            track = self.bar.inset(6)
            replay.jump(round((input.pointer[0] - track.x) / track.w * replay.timeline.end))
        self._dragging &= input.down
        if input.wheel:
            replay.jump(replay.position - input.wheel)
        actions = dict(self._commands.values()) | {
            "home": lambda: replay.jump(0),
            "end": lambda: replay.jump(replay.timeline.end),
            "=": lambda: self._change_pace(1),
            "-": lambda: self._change_pace(-1),
        }
        key = {"+": "=", "-": "-"}.get(input.text, key)  # some layouts have them on digits' keys
        if key in actions:
            actions[key]()

    def tick(self) -> bool:
        replay = self.replay
        changed = replay.buttons.tick() | self.keys.tick()
        if not replay.at_rest:
            self._lingered = 0
            return replay.tick(self.pace) or changed
        if self.replay.playing:
            self._lingered += self.pace
            if replay.position == replay.timeline.end:
                self.replay.playing = False
                return True
            if self._lingered >= replay.linger:
                self._lingered = 0
                replay.step()
                return True
        return changed

    def draw(self, canvas: Canvas) -> None:
        self.replay.draw(canvas)
        if self.replay.shows_controls:
            self._draw_controller(canvas)
            if not self.replay.covered:
                self.replay.buttons.draw(canvas)
        self.replay.draw_over_controls(canvas)

    def _draw_controller(self, canvas: Canvas) -> None:
        replay, timeline, track = self.replay, self.replay.timeline, self.bar.inset(6)
        canvas.box(replay.controller_rect, SILVER)
        self._play.face = "pause" if self.replay.playing else "play"
        self._pace.face = f"×{self.pace:g}"
        self.keys.draw(canvas)
        canvas.box(track, WHITE, SLATE, 2)

        def x_of(position: int) -> int:
            return track.x + track.w * position // max(timeline.end, 1)

        if len(timeline.round_starts) < track.w // 3:
            for position in timeline.round_starts:
                canvas.fill(Rect(x_of(position), track.y, 1, track.h), INDIGO)
        draw_thumb(canvas, Rect(x_of(replay.position) - 5, self.bar.y, 11, self.bar.h))
        line = timeline.record.lines[replay.position - 1] if replay.position else 1
        canvas.label(Rect(self.bar.right, self.bar.y, 40, self.bar.h), f"#{line}", SLATE)

    def explain(self, words: Words, point: Point) -> str:
        if self.bar.holds(point):
            return words.balloon("replay.bar")
        buttons = "" if self.replay.covered else self.replay.buttons.explain(words, point)
        return self.keys.explain(words, point) or buttons or self.replay.explain(words, point)

    def pad(self, words: Words) -> Pad:
        pad, (*keys, close) = self.replay.pad(words), self.keys.controls(words)
        rows = [Row(keys, "controller"), Row(self.replay.buttons.controls(words)), *pad.rows]
        return pad._replace(rows=[row for row in rows if row.parts], bar=[close])

    def facts(self, words: Words) -> list[str]:
        return self.replay.facts(words)

    def game_items(self) -> list[Item | None]:
        return self.replay.game_items()

    def own_menus(self) -> list[Menu]:
        words = self._services.words
        items = [
            Item(words(f"replay.{name}"), action) for name, (_, action) in self._commands.items()
        ]
        faster = Item(words("replay.faster"), lambda: self._change_pace(1))
        slower = Item(words("replay.slower"), lambda: self._change_pace(-1))
        names, seat = self.replay.names, self.replay.seat
        seats = [
            Item(words.name(names[each]), partial(self.sit_in, each), checked=each == seat)
            for each in range(len(names))[max(seat - LISTED_SEATS // 2, 0) :][:LISTED_SEATS]
        ]
        sides = submenu(words("replay.seats"), seats)._replace(shown=bool(seats))
        return [Menu(words("replay.title"), [*items, None, faster, slower, None, sides])]
