"""The title screen is a window on an empty desktop, with a picture and the buttons to begin."""

from collections.abc import Callable, Generator, Iterator, Mapping
from dataclasses import dataclass, field
from datetime import date
from itertools import islice, pairwise
from typing import NamedTuple

from remake.scenes.ayafuda.wording import level_name
from remake.scenes.portraits import Frame, Mood, frame_at, portrait
from remake.scenes.services import Scene, Services
from remake.toolbox.buttons import Button
from remake.toolbox.canvas import Canvas
from remake.toolbox.geometry import Rect
from remake.toolbox.menus import Item
from remake.toolbox.pad import Control, Pad, Row, Table
from remake.toolbox.palette import BLACK, CREAM, GOLD, GREY, NAVY, PALE, RED, SILVER, SLATE, WHITE
from remake.toolbox.sheets import sheet
from remake.toolbox.transcript import unspoken
from remake.toolbox.windows import Window
from remake.toolbox.words import Words

PANEL = Rect(10, 10, 492, 300)
STEPS_AT_ONCE = 100
_RESTORE = Rect(PANEL.x + 138, PANEL.y + 6, 200, 20)
STRIP = Rect(0, 372, 512, 28)  # holds the buttons that lead to the rest of the program
# Each character's name, portrait, mood and distance from the picture's left edge.
_CAST = (
    ("Matsu", "daruma", Mood.CALM, 70),
    ("Ume", "kokeshi", Mood.PLEASED, 162),
    ("Take", "tanuki", Mood.CALM, 254),
)
_INKS = {"#": BLACK, "o": WHITE, "r": RED, "y": GOLD, "n": NAVY}
_ICONS = {
    "how_to_play": """
        ............... .#####...#####. #ooooo#.#ooooo# #onnnoo#oonnno# #oooooo#oooooo#
        #onnnno#onnnno# #oooooo#oooooo# #onnnno#onnooo# #oooooo#oooooo# #oooooo#oooooo#
        #r####o#o####r# #rrrrr###rrrrr# .######.######.
    """,
    "daily": """
        ....#.....#.... .#############. .#rr#rrrrr#rr#. .#rrrrrrrrrrr#. .#############.
        .#ooooooooooo#. .#onnonnonnoo#. .#ooooooooooo#. .#onnonnorrro#. .#ooooooorrro#.
        .#onnonnooooo#. .#ooooooooooo#. .#############.
    """,
    "friends": """
        ............... ..####...####.. .#yyyy#.#yyyy#. .#yyyy#.#yyyy#. .#yyyy#.#yyyy#.
        .#yyyy#.#yyyy#. ..####...####.. .#rrrr#.#nnnn#. #rrrrrr#nnnnnn# #rrrrrr#nnnnnn#
        #rrrrrr#nnnnnn# #rrrrrr#nnnnnn# ###############
    """,
    "replays": """
        ############### #oo#oo#o#oo#oo# ############### #nnnnonnnnnnnn# #nnnnooonnnnnn#
        #nnnnooooonnnn# #nnnnoooooonnn# #nnnnooooonnnn# #nnnnooonnnnnn# #nnnnonnnnnnnn#
        ############### #oo#oo#o#oo#oo# ###############
    """,
    "erzhang": """
        ......######### ......#ooooooo# ......#o#ooo#o# ......#ooooooo# #########o#ooo#
        #ooooooo#ooooo# #ooooooo#ooo#o# #oorrroo#ooooo# #oorrroo####### #oorrroo#......
        #ooooooo#...... #ooooooo#...... #########......
    """,
}


class TitleScene(Scene):
    """This is the empty desktop behind the title window."""

    def __init__(self, services: Services, how_to_play: Callable[[], None]) -> None:
        self._services, self._how_to_play = services, how_to_play

    def game_items(self) -> list[Item | None]:
        return [Item(self._services.words("menu.how_to_play"), self._how_to_play, "/")]


@dataclass(eq=False)
class _IconButton(Button):
    icon: str = field(kw_only=True)

    def draw(self, canvas: Canvas, lit: bool, focused: bool = False) -> None:
        rect, text = self.rect, canvas.words(self.label)
        canvas.fill(rect, SILVER if lit else PALE)
        canvas.bevel(rect, *((GREY, WHITE) if lit else (WHITE, GREY)))
        x, y = rect.center[0] - (canvas.words.width(text) + 19) // 2, rect.center[1]
        canvas.pattern((x, y - 7), self.icon, _INKS)
        canvas.text(x + 20, y - 7, text)
        if focused:
            canvas.dotted(rect.inset(2))


class Progress(NamedTuple):
    """Holds what the title says about the person's games so far."""

    unfinished: bool  # a match is waiting
    newcomer: bool
    is_blank: bool  # nothing at all is stored, so their progress may be on another device
    streak: int
    day_done: bool


class TitleActions(NamedTuple):
    begin: Callable[[], None]  # starts or resumes a match
    new_match: Callable[[], None]
    restore: Callable[[], None]


