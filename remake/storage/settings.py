"""What the person has chosen in the menus."""

from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec
from msgspec.structs import replace

from remake.storage.files import set_aside, write_atomically
from remake.storage.recorder import Complain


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
    name: str | None = None  # the person's nickname
    portrait: str | None = None
    talk: bool = True  # whether the opponents speak


class Preferences:
    """The stored settings under this run's flags. A choice is remembered; a flag is not."""

    def __init__(self, data_folder: Path, flags: dict[str, Any], complain: Complain) -> None:
        self.path = data_folder / "settings.json"
        self.damaged: Path | None = None  # where an unreadable file was put
        self._complain = complain
        self.now = replace(msgspec.convert(self._stored(), Settings), **flags)

    def choose(self, **choices: Any) -> None:
        self.now = replace(self.now, **choices)
        # Read again, to keep what another running copy or a later version has put there.
        text = msgspec.json.encode({"format": 1} | self._stored() | choices)
        try:
            write_atomically(self.path, msgspec.json.format(text) + b"\n")
        except OSError as error:
            self._complain(error)

    def _stored(self) -> dict[str, Any]:
        try:
            stored = msgspec.json.decode(self.path.read_text("utf-8-sig"), type=dict[str, Any])
            msgspec.convert(stored, Settings)
        except OSError:
            return {}
        except (ValueError, RecursionError, msgspec.DecodeError):
            self.damaged = self.path
            with suppress(OSError):
                self.damaged = set_aside(self.path)
            return {}
        return stored
