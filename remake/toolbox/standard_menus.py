"""Builds the menus that every Macintosh program has: Edit, Help and the application menu."""

from collections.abc import Callable, Sequence
from functools import cache

from remake.toolbox.canvas import Canvas
from remake.toolbox.desktop import Desktop
from remake.toolbox.fields import TextField
from remake.toolbox.menus import Item, Menu
from remake.toolbox.palette import BLACK, CREAM
from remake.toolbox.words import Words

_BALLOON = """
    ...#########... .##ooooooooo##. .#oooo####ooo#. #oooo##oo##ooo# #oooooooo##ooo#
    #oooooo###oooo# #oooooo##ooooo# #ooooooooooooo# .#ooooo##oooo#. .##ooooooooo##.
    ...##oo#####... ....#oo#....... ....#o#........ ...###.........
"""


def edit_menu(desktop: Desktop) -> Menu:
    words, field = desktop.screen.words, desktop.field

    def item(name: str, key: str, act: Callable[[TextField], object], enabled: object) -> Item:
        label, help = words(f"edit.{name}"), words.balloon(f"edit.{name}")
        item = Item(label, lambda: field and act(field), key, anytime=True, help=help)
        return item._replace(enabled=bool(enabled))

    def copy(field: TextField) -> None:
        desktop.clipboard.copy(field.selected)

    def cut(field: TextField) -> None:
        copy(field)
        field.replace("")

    def paste(field: TextField) -> None:
        if text := desktop.clipboard.paste():
            field.replace(text)

    selected = field and field.selected
    items = [
        item("undo", "z", TextField.undo, field and field.can_undo),
        None,
        item("cut", "x", cut, selected)._replace(blinks=False),
        item("copy", "c", copy, selected)._replace(blinks=False),
        item("paste", "v", paste, field),
        item("clear", "", lambda field: field.replace(""), selected),
        item("select_all", "a", TextField.select_all, field),
    ]
    return Menu(words("edit.title"), items)


def help_menu(desktop: Desktop, *items: Item | None) -> Menu:
    words = desktop.screen.words

    def switch() -> None:
        desktop.balloons = not desktop.balloons

    label = words("balloons.hide" if desktop.balloons else "balloons.show")
    all_items = [Item(label, switch, anytime=True), None, *items]
    return Menu("", all_items, _balloon(), True, words.balloon("help_menu"), words("pad.help"))


def application_menu(words: Words, items: Sequence[Item | None]) -> Menu:
    """Return the menu at the far right, whose title is the icon of its ticked item."""
    icon = next((item.icon for item in items if item and item.checked), None)
    return Menu("", items, icon, True, words.balloon("application_menu"), words("pad.games"))


@cache
def _balloon() -> Canvas:
    icon = Canvas(16, 16)
    icon.pattern((0, 1), _BALLOON, {"#": BLACK, "o": CREAM})
    return icon
