"""Back Up and Restore, and the reminder to back up where a browser may clear the saved games."""

import re
import time
from collections import Counter
from collections.abc import Callable, Generator
from contextlib import suppress
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import TypeVar

from remake.app.abilities import Abilities
from remake.app.export.saving import name_and_folder
from remake.app.live_game import Layer
from remake.app.navigator import Navigator
from remake.scenes.ayafuda.results import FinalStandings
from remake.scenes.dialogs.progress import ProgressDialog
from remake.scenes.portraits import Mood, portrait
from remake.scenes.services import Scene
from remake.storage import RecordError
from remake.storage.files import InUseError, cause
from remake.toolbox.input import TICKS
from remake.toolbox.windows import Alert, Choice

T = TypeVar("T")

WEEK = 7 * 24 * 3600
STANDINGS_TICKS = 4 * TICKS  # the final standings are shown for this long before a reminder
_BACKUP_NAME = re.compile(r"Ayafuda backup [\d -]+\.zip")


class RestoreAlert(Alert):
    """Says how to restore. Unlike other alerts, it lets a file be dropped on the window."""


class Backups:
    def __init__(self, navigator: Navigator, abilities: Abilities) -> None:
        self.clock = time.time
        self._navigator, self._services = navigator, navigator.services
        self._abilities = abilities
        self._has_played = False  # since the reminder was last considered
        self._standings_ticks = 0
        self._ended: Scene | None = None  # the table, while its final standings are shown

    def back_up(self) -> None:
        from remake.storage.backup import back_up  # a browser downloads this only when needed

        def steps() -> Generator[float, None, Path]:
            folder = self._abilities.backup_folders()[0]
            folder.mkdir(parents=True, exist_ok=True)
            path = folder / f"Ayafuda backup {datetime.now():%Y-%m-%d %H%M%S}.zip"
            yield from back_up(self._services.data_folder, path)
            return path

        self._services.catch_up()
        self._run("backing_up", steps(), self._hand_over)

    def offer_restore(self) -> None:
        """Say how to restore, and offer the latest backup that is in one of the usual folders."""
        words, can = self._services.words, self._abilities
        choices: list[Choice] = [("button.cancel", None)]
        if can.pick_file:
            text = words("backup.pick")
            choices.append(("button.choose_file", can.pick_file))
        elif path := self._latest_backup():
            found = words("backup.found", **name_and_folder(self._services, path))
            text = f"{words('backup.drop')}\n\n{found}"
            choices.append(("button.restore", partial(self._restore, path)))
        else:
            text, choices = words("backup.drop"), [("button.ok", None)]
        alert = RestoreAlert(words, text, *choices, icon=portrait("owl", Mood.CALM))
        if can.pick_file:  # the alert stays open, so that a record is restored and not just shown
            alert.buttons[-1].action = can.pick_file
        self._services.open(alert)

    def ask_to_restore(self, source: Path) -> None:
        words = self._services.words
        text = words("backup.question", name=words.legible(source.name))
        restore = "button.restore", partial(self._restore, source)
        icon = portrait("owl", Mood.CALM)
        self._services.alert(text, ("button.cancel", None), restore, icon=icon)

    def tick(self) -> None:
        """Suggest a backup if one is due, but only after a game and never during one."""
        navigator, dialog = self._navigator, self._services.desktop.dialog
        if not self._abilities.may_lose_data:
            return
        self._has_played |= navigator.current.name is not None
        match_is_over = isinstance(dialog, FinalStandings) and not navigator.others_are_playing
        # The standings may be closed sooner, as for the review, with no new match begun.
        left_early = navigator.current.scene is self._ended and not dialog
        self._standings_ticks = self._standings_ticks + 1 if match_is_over else 0
        self._ended = navigator.current.scene if match_is_over else None
        back_at_title = navigator.at_title and self._has_played and not dialog
        if back_at_title or left_early or self._standings_ticks == STANDINGS_TICKS:
            self._remind_if_due()

    def _remind_if_due(self) -> None:
        services, can = self._services, self._abilities
        self._has_played = False
        if can.data_is_kept() or not self._is_due():
            return
        services.choose(backed_up=self.clock())
        words, way = services.words, can.way_to_install()
        text = "\n\n".join(words(f"backup.{key}") for key in filter(None, ("at_risk", way)))
        choices: list[Choice] = [("button.later", None), ("menu.back_up", self.back_up)]
        if way == "install":
            choices.insert(1, ("button.install", can.install))
        services.alert(text, *choices, icon=portrait("owl", Mood.CALM))

    def _is_due(self) -> bool:
        library, last = self._services.library, self._services.settings.backed_up
        library.scan()
        if last is not None:
            began = (entry.heading.began for entry in library.index.entries)
            return any(last < each < self.clock() - WEEK for each in began)
        summaries = map(library.index.summary, library.index.entries)
        return any(each.place or (each.visit and each.visit.items) for each in summaries)

    def _hand_over(self, path: Path) -> None:
        services, download = self._services, self._abilities.download

        def note() -> None:
            services.choose(backed_up=self.clock())

        def save() -> None:
            assert download
            download(path)
            path.unlink()
            note()

        if download:  # some browsers save a file only in answer to a tap
            choices = ("button.cancel", None), ("button.download", save)
            icon = portrait("tanuki", Mood.PLEASED)
            services.alert(services.words("backup.ready"), *choices, icon=icon)
        else:
            note()
            services.tell("backup.saved", **name_and_folder(services, path))

    def _restore(self, source: Path) -> None:
        from remake.storage.restore import restore, sentence

        def go() -> None:
            self._navigator.close_all()  # so that the open match and the wallet can be replaced
            services.catch_up()
            self._run("restoring", restore(services.data_folder, source), done)

        def done(arrivals: Counter[str]) -> None:
            services.preferences.load()
            services.choose(backed_up=services.settings.backed_up or self.clock())
            self._navigator.show_title()  # again, since what it offers may have changed
            services.tell("backup.restored", sentence=sentence(services.words, arrivals))

        services = self._services
        self._navigator.ask_then(go, Layer.PLACE, "button.restore")

    def _run(self, key: str, steps: Generator[float, None, T], then: Callable[[T], None]) -> None:
        services, legible = self._services, self._services.words.legible

        def reporting() -> Generator[float, None, T | None]:
            try:
                return (yield from steps)
            except RecordError as error:
                services.notify(f"backup.{key}_failed", cause=legible(error.cause))
            except InUseError:
                services.notify("backup.in_use")
            except OSError as error:
                name, why = Path(error.filename or "").name, getattr(error, "why", "")
                text = words(f"unrestored.{why}", name=name) if why else f"{name}: {cause(error)}"
                services.notify(f"backup.{key}_failed", cause=legible(text))
            return None

        words = services.words
        services.open(ProgressDialog(words, words(f"backup.{key}"), reporting(), then))

    def _latest_backup(self) -> Path | None:
        found: list[Path] = []
        for folder in self._abilities.backup_folders():
            with suppress(OSError):
                found += (path for path in folder.iterdir() if _BACKUP_NAME.fullmatch(path.name))
        return max(found, key=lambda path: path.name, default=None)
