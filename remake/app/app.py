"""`App` is the program without its window or web page. It takes input and draws the screen."""

import time
from collections.abc import Callable, Mapping
from pathlib import Path

from remake.ai.budget import FrameBudget, Task
from remake.app.abilities import Abilities
from remake.app.backups import Backups, RestoreAlert
from remake.app.games import Games
from remake.app.live_game import LiveGame
from remake.app.menus import Menus
from remake.app.navigator import Navigator
from remake.app.title import Title
from remake.app.together.connecting import Together
from remake.scenes.dialogs.open_record import OpenDialog
from remake.scenes.services import Scene, Services
from remake.storage.lines import is_archive
from remake.toolbox.input import TICKS, Input
from remake.toolbox.menus import Menu
from remake.toolbox.windows import Alert

SUMMARY_TICKS = 4 * TICKS


class App:
    def __init__(
        self,
        data_folder: Path,
        flags: Mapping[str, object],
        seed: int | None = None,
        clock: Callable[[], float] = time.perf_counter,
        abilities: Abilities | None = None,
    ) -> None:
        """Build the app. `flags` override the stored settings of the same names for this run."""
        self.abilities = abilities or Abilities()
        self.budget = FrameBudget(clock)
        self.services = Services(data_folder, flags, self._menu_bar)
        self.desktop = self.services.desktop
        self.navigator = Navigator(self.services, self._title)
        self.games = Games(self.navigator, seed)
        self.ayafuda = self.games.ayafuda
        self.together = Together(self.navigator, self.abilities, self.games.launchers)
        self.backups = Backups(self.navigator, self.abilities)
        self.quitting = _Quitting(self.navigator, self.together)
        self._menus = Menus(
            self.navigator,
            self.abilities,
            self.games,
            self.together,
            self.backups,
            self.budget,
            self.quitting.ask,
        )
        self.navigator.show_title()

    @property
    def scene(self) -> Scene:
        return self.navigator.current.scene

    def update(self, input: Input) -> None:
        self.budget.begin()
        if input.dropped:
            self._take_file(Path(input.dropped))
        self.tick_games()
        self.desktop.update(input)
        self.services.post_notices()
        self.services.tick()
        self.backups.tick()
        self.quitting.tick()

    def tick_games(self) -> None:
        """Poll the connections and tick every open game, but do not advance any animation."""
        self.together.tick()
        self.navigator.tick()

    def draw(self) -> bool:
        """Redraw the screen if it is out of date, and return True if it was."""
        return self.desktop.draw()

    def think(self, late: bool = False) -> None:
        """Spend the frame's spare time on work for the scene, then windows, then the coach.

        Nobody is waiting for the coach's work, so it is left out if this frame is already `late`.
        """
        desktop = self.desktop
        tasks = [] if desktop.waiting else self.scene.tasks()
        windows = [desktop.dialog] if desktop.dialog else desktop.windows
        work = {window: Task(window.work) for window in windows if window.work}
        ahead = [] if late else self.ayafuda.coach.ahead.tasks()
        tasks = [*tasks, *reversed(work.values()), *ahead]
        self.budget.spend(tasks, self.services.machine.frame_seconds)
        for window, task in work.items():
            if task.done:
                window.work = None

    def close(self) -> None:
        self.together.close()  # first, so that a seat at a shared table is kept and not given up
        self.navigator.close()
        self.services.catch_up()
        self.services.library.index.save()

    def _take_file(self, path: Path) -> None:
        """Open a record that was dropped or picked, or offer to restore a zip file or a folder."""
        dialog = self.desktop.dialog
        if isinstance(dialog, RestoreAlert):
            dialog.close()
        elif not isinstance(dialog, OpenDialog | None):
            return
        if isinstance(dialog, RestoreAlert) or is_archive(path):
            self.backups.ask_to_restore(path)
        else:
            self.games.open_record(path)

    def _title(self) -> LiveGame:
        return Title(self.games, self.together, self.abilities, self.backups)

    def _menu_bar(self) -> list[Menu]:
        return self._menus.all()


class _Quitting:
    """Carries out Quit, after any warning to a host and any summary of a visit."""

    def __init__(self, navigator: Navigator, together: Together) -> None:
        self.done = False  # the main loop ends the process when this is True
        self.ticks_left: int | None = None  # while a summary is shown before the end
        self._navigator, self._services, self._together = navigator, navigator.services, together
        self._warning: Alert | None = None

    def ask(self) -> None:
        """Quit, after warning a host that the table will stop. A second ⌘Q counts as a yes."""
        services, words = self._services, self._services.words
        warned = self._warning is not None and services.desktop.dialog is self._warning
        if self._together.is_hosting and self.ticks_left is None and not warned:
            choices = ("button.cancel", None), ("button.quit", self._quit)
            self._warning = Alert(words, words("together.table_stops"), *choices)
            services.open(self._warning)
        else:
            self._quit()

    def tick(self) -> None:
        if self.ticks_left is not None:
            self.ticks_left -= 1
            if self.ticks_left <= 0:
                self._finish()

    def _quit(self) -> None:
        summaries = (game.summary(self._finish) for game in self._navigator.games)
        if self.ticks_left is None and (summary := next(filter(None, summaries), None)):
            self._services.open(summary)
            self.ticks_left = SUMMARY_TICKS
        else:
            self._finish()

    def _finish(self) -> None:
        self.done = True
