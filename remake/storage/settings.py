"""What the person has chosen in the menus."""

from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec
from msgspec.structs import replace

from remake.events import Name
from remake.storage.files import NewerError, is_newer, set_aside, write_atomically
from remake.storage.recorder import Complain

FORMAT = 1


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
    talk: bool = True  # whether the opponents speak
    places: dict[str, tuple[int, int]] = {}  # where each window was left
    sorted_rounds: tuple[str, ...] = ()  # the last few in which the hand was sorted
    laps: Literal[1, 2] = 2  # of a new match


class Preferences:
    """The stored settings under this run's flags. A choice is remembered; a flag is not."""

    def __init__(self, data_folder: Path, flags: dict[str, Any], complain: Complain) -> None:
        self.path = data_folder.absolute() / "settings.json"
        self.damaged: Path | None = None  # where an unreadable file was put
        self._complain = complain
        self._unsaved: dict[str, Any] = {}
        stored = {}
        with suppress(OSError):
            stored = self._stored()
        known = {key: value for key, value in stored.items() if _fits(key, value)}
        self.now = replace(msgspec.convert(known, Settings), **flags)

    def choose(self, **choices: Any) -> None:
        """A file that cannot be read now, or is of a later format, is left alone."""
        self.now = replace(self.now, **choices)
        self._unsaved |= choices
        try:
            # Read again, to keep what another running copy or a later version has put there.
            stored = self._stored()
            if is_newer(stored, FORMAT):
                raise NewerError(self.path)
            text = msgspec.json.encode({"format": FORMAT} | stored | self._unsaved)
            write_atomically(self.path, msgspec.json.format(text) + b"\n")
            self._unsaved = {}
        except OSError as error:
            self._complain(error)

    def catch_up(self) -> None:
        """Write the choices that a full disk kept out."""
        if self._unsaved:
            self.choose()

    def _stored(self) -> dict[str, Any]:
        """Raises `OSError` if there is a file that can be neither read nor set aside."""
        try:
            stored = msgspec.json.decode(self.path.read_text("utf-8-sig"), type=dict[str, Any])
            # A word that we do not know may be a later version's choice, and is no damage.
            others = {key: value for key, value in stored.items() if not isinstance(value, str)}
            if not is_newer(stored, FORMAT):
                msgspec.convert(others, Settings)
        except (FileNotFoundError, NotADirectoryError):
            return {}
        except (ValueError, RecursionError, msgspec.DecodeError):
            self.damaged = self.path
            self.damaged = set_aside(self.path)
            return {}
        return stored


def _fits(key: str, value: object) -> bool:
    with suppress(msgspec.ValidationError):
        return bool(msgspec.convert({key: value}, Settings))
    return False
