"""`PageShell` gives the app a browser's input, and gives the browser its screen and sounds."""

import gc
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, cast

from remake import RESOURCES
from remake.ai.expert.evaluator import Evaluator
from remake.app.app import App
from remake.app.ayafuda.match import OwnMatch
from remake.app.live_game import Layer
from remake.events import RefusedError
from remake.net.links import parse_link
from remake.scenes.ayafuda.guided_scene import GuidedScene
from remake.scenes.ayafuda.painting import preload_steps
from remake.scenes.services import gain
from remake.shells.page.browser import Browser, PageAbilities, PageClipboard
from remake.shells.page.events import BROWSERS_KEYS, Events, key_name
from remake.shells.page.late_files import NotDownloadedError
from remake.shells.page.pad import PagePad
from remake.toolbox.input import key_repeats
from remake.toolbox.windows import Window

if TYPE_CHECKING:
    from remake.app.erzhang.room import OwnRoom


def _warm_up_steps() -> Iterator[object]:
    yield from preload_steps()
    yield Evaluator.load()
    yield import_module("numpy.random")


class PageShell:
    def __init__(self, data_folder: str, browser: Browser) -> None:
        self.input = Events()
        self._browser = browser
        self._told: dict[str, object] = {"fill_screen": (False,)}
        # A page may fill the screen only when it is asked to, so that choice is not remembered.
        self.app = App(Path(data_folder), {"full_screen": False}, abilities=PageAbilities(browser))
        self.app.services.on_a_phone = browser.on_a_phone
        self.app.desktop.clipboard = PageClipboard(browser)
        self.app.desktop.share = browser.share if browser.can_share else None
        self.app.desktop.menu_bar.taken_keys = BROWSERS_KEYS
        self.pad = PagePad(self.app.desktop, browser.show_pad, lambda: self.app.services.colors)
        self._monitor: str | None = None
        self._warming = _warm_up_steps()
        gc.freeze()
        gc.enable()

    def begin(self, code: str, scene: str) -> None:
        """Join the table whose `code` is in the address, or reopen the game from before a reload.

        `scene` is what `_scene_in_play` last returned in this tab.
        """
        app = self.app
        game, _, name = scene.partition("/")
        record = app.services.library.folder("ayafuda") / name
        if code:
            self.visit(code)
        elif game == "room":
            app.games.erzhang.start(name)
        elif game == "guide":
            app.ayafuda.guided_round()
            cast(GuidedScene, app.scene).catch_up(name.split(","))
        elif game == "table" and record.is_file():
            with app.navigator.reporting_errors():
                app.ayafuda.resume(record)
        elif game == "table" and app.services.library.last_match():
            app.ayafuda.start()
        else:
            app.together.come_back()

    def begin_playing(self) -> None:
        """Press Return at the title, for someone who asked for a game while it was loading."""
        if self.app.navigator.at_title and not self.app.desktop.dialog:
            self.input.press_key("return", False, False)

    def go_back(self) -> bool:
        """Close the menu, dialog or replay in front, and return False if there is none."""
        if closable := self._closable() > 0:
            self.input.press_key("escape", False, False)
            self._told.pop("allow_back", None)  # Back used up a step, which the next dialog needs
        return closable

    def warm_up(self) -> bool:
        """Load one more thing that a match will need, and return False if none was left."""
        return next(self._warming, StopIteration) is not StopIteration

    def visit(self, code: str) -> None:
        """Join the table with this code on the page's own server."""
        try:
            self.app.together.join(parse_link(self._browser.address, code), ask_name=True)
        except RefusedError:
            self.app.together.show_link()
            self.app.services.notify("failure.code")

    def frame(self, ticks: int) -> None:
        app = self.app
        for _ in range(max(ticks, self.input.waiting)):  # a quick tap shows in this very frame
            self._tick()
        if self._monitor != app.services.settings.monitor:
            self._monitor = app.services.settings.monitor
            self._browser.use_palette(app.services.colors)
        if redrawn := app.draw():
            self._browser.show(app.desktop.screen.pixels)
        self.pad.frame(ticks, redrawn)
        self._sound()
        if not self.pad.on:  # the pad has text fields of its own
            self._tell("place_field", *app.desktop.field_rect or ())
        self._tell("fill_screen", app.services.settings.full_screen)
        self._tell("set_language", app.services.words.language)
        self._tell("note_scene", self._scene_in_play())
        self._tell("allow_back", self._closable())
        self._tell("keep_awake", app.navigator.others_are_playing)
        if not app.navigator.at_title:  # Firefox prompts, so wait until there is a game to keep
            self._tell("keep_data")
        app.think()

    def hidden_frame(self, ticks: int) -> None:
        """Run while the tab is hidden. A game played alone pauses, but a shared table goes on."""
        if self.app.scene.can_wait:
            self.app.tick_games()
        else:
            self.input.leave()
            for _ in range(ticks):
                self._tick()
            self._sound()
            self.app.think()

    def press_key(self, key: str, code: str, command: bool, shift: bool, repeat: bool) -> bool:
        """Queue a key press and return True, or return False if the browser should handle it."""
        desktop, name = self.app.desktop, key_name(key, code)
        if command:
            pasting = desktop.typing and name == "v"
            editing = desktop.typing and key_repeats(name, typing=True)
            ours = not pasting and (editing or (not shift and desktop.menu_bar.has_shortcut(name)))
        elif name == "tab":  # after a window's last control, the focus must be able to leave
            ours = desktop.front is not None and desktop.front.buttons.can_tab(shift)
        else:
            ours = bool(name) and not (desktop.typing and len(key) == 1)
        if ours and (not repeat or key_repeats(name, desktop.typing)):
            self.input.press_key(name, command, shift)
        return ours

    def set_filled(self, filled: bool) -> None:
        self.app.services.choose(full_screen=filled)

    def check_lines(self) -> None:
        self.app.together.check_lines()

    def cannot_save(self) -> None:
        self.app.services.notify("notice.no_storage")

    def _scene_in_play(self) -> str:
        """Return the text from which `begin` reopens the local game after a reload (or none)."""
        games = self.app.navigator.games
        if isinstance(guided := self.app.scene, GuidedScene):
            return f"guide/{','.join(guided.moves_made)}"
        game = next((game for game in games if game.layer <= Layer.PLACE), games[0])
        if isinstance(game, OwnMatch):
            return f"table/{game.record.path.name}"
        is_own_room = game.name == "erzhang" and game.scene.can_wait
        return f"room/{cast('OwnRoom', game).bookmark}" if is_own_room else ""

    def _closable(self) -> int:
        """Count the menus, windows and replays that Escape would close, one after another."""
        desktop = self.app.desktop
        count = int(desktop.menu_bar.open is not None) + int(desktop.floating is not None)
        for window in reversed(desktop.windows):
            has_close_box = isinstance(window, Window) and window.closable
            if has_close_box or any("escape" in each.keys for each in window.buttons):
                count += 1
            elif window.modal:
                return count
        return count + sum(game.layer > Layer.PLACE for game in self.app.navigator.games)

    def _tick(self) -> None:
        desktop = self.app.desktop
        try:
            self.app.update(self.input.next())
        except NotDownloadedError:
            self.app.services.notify("notice.not_downloaded")
        if desktop.menu_bar.open is None and not desktop.balloons:
            self.input.lift_finger()

    def _sound(self) -> None:
        services = self.app.services
        for name in dict.fromkeys(services.sounds):
            path = RESOURCES / "sounds" / f"{name}.wav"
            self._browser.play(str(path), gain(services.settings.volume))
        services.sounds.clear()

    def _tell(self, call: str, *values: object) -> None:
        """Call the JavaScript function `call` only if `values` changed, since calls are slow."""
        if self._told.get(call) != values:
            self._told[call] = values
            getattr(self._browser, call)(*values)
