"""Makes the menu bar, from the items that are always there and those of the current game."""

from collections.abc import Callable
from functools import partial

from remake.ai.budget import FrameBudget
from remake.app.abilities import Abilities
from remake.app.ayafuda.match import OwnMatch
from remake.app.backups import Backups
from remake.app.export.saving import save_film, save_picture
from remake.app.games import Games
from remake.app.navigator import Navigator
from remake.app.together.connecting import Together
from remake.scenes.ayafuda.animation import SPEEDS
from remake.scenes.dialogs.about import About
from remake.scenes.dialogs.nickname import NicknameDialog
from remake.scenes.machines import MACHINES
from remake.scenes.services import LOUDEST, Services
from remake.storage.settings import ALL_AS_IN_1994
from remake.toolbox.menus import Item, Menu, submenu
from remake.toolbox.palette import MONITORS
from remake.toolbox.sheets import cell
from remake.toolbox.standard_menus import application_menu, edit_menu, help_menu
from remake.toolbox.strings import LANGUAGES
from remake.toolbox.words import words_in


class Menus:
    def __init__(
        self,
        navigator: Navigator,
        abilities: Abilities,
        games: Games,
        together: Together,
        backups: Backups,
        budget: FrameBudget,
        quit: Callable[[], None],
    ) -> None:
        self._navigator, self._services, self._abilities = navigator, navigator.services, abilities
        self._games, self._together, self._quit = games, together, quit
        self._backups, self._budget = backups, budget

    def all(self) -> list[Menu]:
        services, words, ayafuda = self._services, self._services.words, self._games.ayafuda
        own = self._navigator.current.menu_items()
        about = self._item("about", lambda: services.open(About(words)))
        how_to_play = [item for item in own.game if item and item.key == "/"]
        guided_round = self._item("guided_round", ayafuda.guided_round, enabled=self._alone)
        return [
            Menu(
                "",
                [about, self._item("about_computer", self._about_computer)],
                name=words("pad.about"),
            ),
            Menu(words("menu.file"), self._file(own.close)),
            edit_menu(services.desktop),
            Menu(words("menu.game"), own.game),
            _settings_menu(services, self._abilities, self._for_ayafuda),
            Menu(words("menu.extras"), self._extras()),
            *own.menus,
            help_menu(services.desktop, *how_to_play, guided_round),
            application_menu(words, self._game_choices()),
        ]

    @property
    def _alone(self) -> bool:
        return not self._navigator.others_are_playing

    @property
    def _for_ayafuda(self) -> bool:
        """True unless another game is on the screen. Ayafuda's menu items show only then."""
        return self._navigator.current.name in (None, "ayafuda")

    def _item(
        self,
        label: str,
        action: Callable[[], object],
        key: str = "",
        shown: bool = True,
        enabled: bool = True,
    ) -> Item:
        return Item(
            self._services.words(f"menu.{label}"), action, key, shown=shown, enabled=enabled
        )

    def _about_computer(self) -> None:
        # Imported here, so that a browser downloads the window only when it is needed.
        from remake.scenes.dialogs.about_computer import AboutComputer, Opponents

        def opponents() -> Opponents:
            match = self._navigator.current
            if not isinstance(match, OwnMatch):
                return []
            view, efforts = match.scene.view, match.referee.efforts
            return [
                (each.label, efforts.get(each.player)) for each in view.players if each.computer
            ]

        self._services.desktop.open_floating(AboutComputer(self._services, self._budget, opponents))

    def _file(self, leave: Item | None) -> list[Item | None]:
        item, navigator, games = self._item, self._navigator, self._games
        close = navigator.current.way_back or navigator.go_back
        return [
            item("new_match", games.ayafuda.ask_new_match, "n", shown=self._for_ayafuda),
            item("open", partial(games.choose_record, self._abilities), "o"),
            leave or item("close", close, "l", enabled=not navigator.at_title),
            item("keep", games.keep, shown=games.can_keep),
            None,
            item("back_up", self._backups.back_up),
            item("restore", self._backups.offer_restore, enabled=self._alone),
            None,
            item("quit", self._quit, "q", shown=self._abilities.can_quit)._replace(anytime=True),
        ]

    def _extras(self) -> list[Item | None]:
        item, can, games, ayafuda = self._item, self._abilities, self._games, self._games.ayafuda
        cards, recorded = self._for_ayafuda, self._navigator.current.has_record
        other = next(name for name in games.launchers if name != games.playing)
        film = partial(save_film, self._navigator, games.launchers)
        return [
            item("daily", ayafuda.daily.show, "d", shown=cards),
            item(f"play_{other}", games.offer_another, "g"),
            item("host", self._together.offer_hosting, shown=can.can_host),
            item("join", self._together.offer_joining, "j"),
            None,
            item("drills", ayafuda.coach.drills, shown=cards, enabled=self._alone),
            item("statistics", ayafuda.coach.statistics, shown=cards),
            None,
            item("save_picture", partial(save_picture, self._services, can)),
            item("save_film", film, shown=can.can_film, enabled=recorded),
        ]

    def _game_choices(self) -> list[Item]:
        games, words = self._games, self._services.words
        return [
            Item(
                words(f"games.{name}"),
                partial(games.switch_to, name),
                checked=name == games.playing,
                icon=cell("icons", (16, 16), place),
            )
            for place, name in enumerate(games.launchers)
        ]


def _settings_menu(services: Services, abilities: Abilities, cards: bool) -> Menu:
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
        full_screen._replace(shown=abilities.can_fill_screen, blinks=False),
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
