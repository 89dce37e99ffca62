"""The menu bar. Menus work by press, drag and release, by plain clicks, and by keys."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from remake.toolbox.canvas import Canvas
from remake.toolbox.geometry import DESK, NOWHERE, SCREEN, Point, Rect
from remake.toolbox.input import Input
from remake.toolbox.palette import BLACK, GREY, WHITE, rgb
from remake.toolbox.words import Words

BAR = Rect(0, 0, SCREEN.w, 20)
BLINK_TICKS = 3
BLINKS = 3
_CHECK = "........# .......## ......##. #....##.. ##..##... .####.... ..##....."
_LOGO_COLORS = rgb(0xCC0000), rgb(0x009933), rgb(0xFFCC00), rgb(0x0033CC)


class Item(NamedTuple):
    label: str
    action: Callable[[], object]
    key: str = ""  # with ⌘
    checked: bool = False
    enabled: bool = True
    shown: bool = True


class Menu(NamedTuple):
    title: str  # empty for the four-colour mark
    items: Sequence[Item | None]  # None is a dividing line


class MenuBar:
    def __init__(self) -> None:
        self.menus: Sequence[Menu] = ()
        self.open: int | None = None
        self._titles: list[Rect] = []
        self._lit: int | None = None
        self._blinking = 0
        self._pointer = NOWHERE
        self._was_open = False  # when the button went down on the open menu's title

    def install(self, menus: Sequence[Menu], words: Words) -> None:
        self.menus = [Menu(m.title, [i for i in m.items if i is None or i.shown]) for m in menus]
        self._titles, x = [], 9
        for menu in menus:
            width = (words.width(menu.title, bold=True) or 12) + 16
            self._titles.append(Rect(x, 0, width, BAR.h))
            x += width
        self._words = words

    def title_rect(self, menu: int) -> Rect:
        return self._titles[menu]

    def item_rects(self, menu: int) -> list[Rect]:
        items = self.menus[menu].items
        width = max(self._words.width(i.label, True) + 34 * bool(i.key) for i in items if i) + 30
        rects, y = [], BAR.bottom
        for item in items:
            rects.append(Rect(self._titles[menu].x, y, width, 17 if item else 9))
            y = rects[-1].bottom
        return rects

    def handle(self, input: Input) -> bool:
        """Whether the menus took this tick. While one is down, nothing else runs, as on a Mac."""
        if self._blinking:
            self._blink()
        elif input.command and (item := self._shortcut(input.key)):
            self.close()
            item.action()
        elif self.open is not None or (input.pressed and BAR.holds(input.pointer)):
            self._track(input)
            self._steer(input.key)
        elif input.key == "f10":
            self.pull_down(1)
        else:
            return False
        self._pointer = input.pointer
        return True

    def pull_down(self, menu: int) -> None:
        self.open, self._lit = menu % len(self.menus), None

    def _shortcut(self, key: str) -> Item | None:
        items = (item for menu in self.menus for item in menu.items if item and item.enabled)
        return next((item for item in items if key and item.key == key), None)

    def _track(self, input: Input) -> None:
        if input.pointer == self._pointer and not (input.pressed or input.released):
            return  # a resting mouse must not fight the keys
        title = _index_at(self._titles, input.pointer)
        if input.pressed:
            self._was_open = title == self.open
        if title is not None:
            self.open = title
        if self.open is None:
            return
        lit = _index_at(self.item_rects(self.open), input.pointer)
        self._lit = lit if lit in self._choices() else None
        if input.released and self._lit is not None:
            self._blinking = 2 * BLINKS * BLINK_TICKS
        elif input.released and (title is None or self._was_open):
            self.close()

    def _steer(self, key: str) -> None:
        if self.open is None or self._blinking:
            return
        choices = self._choices()
        if key in ("left", "right"):
            self.pull_down(self.open + (1 if key == "right" else -1))
        elif key in ("up", "down") and choices:
            step = 1 if key == "down" else -1
            place = min(step, 0) if self._lit is None else choices.index(self._lit) + step
            self._lit = choices[place % len(choices)]
        elif key in ("return", "space") and self._lit is not None:
            self._blinking = 2 * BLINKS * BLINK_TICKS
        elif key in ("escape", "f10"):
            self.close()

    def _choices(self) -> list[int]:
        items = self.menus[self.open].items if self.open is not None else ()
        return [place for place, item in enumerate(items) if item and item.enabled]

    def _blink(self) -> None:
        self._blinking -= 1
        if not self._blinking and self.open is not None and self._lit is not None:
            item = self.menus[self.open].items[self._lit]
            self.close()
            if item:
                item.action()

    def close(self) -> None:
        self.open, self._lit, self._blinking = None, None, 0

    def draw(self, canvas: Canvas, enabled: bool) -> None:
        canvas.fill(BAR, WHITE)
        canvas.fill(Rect(0, BAR.bottom - 1, BAR.w, 1), BLACK)
        for place, (menu, rect) in enumerate(zip(self.menus, self._titles, strict=True)):
            ink = WHITE if place == self.open else BLACK if enabled else GREY
            if place == self.open:
                canvas.fill(rect, BLACK)
            canvas.label(rect.moved(0, -1), menu.title, ink, bold=True)
            if not menu.title:
                for spot, color in enumerate(_LOGO_COLORS):
                    canvas.fill(Rect(rect.x + 8 + spot % 2 * 6, 3 + spot // 2 * 7, 5, 6), color)
        if self.open is not None:
            self._draw_menu(canvas, self.open)

    def _draw_menu(self, canvas: Canvas, menu: int) -> None:
        rects = self.item_rects(menu)
        panel = Rect(rects[0].x, DESK.y, rects[0].w, rects[-1].bottom - DESK.y).inset(-1)
        canvas.fill(panel.inset(1).moved(2, 2), BLACK)
        canvas.box(panel, WHITE)
        blinked_off = (self._blinking - 1) // BLINK_TICKS % 2 and self._blinking
        for place, (item, rect) in enumerate(zip(self.menus[menu].items, rects, strict=True)):
            if item is None:
                canvas.fill(Rect(rect.x, rect.center[1], rect.w, 1), GREY)
                continue
            ink = BLACK if item.enabled else GREY
            if place == self._lit and not blinked_off:
                canvas.fill(rect, BLACK)
                ink = WHITE
            canvas.text(rect.x + 16, rect.y + 1, item.label, ink, bold=True)
            if item.checked:
                canvas.pattern((rect.x + 3, rect.y + 5), _CHECK, ink)
            if item.key:
                canvas.text(rect.right - 29, rect.y + 1, f"⌘{item.key.upper()}", ink, bold=True)


def _index_at(rects: Sequence[Rect], point: Point) -> int | None:
    return next((place for place, rect in enumerate(rects) if rect.holds(point)), None)
