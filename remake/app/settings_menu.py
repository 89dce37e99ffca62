"""The Settings menu is made here. Each of its items stores a choice in `settings.json`."""

from collections.abc import Callable
from functools import partial

from remake.ai import LEVELS
from remake.app.abilities import Abilities
from remake.ayafuda.rulings import LAPS
from remake.scenes.ayafuda.animation import SPEEDS
from remake.scenes.ayafuda.wording import level_name
from remake.scenes.dialogs.nickname import NicknameDialog
from remake.scenes.machines import MACHINES
from remake.scenes.services import Services
from remake.toolbox.menus import Item, Menu, submenu
from remake.toolbox.words import LANGUAGES, words_in

LOUDEST = 7


def settings_menu(
    services: Services, abilities: Abilities, offer_restart: Callable[[str], None], cards: bool
) -> Menu:
    """Make the menu. Unless `cards` is True, the settings that only Ayafuda has are hidden."""
    words, settings = services.words, services.settings

    def toggle(name: str, key: str = "", shown: bool = True) -> Item:
        value = getattr(settings, name)
        flip = partial(services.choose, **{name: not value})
        return Item(words(f"menu.{name}"), flip, key, checked=value, shown=shown)

    def choice(label: str, items: list[Item], shown: bool = True) -> Item:
        return submenu(words(f"menu.{label}"), items)._replace(shown=shown)

    def for_next_match(setting: str, value: object, label: str, notice: str) -> Item:
        chosen = value == (services.level if setting == "opponents" else settings.laps)

        def choose() -> None:
            services.choose(**{setting: value})
            if not chosen:
                offer_restart(notice)

        return Item(label, choose, checked=chosen, help=words.balloon(f"menu.{setting}"))

    def language(code: str) -> Item:
        name = words_in(code)("language.name")
        return Item(name, partial(services.choose, lang=code), checked=code == words.language)

    opponents = [
        for_next_match("opponents", n, level_name(words, "opponents", n), "notice.next_match")
        for n in LEVELS
    ]
    laps = [
        for_next_match("laps", n, words(f"laps.{n}"), "notice.next_length")
        for n in range(LAPS, 0, -1)
    ]
    items = [
        toggle("original", "b", cards),
        None,
        Item(words("menu.nickname"), lambda: services.open(NicknameDialog(services, lambda: None))),
        choice("opponents", opponents, cards),
        choice("laps", laps, cards),
        toggle("talk", shown=cards),
        None,
        choice("animation", [services.option(f"speed.{s}", "speed", s) for s in SPEEDS], cards),
        choice("machine", [services.option(f"machine.{m}", "machine", m) for m in MACHINES]),
        choice("volume", [_volume(services, volume) for volume in range(LOUDEST, 0, -1)]),
        toggle("mute", "u"),
        toggle("full_screen", "f", abilities.can_fill_screen),
        None,
        choice("language", [language(code) for code in LANGUAGES]),
    ]
    return Menu(words("menu.settings"), items)


def _volume(services: Services, volume: int) -> Item:
    def choose() -> None:
        services.choose(volume=volume, mute=False)
        services.sound("beep")

    words, checked = services.words, volume == services.settings.volume
    key = {1: "volume.softest", LOUDEST: "volume.loudest"}.get(volume, "volume.level")
    return Item(words(key, n=volume), choose, checked=checked, help=words.balloon("menu.volume"))
