"""Defines menus and their items, and lays out and draws an open menu."""

from __future__ import annotations

from collections.abc import Callable, Container, Iterator, Sequence
from typing import NamedTuple

from remake.toolbox.canvas import Canvas
from remake.toolbox.geometry import DESK, Point, Rect
from remake.toolbox.palette import BLACK, GREY, WHITE
from remake.toolbox.words import Words

_CHECK = "........# .......## ......##. #....##.. ##..##... .####.... ..##....."
_ARROW = "#.... ##... ###.. ####. ##### ####. ###.. ##... #...."
_ICON = 20  # the space that a 16-pixel icon takes


class Item(NamedTuple):
    label: str
    action: Callable[[], object]
    key: str = ""  # its shortcut, pressed with ⌘
    checked: bool = False
    enabled: bool = True
    shown: bool = True
    anytime: bool = False  # works under a modal dialog too
    icon: Canvas | None = None
    help: str = ""  # its Balloon Help text, if the strings have none for its label
    items: Sequence[Item | None] = ()  # its submenu
    blinks: bool = True  # False if a browser allows its action only during the click itself


class Menu(NamedTuple):
    title: str  # a menu with no title and no icon shows the program's logo
    items: Sequence[Item | None]  # None is a dividing line
    icon: Canvas | None = None  # drawn in place of the title
    right: bool = False  # whether it sits at the right end of the bar
    help: str = ""
    name: str = ""  # names an untitled menu in a web page's HTML controls


def submenu(label: str, items: Sequence[Item | None]) -> Item:
    return Item(label, lambda: None, items=items)


def shown_items(
    items: Sequence[Item | None], under_dialog: bool, taken_keys: Container[str]
) -> list[Item | None]:
    """Return the items to show, disabling those that cannot be chosen now."""
    shown: list[Item | None] = []
    for item in items:
        if item is None:
            if shown and shown[-1]:  # a dividing line never comes first or twice
                shown.append(None)
        elif item.shown:
            item = item._replace(key="") if item.key in taken_keys else item
            inner = shown_items(item.items, under_dialog, taken_keys)
            usable = any(enabled_items(inner)) if inner else item.anytime or not under_dialog
            if inner or not usable:
                item = item._replace(enabled=item.enabled and usable, items=inner)
            shown.append(item)
    return shown[:-1] if shown and shown[-1] is None else shown


def enabled_items(items: Sequence[Item | None]) -> Iterator[Item]:
    """Yield every item that can be chosen, including those in submenus."""
    for item in items:
        if item and item.enabled:
            yield from enabled_items(item.items) if item.items else [item]


def balloon_of(words: Words, item: Item, parent: Item | None = None) -> str:
    """Return a menu item's Balloon Help text.

    An item in a submenu uses its parent's text, since its own label may be a player's name.
    """
    if item.help:
        return item.help
    return balloon_of(words, parent) if parent else words.menu_balloons.get(item.label, "")


def _item_width(words: Words, item: Item) -> int:
    width = words.width(item.label, bold=True)
    if item.key:
        return width + 38
    return width + 16 if item.items else width


class Panel:
    """A panel is one open menu or submenu. `lit` is the index of its highlighted item."""

    def __init__(
        self, words: Words, items: Sequence[Item | None], at: Point, or_left_of: int
    ) -> None:
        self.items = items
        self.lit: int | None = None
        self._indent = 16 + _ICON if any(item and item.icon for item in items) else 16
        widths = (_item_width(words, item) for item in items if item)
        width = self._indent + max(widths, default=0) + 12
        heights = [(_ICON if item.icon else 16) if item else 11 for item in items]
        x = at[0] if at[0] + width + 2 <= DESK.right else or_left_of - width
        room = Rect(1, DESK.y, DESK.w - 3, DESK.h - 2)
        self.rect = Rect(x, at[1], width, sum(heights)).kept_in(room)
        self.rects = [
            self.rect._replace(y=self.rect.y + sum(heights[:place]), h=height)
            for place, height in enumerate(heights)
        ]

    @property
    def lit_item(self) -> Item | None:
        return None if self.lit is None else self.items[self.lit]

    @property
    def enabled_places(self) -> list[int]:
        return [place for place, item in enumerate(self.items) if item and item.enabled]

    def submenu_at(self, words: Words, place: int) -> Panel | None:
        """Return the panel for the submenu of the item at an index, or None if it has none."""
        item, rect = self.items[place], self.rects[place]
        if item and item.items:
            return Panel(words, item.items, (rect.right - 3, rect.y), rect.x + 3)
        return None

    def draw(self, canvas: Canvas, blinked_off: bool) -> None:
        canvas.fill(self.rect.moved(2, 2), BLACK)
        canvas.box(self.rect.inset(-1), WHITE)
        for place, (item, rect) in enumerate(zip(self.items, self.rects, strict=True)):
            if item is None:
                canvas.fill(Rect(rect.x, rect.center[1], rect.w, 1), GREY)
                continue
            ink, y = BLACK if item.enabled else GREY, rect.center[1]
            if place == self.lit and not blinked_off:
                canvas.fill(rect, BLACK)
                ink = WHITE
            canvas.text(rect.x + self._indent, y - 7, item.label, ink, bold=True)
            if item.checked:
                canvas.pattern((rect.x + 3, y - 4), _CHECK, ink)
            if item.icon:
                with canvas.dithered(1 if item.enabled else 0.5):
                    canvas.stamp(item.icon, rect.x + 16, y - 8)
            if item.key:
                canvas.text(rect.right - 29, y - 7, f"⌘{item.key.upper()}", ink, bold=True)
            if item.items:
                canvas.pattern((rect.right - 13, y - 5), _ARROW, ink)
