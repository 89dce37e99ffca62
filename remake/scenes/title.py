"""The title is a window on the bare desktop, with the picture and two buttons."""

from collections.abc import Callable

from remake.scenes.portraits import Frame, Mood, frame_at, portrait
from remake.scenes.services import Scene, Services
from remake.toolbox.buttons import Button
from remake.toolbox.canvas import Canvas
from remake.toolbox.geometry import Rect
from remake.toolbox.menus import Item
from remake.toolbox.palette import BLACK, CREAM, PALE, SLATE
from remake.toolbox.sheets import sheet
from remake.toolbox.windows import Window

PANEL = Rect(10, 10, 492, 300)
# Each character's name, portrait, mood and distance from the picture's left edge.
_CAST = (
    ("Matsu", "daruma", Mood.CALM, 70),
    ("Ume", "kokeshi", Mood.PLEASED, 162),
    ("Take", "tanuki", Mood.CALM, 254),
)


class TitleDesk(Scene):
    """This is the empty desktop behind the title window."""

    def __init__(self, services: Services, how_to_play: Callable[[], None]) -> None:
        self._services, self._how_to_play = services, how_to_play

    def game_items(self) -> list[Item | None]:
        return [Item(self._services.words("menu.how_to_play"), self._how_to_play, "/")]


class TitleWindow(Window):
    closable = False

    def __init__(
        self,
        begin: Callable[[], None],
        go_on: Callable[[], None] | None,
        how_to_play: Callable[[], None],
    ) -> None:
        """`go_on` is given only if a match was left unfinished, and is then the default."""
        super().__init__("games.ayafuda", PANEL.w + 20, PANEL.h + 76)
        self._unfinished = go_on is not None
        self._ticks = 0
        second, default = Rect(300, 335, 104, 20), Rect(420, 335, 78, 20)
        if go_on:
            self.buttons.append(Button(second, "button.new_match", begin))
            self.buttons.append(Button(default, "button.go_on", go_on, ("return",)))
        else:
            self.buttons.append(Button(second, "menu.how_to_play", how_to_play))
            self.buttons.append(Button(default, "button.begin", begin, ("return",)))

    def _frames(self) -> list[Frame]:
        return [frame_at(self._ticks, who) for _, who, _, _ in _CAST]

    def tick(self) -> bool:
        before = self._frames()
        self._ticks += 1
        return super().tick() or self._frames() != before

    def draw_content(self, canvas: Canvas) -> None:
        words = canvas.words
        canvas.fill(Rect(0, 0, self.rect.w, self.rect.h), PALE)
        canvas.frame(PANEL.inset(-1), BLACK)
        canvas.stamp(sheet("title"), PANEL.x, PANEL.y)
        for (name, who, mood, x), frame in zip(_CAST, self._frames(), strict=True):
            canvas.stamp(portrait(who, mood, frame), PANEL.x + x, PANEL.y + 206)
            slip = Rect(PANEL.x + x - 6, PANEL.y + 279, 68, 17)
            canvas.box(slip, CREAM)
            canvas.label(slip, words(f"title.{name.lower()}"), bold=True)
        line = Rect(12, 326, 280, 17)
        canvas.label(line, words("title.remake"), BLACK, "left", bold=True)
        note = words("title.unfinished" if self._unfinished else "title.author")
        canvas.label(line.moved(0, 19), note, SLATE, "left")
