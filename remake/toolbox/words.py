"""Strings and their font. A language is one folder in `resources/strings`."""

import locale
import os
import re
import subprocess
import sys
import tomllib
from functools import cache, cached_property

import pyxel

from remake import RESOURCES

LANGUAGES = tuple(sorted(path.name for path in (RESOURCES / "strings").glob("[a-z]*")))
LINE = 15  # pixels from one line of text to the next

# Lines break after a space or a wide character, but not before closing punctuation.
_PIECE = re.compile(r"[「（“]*(?:[^ \u2e80-\uffef]+|.)[、。，：；！？）」”ー…々っゃゅょ]* *")


class Words:
    def __init__(self, language: str) -> None:
        self.language = language
        self.strings: dict[str, str] = {
            f"{section}.{key}": string
            for path in (RESOURCES / "strings" / language).glob("*.toml")
            for section, table in tomllib.loads(path.read_text("utf-8")).items()
            for key, string in table.items()
        }

    @cached_property
    def font(self) -> pyxel.Font:
        return _font(self.strings["language.font"])

    def __call__(self, key: str, **values: object) -> str:
        if values.get("n") == 1 and f"{key}_one" in self.strings:
            key += "_one"
        return self.strings[key].format(**values)

    def name(self, name: str) -> str:
        """Our own players' names are translated. Any other stays as it is written."""
        return self.strings.get(f"names.{name}") or self.legible(name)

    def legible(self, text: str) -> str:
        """pyxel drops a glyph that it lacks; show a box instead."""
        return "".join(char if self.font.text_width(char) else "□" for char in text)

    def width(self, text: str, bold: bool = False) -> int:
        return self.font.text_width(text) + (sum(map(str.isascii, text)) if bold else 0)

    def shorten(self, text: str, width: int) -> str:
        if self.width(text) <= width:
            return text
        while text and self.width(text + "…") > width:
            text = text[:-1]
        return text + "…"

    def wrap(self, text: str, width: int) -> list[str]:
        lines = []
        for paragraph in text.split("\n"):
            line = ""
            for piece in _PIECE.findall(paragraph):
                too_long = self.width(piece.rstrip()) > width
                for part in piece if too_long else [piece]:
                    if line and self.width((line + part).rstrip()) > width:
                        lines.append(line.rstrip())
                        line = ""
                    line += part
            lines.append(line.rstrip())
        return lines


@cache
def words_in(language: str) -> Words:
    return Words(language)


@cache
def _font(name: str) -> pyxel.Font:
    return pyxel.Font(str(RESOURCES / "fonts" / f"{name}.bdf"))


@cache
def system_language() -> str:
    name = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), "")
    if not name and sys.platform == "win32":
        import ctypes

        name = locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")
    elif not name and sys.platform == "darwin":
        command = ["defaults", "read", "-g", "AppleLocale"]
        name = subprocess.run(command, capture_output=True, text=True, check=False).stdout
    return name[:2] if name[:2] in LANGUAGES else "en"
