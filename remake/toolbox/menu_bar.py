"""Runs the menu bar for the mouse and the keyboard, and turns an open menu into a pad."""

from collections.abc import Container, Sequence
from functools import cache, partial

from remake.toolbox.canvas import Canvas
from remake.toolbox.geometry import NOWHERE, SCREEN, Point, Rect
from remake.toolbox.input import Input
from remake.toolbox.menus import Item, Menu, Panel, balloon_of, enabled_items, shown_items
from remake.toolbox.pad import Control, Pad, Row
from remake.toolbox.palette import BLACK, GREY, RED, WHITE, rgb
from remake.toolbox.words import Words

BAR = Rect(0, 0, SCREEN.w, 20)
BLINK_TICKS = 3
BLINKS = 3
FLASH_TICKS = 6  # how long a menu's title is lit after one of its shortcuts is pressed
SUBMENU_DELAY_TICKS = 12  # how long a submenu stays open while the pointer heads for it
_LOGO = """
    ......####### ......#yyyyy# ...#######yy# ...#ggggg#yy# #######gg#yy# #rrrrr#gg#yy#
    #rrror#gg#yy# #rrorr#gg#yy# #roror#gg#### #rrorr#gg#... #rorrr####... #rrrrr#......
    #######......
"""


class MenuBar:
    def __init__(self, words: Words) -> None:
        self.menus: Sequence[Menu] = ()
        self.open: int | None = None
        # The browser takes these shortcuts for itself, so the menus do not show them.
        self.taken_keys: Container[str] = ()
        self._words = words
        self._under_dialog = False
        self._titles: list[Rect] = []
        self.panels: list[Panel] = []  # the open menu, and then its submenus
        self._blinking = self._submenu_delay = self._flash = 0
        self._flashed: int | None = None
        self._pointer = NOWHERE
        self._was_open = False  # whether the menu was already open when its title was pressed

    def install(self, menus: Sequence[Menu], words: Words, under_dialog: bool) -> None:
        self.menus = [
            menu._replace(items=shown_items(menu.items, under_dialog, self.taken_keys))
            for menu in menus
        ]
        self._words, self._under_dialog, self._titles = words, under_dialog, []
        widths = [32 if m.icon or not m.title else words.width(m.title, True) + 15 for m in menus]
        at_right = sum(width for menu, width in zip(menus, widths, strict=True) if menu.right)
        left_x, right_x = 8, BAR.w - 8 - at_right
        for menu, width in zip(menus, widths, strict=True):
            if menu.right:
                self._titles.append(Rect(right_x, 0, width, BAR.h))
                right_x += width
            else:
                self._titles.append(Rect(left_x, 0, width, BAR.h))
                left_x += width

    def has_shortcut(self, key: str) -> bool:
        return any(item.key == key for menu in self.menus for item in enabled_items(menu.items))

    def title_rect(self, menu: int) -> Rect:
        return self._titles[menu]

    def item_rects(self, menu: int) -> list[Rect]:
        return self._panel(menu).rects

    def route_to(self, label: str) -> list[Point]:
        """Return the points to click, in order, to choose an item, or [] if there is none."""

        def within(panel: Panel) -> list[Point]:
            for place, (item, rect) in enumerate(zip(panel.items, panel.rects, strict=True)):
                if item and item.label == label:
                    return [rect.center]
                if (inner := panel.submenu_at(self._words, place)) and (rest := within(inner)):
                    return [rect.center, *rest]
            return []

        routes = ([rect.center, *within(self._panel(n))] for n, rect in enumerate(self._titles))
        return next((route for route in routes if route[1:]), [])

    def _panel(self, menu: int) -> Panel:
        title = self._titles[menu]
        return Panel(
            self._words, self.menus[menu].items, (title.x + 1, BAR.bottom), title.right - 1
        )

    def _is_enabled(self, menu: int) -> bool:
        return not self._under_dialog or any(enabled_items(self.menus[menu].items))

    def handle(self, input: Input) -> bool:
        """Act on the input, and return True if the menus used it."""
        if self._blinking:
            self._blink()
        elif input.command and input.key and self._run_shortcut(input.key):
            pass
        elif self.open is not None or (input.pressed and BAR.holds(input.pointer)):
            self._track_mouse(input)
            self._handle_key(input.key)
        elif input.key == "f10":
            self._pull_down_next(0, 1)
        else:
            return False
        self._pointer = input.pointer
        return True

    def tick(self) -> bool:
        """Advance by one tick, and return True if a menu title has just stopped flashing."""
        flashing, self._flash = self._flash, max(self._flash - 1, 0)
        return flashing == 1

    def end_flash(self) -> None:
        self._flash = 0

    def _run_shortcut(self, key: str) -> bool:
        for place, menu in enumerate(self.menus):
            for item in enabled_items(menu.items):
                if item.key == key:
                    self._flashed, self._flash = place, FLASH_TICKS
                    self._choose(item)
                    return True
        return False

    def _choose(self, item: Item) -> None:
        self.close()
        item.action()

    def pull_down(self, menu: int) -> None:
        self.open, self.panels = menu, [self._panel(menu)]

    def click(self, place: int) -> None:
        """Choose an item of the innermost open menu, or open its submenu."""
        item = self.panels[-1].items[place]
        self._highlight(len(self.panels) - 1, place)
        if item and not item.items:
            self._choose(item)

    def _pull_down_next(self, start: int, step: int) -> None:
        count = len(self.menus)
        onward = ((start + step * (n + 1)) % count for n in range(count))
        if (menu := next(filter(self._is_enabled, onward), None)) is not None:
            self.pull_down(menu)

    def _highlight(self, depth: int, place: int | None) -> None:
        panel = self.panels[depth]
        panel.lit = place if place in panel.enabled_places else None
        inner = None if panel.lit is None else panel.submenu_at(self._words, panel.lit)
        self.panels[depth + 1 :] = [inner] if inner else []

    def _item_at(self, point: Point) -> tuple[int, int] | None:
        """Return the index of the open panel at a point, and the index of the item there."""
        for depth in reversed(range(len(self.panels))):
            if (place := _index_at(self.panels[depth].rects, point)) is not None:
                return depth, place
        return None

    def _track_mouse(self, input: Input) -> None:
        if not (input.pressed or input.released) and self._ignores_pointer(input.pointer):
            return
        title = _index_at(self._titles, input.pointer)
        title = title if title is not None and self._is_enabled(title) else None
        if input.pressed:
            self._was_open = title == self.open
        if title is not None:
            self.pull_down(title)
        if self.open is None:
            return
        depth, place = self._item_at(input.pointer) or (len(self.panels) - 1, None)
        self._highlight(depth, place)
        item = self.panels[depth].lit_item
        if input.released and item and not item.items:
            self._pick(item)
        elif input.released and not item and (title is None or self._was_open):
            self.close()

    def _ignores_pointer(self, pointer: Point) -> bool:
        """Return True if the pointer's position should not change the highlighted item.

        A pointer at rest must not undo the arrow keys, and one that is moving toward a submenu must
        not close it.
        """
        dx, dy = pointer[0] - self._pointer[0], pointer[1] - self._pointer[1]
        if not (dx or dy):
            delay, self._submenu_delay = self._submenu_delay, max(self._submenu_delay - 1, 0)
            return delay != 1
        self._submenu_delay = 0
        if len(self.panels) > 1 and self.panels[-2].rect.holds(pointer):
            goal = self.panels[-1].rect
            towards = dx if goal.center[0] > pointer[0] else -dx
            if 2 * towards >= abs(dy) and not goal.holds(pointer):
                self._submenu_delay = SUBMENU_DELAY_TICKS
        return bool(self._submenu_delay)

    def _handle_key(self, key: str) -> None:
        if self.open is None or self._blinking:
            return
        depth = max((n for n, panel in enumerate(self.panels) if panel.lit_item), default=0)
        panel, step = self.panels[depth], 1 if key in ("right", "down") else -1
        if key in ("right", "return", "space") and self.panels[depth + 1 :]:
            self._highlight(depth + 1, self.panels[depth + 1].enabled_places[0])
        elif key == "left" and depth:
            self._highlight(depth, None)
        elif key in ("left", "right"):
            self._pull_down_next(self.open, step)
        elif key in ("up", "down") and (enabled := panel.enabled_places):
            place = min(step, 0) if panel.lit is None else enabled.index(panel.lit) + step
            self._highlight(depth, enabled[place % len(enabled)])
        elif key in ("return", "space") and panel.lit_item:
            self._pick(panel.lit_item)
        elif key in ("escape", "f10"):
            self.close()

    def _pick(self, item: Item) -> None:
        if item.blinks:
            self._blinking = 2 * BLINKS * BLINK_TICKS
        else:
            self._choose(item)

    def _blink(self) -> None:
        self._blinking -= 1
        if not self._blinking and (item := self.panels[-1].lit_item):
            self._choose(item)

    def close(self) -> None:
        self.open, self.panels, self._blinking, self._submenu_delay = None, [], 0, 0

    def explain(self, point: Point) -> tuple[str, Rect] | None:
        """Return the Balloon Help text and the rectangle of the title or item at a point."""
        words, title = self._words, _index_at(self._titles, point)
        if title is not None and self.open is None:
            menu = self.menus[title]
            help = menu.help or words.menu_balloons.get(menu.title) or words.balloon("menu")
            return words.dimmed(help, self._is_enabled(title)), self._titles[title]
        if spot := self._item_at(point):
            panel, place = self.panels[spot[0]], spot[1]
            if (item := panel.items[place]) and not (item.items and item.enabled):
                above = self.panels[spot[0] - 1] if spot[0] else None
                parent = above.lit_item if above else None
                help = balloon_of(words, item, parent)
                return words.dimmed(help, item.enabled), panel.rects[place]
        return None

    def draw(self, canvas: Canvas) -> None:
        canvas.fill(BAR, WHITE)
        canvas.fill(Rect(0, BAR.bottom - 1, BAR.w, 1), BLACK)
        lit = self._flashed if self._flash and self.open is None else self.open
        for place, (menu, rect) in enumerate(zip(self.menus, self._titles, strict=True)):
            enabled = self._is_enabled(place)
            if place == lit:
                canvas.fill(rect.inset(0, 1), BLACK)
            if menu.title and not menu.icon:
                ink = WHITE if place == lit else BLACK if enabled else GREY
                canvas.label(rect, menu.title, ink, bold=True)
            else:
                with canvas.dithered(1 if enabled else 0.5):
                    canvas.stamp(menu.icon or _logo(), rect.x + 8, 2)
        blinked_off = bool(self._blinking and (self._blinking - 1) // BLINK_TICKS % 2)
        for panel in self.panels:
            panel.draw(canvas, blinked_off and panel is self.panels[-1])


@cache
def _logo() -> Canvas:
    logo = Canvas(16, 16)
    inks = {"#": BLACK, "o": WHITE, "r": RED, "g": rgb(0x009933), "y": rgb(0xFFCC00)}
    logo.pattern((1, 1), _LOGO, inks)
    return logo


def _index_at(rects: Sequence[Rect], point: Point) -> int | None:
    return next((place for place, rect in enumerate(rects) if rect.holds(point)), None)


def menu_pad(words: Words, bar: MenuBar) -> Pad:
    assert bar.open is not None
    tabs = [
        Control(
            ("menu", place),
            menu.title or menu.name,
            partial(bar.pull_down, place),
            True,
            "button",
            place == bar.open,
        )
        for place, menu in enumerate(bar.menus)
        if any(enabled_items(menu.items))
    ]
    rows = [Row(tabs, "tabs", words("pad.menus"))]
    *outer, panel = bar.panels
    for place, item in enumerate(panel.items):
        if item:
            key, press = (bar.open, len(outer), place), partial(bar.click, place)
            control = Control(key, item.label, press, item.enabled)
            if item.checked:
                control = control._replace(role="checkbox", checked=True)
            rows.append(Row([control._replace(data={"submenu": ""} if item.items else {})], "item"))
    buttons = [Control("close", words("pad.close_menus"), bar.close)]
    if outer:
        buttons.insert(0, Control("back", words("button.back"), partial(bar.pull_down, bar.open)))
    parent = outer[-1].lit_item if outer else None
    title = parent.label if parent else ""
    return Pad(rows, buttons, title, look="menu", page=f"{bar.open} {title}")
