"""Store the choices that the person has made in the menus, in `settings.json`."""

from contextlib import suppress
from pathlib import Path
from typing import Annotated, Literal

import msgspec
from msgspec.structs import replace

from remake.events import Name
from remake.storage.json_file import Fields, JsonFile, NewerError
from remake.storage.recorder import Complain

ALL_AS_IN_1994 = {"original": True, "machine": "iici", "monitor": "1994"}


class Settings(msgspec.Struct, frozen=True):
    original: bool = True
    machine: Literal["modern", "iici"] = "modern"
    opponents: str = "expert"
    lang: str | None = None  # None follows the system
    scale: Annotated[int, msgspec.Meta(ge=1, le=8)] | None = None  # None fits the display
    full_screen: bool = False
    mute: bool = False
    speed: Literal["slow", "normal", "fast"] = "normal"
    keep_sorted: Literal["color", "glyph", "worth"] | None = None
    volume: Annotated[int, msgspec.Meta(ge=1, le=7)] = 5
    name: Name | None = None  # the person's nickname, which a record must be able to hold
    portrait: str | None = None
    talk: bool | None = None  # None lets the opponents speak only without original behaviour
    places: dict[str, tuple[int, int]] = {}  # where each window was left
    sorted_rounds: tuple[str, ...] = ()  # the last few rounds in which the hand was sorted
    laps: Literal[1, 2] = 2  # how often the deal goes round the table in a new match
    numerals: bool | None = None  # None shows corner numerals only without original behaviour
    monitor: Literal["modern", "1994"] = "modern"


class _SettingsFile(JsonFile[Fields]):
    def _convert(self, fields: Fields) -> Fields:
        # An unknown string may be a later version's choice, so only other values count as damage.
        others = {key: value for key, value in fields.items() if not isinstance(value, str)}
        msgspec.convert(others, Settings)
        return fields


class Preferences:
    """The current settings: the stored ones, overridden for this run by command-line flags."""

    def __init__(self, data_folder: Path, flags: Fields, complain: Complain) -> None:
        self._file = _SettingsFile(data_folder / "settings.json", Fields)
        self.path, self._complain = self._file.path, complain
        self.flags = flags
        self._unsaved: Fields = {}
        try:
            stored = self._file.read() or {}
        except OSError as error:
            stored = error.fields if isinstance(error, NewerError) else {}
        self.damaged = self._file.damaged
        known = {key: value for key, value in stored.items() if _is_valid(key, value)}
        self.now = replace(msgspec.convert(known, Settings), **flags)
        self.chosen = {*known, *flags}  # the names of the settings that are not just defaults

    def choose(self, **choices: object) -> None:
        """Apply and save choices. A file that is unreadable or of a newer format is left alone."""
        self.now = replace(self.now, **choices)
        self.chosen |= choices.keys()
        self._unsaved |= choices
        try:
            # Read again, to keep what another running copy or a later version has put there.
            self._file.write((self._file.read() or {}) | self._unsaved, indent=2)
            self._unsaved = {}
        except OSError as error:
            self._complain(error)

    def catch_up(self) -> None:
        """Try again to write the choices that could not be saved."""
        if self._unsaved:
            self.choose()


def _is_valid(key: str, value: object) -> bool:
    with suppress(msgspec.ValidationError):
        return bool(msgspec.convert({key: value}, Settings))
    return False
