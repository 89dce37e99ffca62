"""What menus hold, and how a menu that is pulled down is laid out and drawn."""

from __future__ import annotations

from collections.abc import Callable, Container, Iterator, Sequence
from typing import NamedTuple

from remake.toolbox.canvas import Canvas
from remake.toolbox.geometry import DESK, Point, Rect
from remake.toolbox.palette import BLACK, GREY, WHITE
from remake.toolbox.words import Words

_CHECK = "........# .......## ......##. #....##.. ##..##... .####.... ..##....."
_ARROW = "#.... ##... ###.. ####. ##### ####. ###.. ##... #...."
_ICON = 20  # the room for one, of 16 pixels


class Item(NamedTuple):
    label: str
    action: Callable[[], object]
    key: str = ""  # with ⌘
    checked: bool = False
    enabled: bool = True
    shown: bool = True
    anytime: bool = False  # works under a modal dialog too
    icon: Canvas | None = None
    help: str = ""  # its balloon, if the strings have none for its label
    items: Sequence[Item | None] = ()  # its submenu


class Menu(NamedTuple):
    title: str  # with no icon either, it has the program's mark
    items: Sequence[Item | None]  # None is a dividing line
    icon: Canvas | None = None  # in place of the title
    right: bool = False  # at that end of the bar
    help: str = ""


def submenu(label: str, items: Sequence[Item | None], help: str = "") -> Item:
    return Item(label, lambda: None, help=help, items=items)


def on_offer(
    items: Sequence[Item | None], under_dialog: bool, taken_keys: Container[str]
) -> list[Item | None]:
    """The items that are shown, with those dimmed that cannot be chosen now."""
    offered: list[Item | None] = []
    for item in items:
        if item is None:
            offered += [None] if offered and offered[-1] else []
        elif item.shown:
            item = item._replace(key="") if item.key in taken_keys else item
            inner = on_offer(item.items, under_dialog, taken_keys)
            live = any(choices(inner)) if inner else item.anytime or not under_dialog
            same = live and not inner
            offered.append(
                item if same else item._replace(enabled=item.enabled and live, items=inner)
            )
    return offered[:-1] if offered and offered[-1] is None else offered


def choices(items: Sequence[Item | None]) -> Iterator[Item]:
    """Everything that can be chosen, in submenus too."""
    for item in items:
        if item and item.enabled:
            yield from choices(item.items) if item.items else [item]


def balloon_of(words: Words, item: Item, parent: Item | None = None) -> str:
    """A choice in a submenu shares its parent's: its own label may be anybody's name."""
    if item.help:
        return item.help
    return balloon_of(words, parent) if parent else words.menu_balloons.get(item.label, "")


class Panel:
    """A menu or a submenu that is down, and the item that is lit in it."""

    def __init__(
        self, words: Words, items: Sequence[Item | None], at: Point, or_left_of: int
    ) -> None:
        self.items = items
        self.lit: int | None = None
        self._indent = 16 + _ICON * any(item and item.icon for item in items)
        widths = (
            words.width(i.label, True) + (38 if i.key else 16 * bool(i.items)) for i in items if i
        )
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
    def live(self) -> list[int]:
        return [place for place, item in enumerate(self.items) if item and item.enabled]

    def beside(self, words: Words, place: int) -> Panel | None:
        """That item's submenu."""
        item, rect = self.items[place], self.rects[place]
        return (
            Panel(words, item.items, (rect.right - 3, rect.y), rect.x + 3)
            if item and item.items
            else None
        )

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
