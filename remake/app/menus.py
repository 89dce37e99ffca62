"""The menu bar: what every scene shares, around what each adds."""

from collections.abc import Callable
from functools import partial

from remake.ai import LEVELS
from remake.app.navigator import Navigator
from remake.scenes.about import About, OtherGames
from remake.scenes.ayafuda.statistics import StatisticsWindow
from remake.scenes.ayafuda.wording import level_name
from remake.scenes.machines import MACHINES
from remake.scenes.open_dialog import OpenDialog
from remake.scenes.viewer import Viewer
from remake.toolbox.menus import Item, Menu
from remake.toolbox.windows import Dialog
from remake.toolbox.words import LANGUAGES, words_in


def menus(app: Navigator) -> list[Menu]:
    services, words = app.services, app.services.words
    return [
        Menu("", [Item(words("menu.about"), lambda: services.open(About(words)))]),
        Menu(words("menu.file"), _file(app)),
        Menu(words("menu.game"), app.scene.game_items()),
        Menu(words("menu.settings"), _settings(app)),
        *app.scene.own_menus(),
    ]


def _file(app: Navigator) -> list[Item | None]:
    services, words, in_room = app.services, app.services.words, app.scene is app.room
    other, go = ("ayafuda", app.start) if app.room else ("erzhang", app.enter_room)

    def change_tables() -> None:
        with app.alerting():
            go()

    def opening(window: Callable[..., Dialog], *arguments: object) -> Callable[[], None]:
        return lambda: services.open(window(*arguments))

    viewing = isinstance(app.scene, Viewer)
    return [
        Item(words("menu.new_match"), app.new_match, "n", shown=not in_room),
        Item(
            words("menu.open"), opening(OpenDialog, services, app.open_record, app.go_on_with), "o"
        ),
        Item(words("menu.close_replay"), app.leave_viewer, "l", shown=viewing),
        Item(
            words("menu.statistics"), opening(StatisticsWindow, services.library), shown=not in_room
        ),
        None,
        Item(words("menu.other_games"), opening(OtherGames, words, other, change_tables), "g"),
        None,
        Item(words("menu.quit"), app.quit, "q"),
    ]


def _settings(app: Navigator) -> list[Item | None]:
    services, words = app.services, app.services.words

    def toggle(label: str, name: str, key: str) -> Item:
        value = getattr(services.settings, name)
        return Item(words(label), lambda: services.choose(**{name: not value}), key, checked=value)

    def opponents(level: str) -> Item:
        chosen = level == services.level

        def choose() -> None:
            services.choose(opponents=level)
            if not chosen:
                choices = ("button.later", None), ("button.new_match", app.new_match)
                services.alert(words("notice.next_match"), *choices)

        return Item(level_name(words, "opponents", level), choose, checked=chosen)

    def language(code: str) -> Item:
        name = words_in(code)("language.name")
        return Item(name, partial(services.choose, lang=code), checked=code == words.language)

    of_ayafuda = [toggle("menu.original", "original", "b"), None, *map(opponents, LEVELS), None]
    return [
        *([] if app.scene is app.room else of_ayafuda),
        *(services.option(f"machine.{machine}", "machine", machine) for machine in MACHINES),
        None,
        toggle("menu.mute", "mute", "u"),
        toggle("menu.full_screen", "full_screen", "f"),
        None,
        *map(language, LANGUAGES),
    ]
