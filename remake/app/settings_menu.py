"""The menu items that store a choice in `settings.json` are made here."""

from functools import partial

from remake.app.abilities import Abilities
from remake.scenes.ayafuda.animation import SPEEDS
from remake.scenes.dialogs.nickname import NicknameDialog
from remake.scenes.machines import MACHINES
from remake.scenes.services import Services
from remake.storage.settings import ALL_AS_IN_1994
from remake.toolbox.menus import Item, Menu, submenu
from remake.toolbox.palette import MONITORS
from remake.toolbox.words import LANGUAGES, words_in

LOUDEST = 7


def settings_menu(services: Services, abilities: Abilities, cards: bool) -> Menu:
    """Make the Settings menu. Unless `cards` is True, Ayafuda's own settings are hidden."""
    words, settings, option = services.words, services.settings, services.option
    speeds = [option(f"speed.{speed}", "speed", speed) for speed in SPEEDS]
    full_screen = _toggle(services, "full_screen", settings.full_screen, "f")
    items = [
        _all_as_in_1994(services)._replace(shown=cards),
        None,
        _toggle(services, "original", settings.original, "b")._replace(shown=cards),
        submenu(words("menu.machine"), [option(f"machine.{m}", "machine", m) for m in MACHINES]),
        submenu(words("menu.monitor"), [option(f"monitor.{m}", "monitor", m) for m in MONITORS]),
        None,
        Item(words("menu.nickname"), lambda: services.open(NicknameDialog(services, lambda: None))),
        _toggle(services, "numerals", services.behaviour.corner_marks)._replace(shown=cards),
        _toggle(services, "talk", services.behaviour.talk)._replace(shown=cards),
        submenu(words("menu.animation"), speeds)._replace(shown=cards),
        submenu(words("menu.volume"), [_volume(services, n) for n in range(LOUDEST, 0, -1)]),
        _toggle(services, "mute", settings.mute, "u"),
        None,
        submenu(words("menu.language"), [_language(services, code) for code in LANGUAGES]),
        full_screen._replace(shown=abilities.can_fill_screen),
    ]
    return Menu(words("menu.settings"), items)


def _all_as_in_1994(services: Services) -> Item:
    chosen = all(
        getattr(services.settings, name) == value for name, value in ALL_AS_IN_1994.items()
    )
    choices = {"machine": "modern", "monitor": "modern"} if chosen else ALL_AS_IN_1994
    label = services.words("menu.all_1994")
    return Item(label, partial(services.choose, **choices), checked=chosen)


def _toggle(services: Services, name: str, value: bool, key: str = "") -> Item:
    flip = partial(services.choose, **{name: not value})
    return Item(services.words(f"menu.{name}"), flip, key, checked=value)


def _language(services: Services, code: str) -> Item:
    name, checked = words_in(code)("language.name"), code == services.words.language
    return Item(name, partial(services.choose, lang=code), checked=checked)


def _volume(services: Services, volume: int) -> Item:
    def choose() -> None:
        services.choose(volume=volume, mute=False)
        services.sound("beep")

    words, checked = services.words, volume == services.settings.volume
    key = {1: "volume.softest", LOUDEST: "volume.loudest"}.get(volume, "volume.level")
    return Item(words(key, n=volume), choose, checked=checked, help=words.balloon("menu.volume"))
