"""Defines `Scene`, and the `Services` that give it settings, strings, sounds and records."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from remake.ai import LEVELS
from remake.ai.budget import Task
from remake.scenes.behaviour import Behaviour, behaviour_for
from remake.scenes.machines import MACHINES, Machine
from remake.scenes.portraits import Mood, portrait
from remake.storage.daily_results import DailyResults
from remake.storage.files import cause
from remake.storage.library import Library
from remake.storage.settings import Preferences, Settings
from remake.toolbox.backdrop import Backdrop
from remake.toolbox.canvas import Canvas
from remake.toolbox.desktop import Desktop
from remake.toolbox.input import TICKS
from remake.toolbox.menus import Item, Menu
from remake.toolbox.palette import MONITORS
from remake.toolbox.strings import LANGUAGES, system_language
from remake.toolbox.windows import Alert, Choice, Dialog
from remake.toolbox.words import Words, words_in

LOUDEST = 7
_FULL_GAIN = 0.55  # low enough that the two loudest sounds together do not clip
_STEP = 1.5  # 3.5 dB from one volume to the next
RETRY_TICKS = 5 * TICKS


class Scene(Backdrop):
    """A scene fills the screen under the windows: a table, a replay or the title's desktop."""

    def tasks(self) -> list[Task[Any]]:
        """Return the background work, such as computer players' thinking, to run in spare time."""
        return []

    def game_items(self) -> list[Item | None]:
        """Return the items of the Game menu. None is a dividing line."""
        return []

    def own_menus(self) -> list[Menu]:
        return []


class Services:
    def __init__(
        self, data_folder: Path, flags: Mapping[str, object], menus: Callable[[], Sequence[Menu]]
    ) -> None:
        self.data_folder = data_folder
        self.library = Library(data_folder)
        self.on_a_phone = False
        self.sounds: list[str] = []  # to be played at the end of the tick
        self._notices: list[tuple[str, dict[str, object], bool]] = []
        self._complained = False
        self._unsaved: list[Callable[[], bool]] = []
        self._ticks = 0
        self.preferences = Preferences(data_folder, dict(flags), self.report_save_failure)
        self.daily_results = DailyResults(self.library, self.report_save_failure)
        self.desktop = Desktop(self.words, menus, dict(self.settings.places), self._save_places)
        legible = self.words.legible
        if damaged := self.preferences.damaged:
            why = legible(self.preferences.cause)
            self.notify("notice.settings_unreadable", name=damaged.name, cause=why)
        for key, fault in self.preferences.rejected.items():
            self.notify("notice.bad_setting", name=key, cause=legible(fault))

    @property
    def settings(self) -> Settings:
        return self.preferences.now

    @property
    def words(self) -> Words:
        chosen = self.settings.lang
        return words_in(chosen if chosen in LANGUAGES else system_language())

    @property
    def behaviour(self) -> Behaviour:
        return behaviour_for(self.settings)

    @property
    def colors(self) -> NDArray[np.uint8]:
        """The red, green and blue of each palette index, on the chosen monitor."""
        return MONITORS[self.settings.monitor]

    @property
    def machine(self) -> Machine:
        return MACHINES[self.settings.machine]

    @property
    def level(self) -> str:
        """The level of the opponents in a new match."""
        return self.settings.opponents if self.settings.opponents in LEVELS else "expert"

    def choose(self, **choices: object) -> None:
        """Change settings, and remember them for later runs."""
        self.preferences.choose(**choices)
        self.desktop.screen.words = self.words

    def option(self, label: str, name: str, value: object) -> Item:
        """Make a menu item that gives a setting this value, and is ticked while it has it."""
        checked = getattr(self.settings, name) == value
        return Item(self.words(label), lambda: self.choose(**{name: value}), checked=checked)

    def sound(self, name: str) -> None:
        if not self.settings.mute:
            self.sounds.append(name)

    def open(self, window: Dialog) -> None:
        self.desktop.open(window)

    def alert(self, text: str, *choices: Choice, icon: Canvas | None = None) -> None:
        self.open(Alert(self.words, text, *choices, icon=icon))

    def notify(self, key: str, **values: object) -> None:
        """Beep and show an alert. It waits for the tick's end, or a new scene would close it."""
        self._notices.append((key, values, True))

    def tell(self, key: str, **values: object) -> None:
        """Announce a success as `notify` does a failure, but with a chime and a smiling face."""
        self._notices.append((key, values, False))

    def report_save_failure(self, error: OSError) -> None:
        """Tell the person that something could not be saved, but only the first time."""
        if not self._complained:
            self._complained = True
            self.notify("notice.cannot_save", cause=cause(error))

    def keep_trying(self, save: Callable[[], bool]) -> None:
        """Call `save` now, and every few seconds until it returns True, as a disk may be full."""
        if not save():
            self._unsaved.append(save)

    def stop_trying(self, save: Callable[[], bool]) -> None:
        self._unsaved = [each for each in self._unsaved if each != save]

    def catch_up(self) -> None:
        """Try again to write everything that could not be saved."""
        self._unsaved = [save for save in self._unsaved if not save()]
        for store in self.preferences, self.library, self.daily_results.notes:
            store.catch_up()

    def tick(self) -> None:
        self._ticks += 1
        if self._ticks % RETRY_TICKS == 0:
            self.catch_up()

    def _save_places(self) -> None:
        self.choose(places=dict(self.desktop.places))

    def post_notices(self) -> None:
        while self._notices:
            key, values, bad = self._notices.pop()
            self.sound("beep" if bad else "turn")
            icon = None if bad else portrait("tanuki", Mood.PLEASED)
            self.alert(self.words(key, **values), icon=icon)


def gain(volume: int) -> float:
    return _FULL_GAIN * _STEP ** (volume - LOUDEST)
