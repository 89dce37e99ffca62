"""`Games` holds a launcher for each game, and opens records and switches between the games."""

import secrets
from functools import partial
from itertools import count
from pathlib import Path

from remake.app.abilities import Abilities
from remake.app.ayafuda.launcher import AyafudaLauncher
from remake.app.erzhang.launcher import ErzhangLauncher
from remake.app.launcher import Launcher
from remake.app.live_game import Layer
from remake.app.navigator import Navigator
from remake.app.replay import warn_if_cut
from remake.scenes.dialogs.open_record import OpenDialog
from remake.scenes.dialogs.other_games import OtherGames
from remake.scenes.viewer import Viewer
from remake.storage import Record, read_record


class Games:
    def __init__(self, navigator: Navigator, seed: int | None) -> None:
        """Make the launchers. If `seed` is given, games get it and then the numbers after it."""
        seeds = iter(partial(secrets.randbelow, 10**9), -1) if seed is None else count(seed)
        self._navigator, self._services = navigator, navigator.services
        self.ayafuda = AyafudaLauncher(navigator, seeds)
        self.erzhang = ErzhangLauncher(navigator, seeds)
        # The keys are the games' names in records and strings. The order is that of their icons.
        self.launchers: dict[str, Launcher] = {"ayafuda": self.ayafuda, "erzhang": self.erzhang}

    @property
    def playing(self) -> str:
        """The name of the game that is being played, even if a replay or a drill covers it."""
        return next((game.name for game in self._navigator.games if game.name), "ayafuda")

    def replay(self, record: Record, position: int = 0, seat: int | None = None) -> Viewer:
        return self.launchers[record.start.game].replay(record, position, seat)

    def choose_record(self, can: Abilities) -> None:
        """Open the list of saved games, from which one can be watched or resumed."""
        services, go_on = self._services, self.ayafuda.ask_to_resume
        services.open(OpenDialog(services, self.open_record, go_on, can.download, can.pick_file))

    def open_record(self, path: Path) -> None:
        """Play a file in the viewer, or say in an alert why it cannot be read."""
        with self._navigator.reporting_errors():
            record = read_record(path)
            self.replay(record).replay.playing = True
            warn_if_cut(self._services, record)

    def switch_to(self, name: str) -> None:
        """Go to a game, as the application menu does. If another is under way, ask first."""
        navigator = self._navigator
        if name == self.playing:
            if navigator.current.layer is Layer.REPLAY:
                navigator.go_back()
        elif navigator.others_are_playing or navigator.leaving_cost(Layer.MATCH):
            self._offer(name)
        else:
            self.launchers[name].start()

    def offer_another(self) -> None:
        """Open the Other Games dialog, for the game that follows this one in the list."""
        names = list(self.launchers)
        self._offer(names[(names.index(self.playing) + 1) % len(names)])

    def _offer(self, name: str) -> None:
        if cost := self._navigator.leaving_cost(Layer.PLACE):
            notes = cost.consequences
        else:
            notes = ["games.match_waits"] if self.ayafuda.in_mid_match else []
        launcher, words = self.launchers[name], self._services.words
        self._services.open(OtherGames(words, name, launcher.lettering, notes, launcher.start))
