"""The menu bar is made here, from the items that are always there and those of the current game."""

from collections.abc import Callable
from functools import partial

from remake.app.abilities import Abilities
from remake.app.backups import Backups
from remake.app.export.saving import save_film, save_picture
from remake.app.games import Games
from remake.app.navigator import Navigator
from remake.app.settings_menu import extra_settings, settings_menu
from remake.app.together.connecting import Together
from remake.scenes.dialogs.about import About
from remake.toolbox.menus import Item, Menu
from remake.toolbox.sheets import cell
from remake.toolbox.standard_menus import application_menu, edit_menu, help_menu


class Menus:
    def __init__(
        self,
        navigator: Navigator,
        abilities: Abilities,
        games: Games,
        together: Together,
        backups: Backups,
        quit: Callable[[], None],
    ) -> None:
        self._navigator, self._services, self._abilities = navigator, navigator.services, abilities
        self._games, self._together, self._quit = games, together, quit
        self._backups = backups

    def all(self) -> list[Menu]:
        services, words, ayafuda = self._services, self._services.words, self._games.ayafuda
        own = self._navigator.current.menu_items()
        about = self._item("about", lambda: services.open(About(words)))
        how_to_play = [item for item in own.game if item and item.key == "/"]
        guided_round = self._item("guided_round", ayafuda.guided_round, enabled=self._alone)
        return [
            Menu("", [about], name=words("pad.about")),
            Menu(words("menu.file"), self._file(own.close)),
            edit_menu(services.desktop),
            Menu(words("menu.game"), own.game),
            settings_menu(services, self._for_ayafuda),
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

    def _file(self, leave: Item | None) -> list[Item | None]:
        item, navigator, games = self._item, self._navigator, self._games
        return [
            item("new_match", games.ayafuda.ask_new_match, "n", shown=self._for_ayafuda),
            item("open", partial(games.choose_record, self._abilities), "o"),
            leave or item("close", navigator.go_back, "l", enabled=not navigator.at_title),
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
        film = partial(save_film, self._navigator, games.launchers)
        return [
            item("daily", ayafuda.daily.show, "d", shown=cards),
            item("other_games", games.offer_another, "g"),
            item("host", self._together.offer_hosting, shown=can.can_host),
            item("join", self._together.offer_joining, "j"),
            None,
            item("replays", partial(games.choose_record, self._abilities)),
            item("drills", ayafuda.coach.drills, shown=cards, enabled=self._alone),
            item("statistics", ayafuda.coach.statistics, shown=cards),
            item("best_scores", ayafuda.coach.best_scores, shown=cards),
            None,
            item("save_picture", partial(save_picture, self._services, can)),
            item("save_film", film, shown=can.can_film, enabled=recorded),
            None,
            *extra_settings(self._services, can, cards),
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