class TitleWindow(Window):
    closable = False

    def __init__(
        self,
        services: Services,
        survey: Callable[[date], Generator[None, None, Progress]],
        today: Callable[[], date],
        actions: TitleActions,
        others: Mapping[str, Callable[[], None]],
    ) -> None:
        """Make the window. `others` maps the names of icons to their actions."""
        super().__init__("games.ayafuda", STRIP.w, STRIP.bottom)
        self._services, self._survey, self._today, self._ticks = services, survey, today, 0
        self.progress: Progress | None = None  # None while a long history is still being read
        self._default = Button(Rect(420, 323, 78, 20), "button.begin", actions.begin, ("return",))
        self.buttons.append(Button(Rect(300, 323, 106, 20), "menu.new_match", actions.new_match))
        self.buttons.append(self._default)
        edges = [STRIP.w * place // len(others) for place in range(len(others) + 1)]
        for (name, action), (left, right) in zip(others.items(), pairwise(edges), strict=True):
            rect = STRIP._replace(x=left, w=right - left)
            self.buttons.append(_IconButton(rect, f"title.{name}", action, icon=_ICONS[name]))
        self._restore = Button(_RESTORE, "title.restore", actions.restore, shown=False)
        self.buttons.append(self._restore)
        self._look_again()

    def _look_again(self) -> None:
        """Survey the person's games: at once if they are few, and otherwise in spare time."""

        def steps() -> Iterator[None]:
            progress = self.progress = yield from self._survey(self._day)
            self._default.label = "button.go_on" if progress.unfinished else "button.begin"
            self._restore.shown = progress.is_blank

        self._day, self._was_covered = self._today(), False
        self.work = steps()
        for _ in islice(self.work, STEPS_AT_ONCE):
            pass

    def _frames(self) -> list[Frame]:
        return [frame_at(self._ticks, who) for _, who, _, _ in _CAST]

    def shown_state(self) -> object:
        return self.progress, self._frames()

    def tick(self) -> bool:
        # The match may have been deleted in Open, or the day may have changed.
        if (self._was_covered and self.active) or self._day != self._today():
            self._look_again()
        self._ticks += 1
        return super().tick()

    def pad(self, words: Words) -> Pad:
        """Put Restore last. It lies at the top of the picture, but few people need it."""
        pad = super().pad(words)

        def has_restore(row: Row | Table) -> bool:
            return any(isinstance(it, Control) and it.key is self._restore for it in row.parts)

        return pad._replace(rows=sorted(pad.rows, key=has_restore))

    def draw_frame(self, canvas: Canvas) -> None:
        self.title = "title.iici" if self._services.settings.machine == "iici" else "games.ayafuda"
        super().draw_frame(canvas)

    def draw_content(self, canvas: Canvas) -> None:
        words = canvas.words
        self._was_covered |= not self.active
        canvas.fill(Rect(0, 0, self.rect.w, self.rect.h), PALE)
        canvas.frame(PANEL.inset(-1), BLACK)
        canvas.stamp(sheet("title"), PANEL.x, PANEL.y)
        for (name, who, mood, x), frame in zip(_CAST, self._frames(), strict=True):
            canvas.stamp(portrait(who, mood, frame), PANEL.x + x, PANEL.y + 206)
            slip = Rect(PANEL.x + x - 6, PANEL.y + 279, 68, 17)
            canvas.box(slip, CREAM)
            with unspoken(canvas):
                canvas.label(slip, words(f"title.{name.lower()}"), bold=True)
        if self.progress and not self.progress.is_blank:  # otherwise Restore takes this place
            self._draw_day(canvas, self.progress)
        canvas.label(Rect(12, 324, 280, 17), words("title.remake"), BLACK, "left", bold=True)
        canvas.label(Rect(12, 350, 280, 17), words("title.author"), SLATE, "left")
        canvas.label(Rect(296, 350, 206, 17), self._what_return_does(words), SLATE, "right")
        canvas.fill(Rect(0, STRIP.y - 1, STRIP.w, 1), BLACK)

    def _draw_day(self, canvas: Canvas, progress: Progress) -> None:
        """Draw a slip that says whether today's deal is done, and gives the streak."""
        words = canvas.words
        status = words("daily.played" if progress.day_done else "daily.waiting")
        streak = words("title.streak", n=progress.streak) if progress.streak else ""
        width = words.width(status) + (words.width(streak, bold=True) + 12 if streak else 0)
        slip = Rect.around((PANEL.x + 190, PANEL.y + 14), width + 29, 19)
        canvas.box(slip, CREAM)
        seal = Rect(slip.x + 4, slip.y + 3, 13, 13)
        canvas.box(seal, RED if progress.day_done else CREAM, RED, 6)
        if progress.day_done:
            canvas.pattern(
                (seal.x + 3, seal.y + 4), "......# .....## #...##. ##.##.. .###... ..#....", WHITE
            )
        canvas.text(seal.right + 5, slip.y + 2, status)
        canvas.text(slip.right - 6, slip.y + 2, streak, RED, "right", bold=True)

    def _what_return_does(self, words: Words) -> str:
        if self.progress is None:
            return ""
        if self.progress.unfinished:
            return words("title.unfinished")
        if self.progress.newcomer:  # the welcome will ask for a level
            return words("title.newcomer")
        level = level_name(words, "opponents", self._services.level)
        return words(f"title.laps_{self._services.settings.laps}", level=level)
