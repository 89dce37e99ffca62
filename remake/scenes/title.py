"""The title screen is a window on an empty desktop, with a picture and the buttons to begin."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from datetime import date
from itertools import pairwise

from remake.scenes.ayafuda.wording import level_name
from remake.scenes.portraits import Frame, Mood, frame_at, portrait
from remake.scenes.services import Scene, Services
from remake.toolbox.buttons import Button
from remake.toolbox.canvas import Canvas
from remake.toolbox.geometry import Rect
from remake.toolbox.menus import Item
from remake.toolbox.palette import BLACK, CREAM, GOLD, GREY, NAVY, PALE, RED, SILVER, SLATE, WHITE
from remake.toolbox.sheets import sheet
from remake.toolbox.transcript import unspoken
from remake.toolbox.windows import Window
from remake.toolbox.words import Words

PANEL = Rect(10, 10, 492, 300)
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


class TitleDesk(Scene):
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


class TitleWindow(Window):
    closable = False

    def __init__(
        self,
        services: Services,
        is_unfinished: Callable[[], bool],
        is_newcomer: Callable[[], bool],
        today: Callable[[], date],
        begin: Callable[[], None],
        new_match: Callable[[], None],
        others: Mapping[str, Callable[[], None]],
    ) -> None:
        """Make the window. `begin` starts or resumes a match. `others` maps icons to actions."""
        super().__init__("games.ayafuda", STRIP.w, STRIP.bottom)
        self._services, self._is_unfinished, self._ticks = services, is_unfinished, 0
        self._is_newcomer, self._today, self._shows_day = is_newcomer, today, True
        self._default = Button(Rect(420, 323, 78, 20), "", begin, ("return",))
        self.buttons += Button(Rect(300, 323, 106, 20), "menu.new_match", new_match), self._default
        self._look_for_match()
        edges = [STRIP.w * place // len(others) for place in range(len(others) + 1)]
        for (name, action), (left, right) in zip(others.items(), pairwise(edges), strict=True):
            rect = STRIP._replace(x=left, w=right - left)
            self.buttons.append(_IconButton(rect, f"title.{name}", action, icon=_ICONS[name]))

    def offer_restore(self, restore: Callable[[], None]) -> None:
        """Add a button for somebody whose progress is on another device."""
        self._shows_day = False  # the button takes its place
        self.buttons.append(
            Button(Rect(PANEL.x + 138, PANEL.y + 6, 200, 20), "title.restore", restore)
        )

    def _look_for_match(self) -> None:
        self._unfinished, self._was_covered = self._is_unfinished(), False
        self._default.label = "button.go_on" if self._unfinished else "button.begin"
        self._newcomer = self._is_newcomer()
        results, self._day = self._services.daily_results, self._today()
        self.streak, self._day_done = results.streak(self._day), results.is_finished(self._day)

    def _frames(self) -> list[Frame]:
        return [frame_at(self._ticks, who) for _, who, _, _ in _CAST]

    def tick(self) -> bool:
        # The match may have been deleted in Open, or the day may have changed.
        if stale := (self._was_covered and self.active) or self._day != self._today():
            self._look_for_match()
        before = self._frames()
        self._ticks += 1
        return super().tick() or stale or self._frames() != before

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
        if self._shows_day:
            self._draw_day(canvas)
        canvas.label(Rect(12, 324, 280, 17), words("title.remake"), BLACK, "left", bold=True)
        canvas.label(Rect(12, 350, 280, 17), words("title.author"), SLATE, "left")
        canvas.label(Rect(296, 350, 206, 17), self._what_return_does(words), SLATE, "right")
        canvas.fill(Rect(0, STRIP.y - 1, STRIP.w, 1), BLACK)

    def _draw_day(self, canvas: Canvas) -> None:
        """Draw a slip that says whether today's deal is done, and gives the streak."""
        words = canvas.words
        status = words("daily.played" if self._day_done else "daily.waiting")
        streak = words("title.streak", n=self.streak) if self.streak else ""
        width = words.width(status) + (words.width(streak, bold=True) + 12 if streak else 0)
        slip = Rect.around((PANEL.x + 190, PANEL.y + 14), width + 29, 19)
        canvas.box(slip, CREAM)
        seal = Rect(slip.x + 4, slip.y + 3, 13, 13)
        canvas.box(seal, RED if self._day_done else CREAM, RED, 6)
        if self._day_done:
            canvas.pattern(
                (seal.x + 3, seal.y + 4), "......# .....## #...##. ##.##.. .###... ..#....", WHITE
            )
        canvas.text(seal.right + 5, slip.y + 2, status)
        canvas.text(slip.right - 6, slip.y + 2, streak, RED, "right", bold=True)

    def _what_return_does(self, words: Words) -> str:
        if self._unfinished:
            return words("title.unfinished")
        if self._newcomer:  # the welcome will ask for a level
            return words("title.newcomer")
        level = level_name(words, "opponents", self._services.level)
        return words(f"title.laps_{self._services.settings.laps}", level=level)
