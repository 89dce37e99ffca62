"""The menu bar: what every scene shares, around what each adds."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from remake.ai import LEVELS
from remake.scenes.about import About, OtherGames
from remake.scenes.ayafuda.live_match import chosen_level
from remake.scenes.ayafuda.statistics import StatisticsWindow
from remake.scenes.open_dialog import OpenDialog
from remake.scenes.viewer import Viewer
from remake.toolbox.menus import Item, Menu
from remake.toolbox.words import LANGUAGES, words_in

if TYPE_CHECKING:
    from remake.app.app import App


def menus(app: App) -> list[Menu]:
    host, words = app.host, app.host.words
    return [
        Menu("", [Item(words("menu.about"), lambda: host.open(About(words)))]),
        Menu(words("menu.file"), _file(app)),
        Menu(words("menu.game"), app.scene.game_items()),
        Menu(words("menu.settings"), _settings(app)),
        *app.scene.own_menus(),
    ]


def _file(app: App) -> list[Item | None]:
    host, words = app.host, app.host.words
    other, go = ("ayafuda", app.start) if app.room else ("erzhang", app.enter_room)

    def change_tables() -> None:
        with app.alerting():
            go()

    close = Item(words("menu.close_replay"), app.leave_viewer, "l")
    return [
        *[Item(words("menu.new_match"), app.new_match, "n")] * (app.scene is not app.room),
        Item(
            words("menu.open"),
            lambda: host.open(OpenDialog(host, app.open_record, app.go_on_with)),
            "o",
        ),
        *[close] * isinstance(app.scene, Viewer),
        *[Item(words("menu.statistics"), lambda: host.open(StatisticsWindow(host.library)))]
        * (app.scene is not app.room),
        None,
        Item(
            words("menu.other_games"),
            lambda: host.open(OtherGames(words, other, change_tables)),
            "g",
        ),
        None,
        Item(words("menu.quit"), app.quit, "q"),
    ]


def _settings(app: App) -> list[Item | None]:
    host, words, settings = app.host, app.host.words, app.host.settings

    def toggle(label: str, name: str, key: str = "") -> Item:
        value = getattr(settings, name)
        return Item(words(label), lambda: host.choose(**{name: not value}), key, value)

    def choose_level(level: str) -> None:
        changed = level != chosen_level(host)
        host.choose(opponents=level)
        if changed:
            choices = ("button.later", None), ("button.new_match", app.new_match)
            host.alert(words("notice.next_match"), *choices)

    levels = (
        Item(
            words(f"opponents.{level}"),
            partial(choose_level, level),
            "",
            level == chosen_level(host),
        )
        for level in LEVELS
    )
    languages = (
        Item(
            words_in(code)("language.name"),
            partial(host.choose, lang=code),
            "",
            code == words.language,
        )
        for code in LANGUAGES
    )
    ayafuda_only = [toggle("menu.original", "original", "b"), None, *levels, None]
    return [
        *ayafuda_only * (app.scene is not app.room),
        host.option("machine.modern", "machine", "modern"),
        host.option("machine.iici", "machine", "iici"),
        None,
        toggle("menu.mute", "mute", "u"),
        toggle("menu.full_screen", "full_screen", "f"),
        None,
        *languages,
    ]
