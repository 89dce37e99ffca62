"""`Games` holds a launcher for each game, and opens records and switches between the games."""

import os
import secrets
from collections.abc import Generator
from functools import partial
from itertools import count
from pathlib import Path

from remake.app.abilities import Abilities
from remake.app.ayafuda.launcher import AyafudaLauncher
from remake.app.erzhang.launcher import ErzhangLauncher
from remake.app.launcher import Launcher, Replay, warn_if_cut
from remake.app.live_game import Layer
from remake.app.navigator import Navigator
from remake.ayafuda import Match
from remake.nicknames import YOU
from remake.scenes.dialogs.open_record import OpenDialog
from remake.scenes.dialogs.other_games import OtherGames
from remake.scenes.dialogs.progress import ProgressDialog
from remake.scenes.portraits import Mood, portrait
from remake.scenes.viewer import Viewer
from remake.storage import Record, read_record
from remake.storage.files import each_step
from remake.storage.index import Heading
from remake.storage.library import DEMO
from remake.storage.lines import open_record
from remake.storage.records import reading
from remake.toolbox.buttons import Button

READ_AT_ONCE = 100_000  # bytes; a longer record is read in spare time, with a progress bar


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
        viewer = self.launchers[record.start.game].replay(record, position, seat)
        if self.can_keep and isinstance(record.game, Match):

            def keep() -> None:
                self.keep()
                button.shown = self.can_keep

            rect = viewer.replay.buttons[0].rect.moved(212, 0)  # across the pile from the others
            viewer.replay.buttons.append(button := Button(rect, "menu.keep", keep))
        return viewer

    def choose_record(self, can: Abilities) -> None:
        """Open the list of saved games, from which one can be watched or resumed."""
        services, go_on = self._services, self.ayafuda.ask_to_resume
        services.open(OpenDialog(services, self.open_record, go_on, can.download, can.pick_file))

    def open_record(self, path: Path) -> None:
        """Play a file in the viewer, or say in an alert why it cannot be read."""
        words = self._services.words
        with self._navigator.reporting_errors():
            if os.path.isfile(path) and path.stat().st_size > READ_AT_ONCE:  # noqa: PTH113
                text = words("keep.opening", name=words.legible(path.name))
                self._services.open(ProgressDialog(words, text, self._read(path), self._watch))
            else:
                self._watch(read_record(path))

    @property
    def can_keep(self) -> bool:
        """True if the viewer shows a record from a file outside the data folder."""
        game = self._navigator.current
        if not isinstance(game, Replay):
            return False
        path = game.recorded_moment().record.path
        return path != DEMO and path.absolute().parent.parent != self._services.library.root

    def keep(self) -> None:
        """Copy the viewer's record into the data folder, and offer to resume it if unfinished."""
        from remake.storage.restore import keep  # a browser downloads this only when needed

        services, record = self._services, self._navigator.current.recorded_moment().record
        with self._navigator.reporting_errors():
            if self._is_somebody_elses(record):
                services.library.note_guest(record)
            record.path = keep(services.data_folder, record.path)
            entry = services.library.index.look_at(record.path)
            if entry and services.library.can_go_on(entry):
                go_on = "button.go_on", partial(self.ayafuda.ask_to_resume, record.path)
                icon, text = portrait("tanuki", Mood.PLEASED), services.words("keep.unfinished")
                services.alert(text, ("button.later", None), go_on, icon=icon)
            else:
                services.tell("keep.kept")

    def _is_somebody_elses(self, record: Record) -> bool:
        """Return True for a match that must not take a place among the person's own results."""
        services = self._services
        services.library.scan()
        if not isinstance(record.game, Match) or services.library.copies(Heading.of(record)):
            return False
        player = record.names()[record.you]
        has_other_name = services.settings.name and player not in (services.settings.name, YOU)
        day_is_played = record.day and services.daily_results.get(record.day)
        return bool((has_other_name and record.game.finished) or day_is_played)

    def _read(self, path: Path) -> Generator[float, None, Record | None]:
        with self._navigator.reporting_errors(), open_record(path) as file:
            size, steps = path.stat().st_size, reading(path, file=file)
            return (yield from each_step(steps, lambda _: file.tell() / size))
        return None

    def _watch(self, record: Record) -> None:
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
