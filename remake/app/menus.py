"""The menu bar: what every scene shares, around what each adds."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from remake.ai import LEVELS
from remake.app.export.saving import can_film, save_film, save_picture
from remake.app.navigator import Navigator
from remake.ayafuda.rulings import LAPS
from remake.scenes.ayafuda.animation import SPEEDS
from remake.scenes.ayafuda.wording import level_name
from remake.scenes.dialogs.about import About, OtherGames, room_warnings
from remake.scenes.dialogs.nickname import NicknameDialog
from remake.scenes.dialogs.open_record import OpenDialog
from remake.scenes.machines import MACHINES
from remake.scenes.viewer import Viewer
from remake.toolbox.menus import Item, Menu, submenu
from remake.toolbox.sheets import cell
from remake.toolbox.standard_menus import application_menu, edit_menu, help_menu
from remake.toolbox.words import LANGUAGES, words_in

if TYPE_CHECKING:
    from remake.app.together.connecting import Together

GAMES = ("ayafuda", "erzhang")  # in the order of their icons
LOUDEST = 7


def menus(app: Navigator, together: Callable[[], Together]) -> list[Menu]:
    services, words = app.services, app.services.words
    return [
        Menu("", [Item(words("menu.about"), lambda: services.open(About(words)))]),
        Menu(words("menu.file"), _file(app, together)),
        edit_menu(app.desktop),
        Menu(words("menu.game"), app.scene.game_items()),
        Menu(words("menu.settings"), _settings(app)),
        *app.scene.own_menus(),
        *([app.visit.menu()] if app.visit and app.scene is app.live else []),
        help_menu(
            app.desktop, Item(words("menu.guided_round"), app.guided_round, enabled=not app.visit)
        ),
        application_menu(words, [_game(app, game) for game in GAMES]),
    ]


def _file(app: Navigator, together: Callable[[], Together]) -> list[Item | None]:
    """The lambdas leave the coach and shared tables unloaded until they are chosen."""
    services, words, in_room = app.services, app.services.words, app.scene is app.live_room
    can = app.abilities

    def item(label: str, action: Callable[[], object], key: str = "", shown: bool = True) -> Item:
        return Item(words(f"menu.{label}"), action, key, shown=shown)

    def open_records() -> None:
        services.open(
            OpenDialog(services, app.open_record, app.go_on_with, can.download, can.pick_file)
        )

    shared = bool(app.visit) and app.scene is app.live
    return [
        item("new_match", app.ask_new_match, "n", not in_room),
        item("daily", lambda: app.daily.show(), "d", not in_room),
        item("open", open_records, "o"),
        item("close_replay", app.leave_viewer, "l", isinstance(app.scene, Viewer)),
        item("leave_table" if shared else "leave_room", app.ask_leave, "l", shared or in_room),
        None,
        item("host", lambda: together().offer_hosting(), "", can.can_host),
        item("join", lambda: together().offer_joining(), "j"),
        None,
        item("save_picture", partial(save_picture, app)),
        item("save_film", partial(save_film, app), "", can.can_film)._replace(
            enabled=can_film(app)
        ),
        None,
        item("drills", lambda: app.coaching.drills(), "", not in_room)._replace(
            enabled=not app.visit
        ),
        item("statistics", lambda: app.coaching.statistics(), "", not in_room),
        item("best_scores", lambda: app.coaching.best_scores(), "", not in_room),
        None,
        item("other_games", partial(_offer, app, "ayafuda" if app.live_room else "erzhang"), "g"),
        None,
        item("quit", lambda: together().ask_quit(), "q", can.can_quit)._replace(anytime=True),
    ]


def _game(app: Navigator, game: str) -> Item:
    here = game == ("erzhang" if app.live_room else "ayafuda")

    def switch() -> None:
        if here:
            if isinstance(app.scene, Viewer):
                app.leave_viewer()
        elif app.room or app.visit or app.in_mid_match:
            _offer(app, game)
        else:
            _go_to(app, game)

    icon = cell("icons", (16, 16), GAMES.index(game))
    return Item(app.services.words(f"games.{game}"), switch, checked=here, icon=icon)


def _offer(app: Navigator, game: str) -> None:
    notes = room_warnings(app.room.view) if app.room else ["games.match_waits"] * app.in_mid_match
    notes = app.visit.warnings[1:] if app.visit else notes
    app.services.open(OtherGames(app.services.words, game, notes, partial(_go_to, app, game)))


def _go_to(app: Navigator, game: str) -> None:
    with app.alerting():
        (app.enter_room if game == "erzhang" else app.start)()


def _settings(app: Navigator) -> list[Item | None]:
    services, words, settings = app.services, app.services.words, app.services.settings
    at_cards = app.scene is not app.live_room

    def toggle(name: str, key: str = "", shown: bool = True) -> Item:
        value = getattr(settings, name)
        flip = partial(services.choose, **{name: not value})
        return Item(words(f"menu.{name}"), flip, key, checked=value, shown=shown)

    def choice(label: str, items: list[Item], shown: bool = True) -> Item:
        return submenu(words(f"menu.{label}"), items)._replace(shown=shown)

    def language(code: str) -> Item:
        name = words_in(code)("language.name")
        return Item(name, partial(services.choose, lang=code), checked=code == words.language)

    return [
        toggle("original", "b", at_cards),
        None,
        Item(
            words("menu.nickname"), lambda: services.open(NicknameDialog(services, app.introduce))
        ),
        choice("opponents", [_opponents(app, level) for level in LEVELS], at_cards),
        choice("laps", [_laps(app, laps) for laps in range(LAPS, 0, -1)], at_cards),
        toggle("talk", shown=at_cards),
        None,
        choice("animation", [services.option(f"speed.{s}", "speed", s) for s in SPEEDS], at_cards),
        choice("machine", [services.option(f"machine.{m}", "machine", m) for m in MACHINES]),
        choice("volume", [_volume(app, volume) for volume in range(LOUDEST, 0, -1)]),
        toggle("mute", "u"),
        toggle("full_screen", "f", app.abilities.can_fill_screen),
        None,
        choice("language", [*map(language, LANGUAGES)]),
    ]


def _for_next_match(app: Navigator, setting: str, value: object, label: str, notice: str) -> Item:
    services, words = app.services, app.services.words
    chosen = value == (services.level if setting == "opponents" else services.settings.laps)

    def choose() -> None:
        services.choose(**{setting: value})
        if not chosen and app.in_mid_match and app.live is app.table:
            services.alert(
                words(notice), ("button.new_match", app.new_match), ("button.later", None)
            )

    return Item(label, choose, checked=chosen, help=words.balloon(f"menu.{setting}"))


def _opponents(app: Navigator, level: str) -> Item:
    label = level_name(app.services.words, "opponents", level)
    return _for_next_match(app, "opponents", level, label, "notice.next_match")


def _laps(app: Navigator, laps: int) -> Item:
    return _for_next_match(
        app, "laps", laps, app.services.words(f"laps.{laps}"), "notice.next_length"
    )


def _volume(app: Navigator, volume: int) -> Item:
    services, words = app.services, app.services.words

    def choose() -> None:
        services.choose(volume=volume, mute=False)
        services.sound("beep")

    label = words(
        {1: "volume.softest", LOUDEST: "volume.loudest"}.get(volume, "volume.level"), n=volume
    )
    checked = volume == services.settings.volume
    return Item(label, choose, checked=checked, help=words.balloon("menu.volume"))
