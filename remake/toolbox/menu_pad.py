"""Turns an open menu into HTML controls for a phone: a tab for each menu, a row for each item."""

from functools import partial

from remake.toolbox.menu_bar import MenuBar
from remake.toolbox.menus import enabled_items
from remake.toolbox.pad import Control, Pad, Row
from remake.toolbox.words import Words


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
