"""Store the choices that the person has made in the menus, in `settings.json`."""

from pathlib import Path
from typing import Annotated, Literal

import msgspec
from msgspec.structs import replace

from remake.events import Name
from remake.storage.files import Complain
from remake.storage.json_file import Fields, JsonFile, NewerError

ALL_AS_IN_1994 = {"original": True, "machine": "iici", "monitor": "1994"}
_FOR_THIS_DEVICE = "scale", "full_screen", "places", "backed_up"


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
    backed_up: float | None = None  # when a backup was last made, restored or suggested


class Preferences:
    """The current settings: the stored ones, overridden for this run by command-line flags."""

    def __init__(self, data_folder: Path, flags: Fields, complain: Complain) -> None:
        self._file = JsonFile(data_folder / "settings.json", Fields)
        self.path, self._complain = self._file.path, complain
        self.flags = flags
        self._unsaved: Fields = {}
        self.rejected: dict[str, str] = {}  # what is wrong with each value that had to be dropped
        self.now, self.chosen = Settings(), set[str]()  # `chosen` names what is not just a default
        self.load()
        self.now = replace(self.now, **flags)
        self.chosen |= flags.keys()
        self.damaged, self.cause = self._file.damaged, self._file.cause
        if self.rejected:
            self.choose()

    def load(self) -> None:
        """Take from the file every setting that has not been chosen in this run."""
        try:
            stored = self._file.read() or {}
            self.rejected = _mistakes(stored)
        except OSError as error:
            stored = error.fields if isinstance(error, NewerError) else {}
        valid = {key: value for key, value in stored.items() if not _fault(key, value)}
        held = {name: getattr(self.now, name) for name in self.chosen}
        self.now = replace(msgspec.convert(valid, Settings), **held)
        self.chosen |= valid.keys() & Settings.__struct_fields__

    def choose(self, **choices: object) -> None:
        """Apply and save choices. A file that is unreadable or of a newer format is left alone."""
        self.now = replace(self.now, **choices)
        self.chosen |= choices.keys()
        self._unsaved |= choices
        try:
            # Read again, to keep what another running copy or a later version has put there.
            self._file.write(_without_mistakes(self._file.read() or {}) | self._unsaved, indent=2)
            self._unsaved = {}
        except OSError as error:
            self._complain(error)

    def merge(self, other: Fields) -> bool:
        """Take the settings of another device that were never chosen here. Return True if any."""
        stored = self._file.read() or {}
        skipped = {*stored, *_FOR_THIS_DEVICE, "format"}
        new = {key: value for key, value in _without_mistakes(other).items() if key not in skipped}
        if new:
            self._file.write(stored | new, indent=2)
        return bool(new)

    def catch_up(self) -> None:
        """Try again to write the choices that could not be saved."""
        if self._unsaved:
            self.choose()


def _fault(key: str, value: object) -> str | None:
    try:
        msgspec.convert({key: value}, Settings)
    except msgspec.ValidationError as error:
        return str(error).partition(" - at ")[0]
    return None


def _mistakes(stored: Fields) -> dict[str, str]:
    """Say what is wrong with each bad value. An unknown word may be a later version's choice."""
    faults = {key: _fault(key, value) for key, value in stored.items()}
    return {
        key: fault
        for key, fault in faults.items()
        if fault and not fault.startswith("Invalid enum value '")
    }


def _without_mistakes(stored: Fields) -> Fields:
    mistakes = _mistakes(stored)
    return {key: value for key, value in stored.items() if key not in mistakes}
