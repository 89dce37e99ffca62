"""Loads each language's folder in `resources/strings`, and finds the system's language."""

import ctypes
import json
import locale
import os
import re
import subprocess
import sys
import tomllib
from functools import cache
from pathlib import Path

from remake import RESOURCES

LANGUAGES = tuple(sorted(path.name for path in (RESOURCES / "strings").glob("[a-z]*")))


def _read(folder: Path) -> dict[str, str]:
    """Return a language's strings by key. The browser version gets them already parsed."""
    if sys.platform == "emscripten":
        return dict(json.loads((folder / "all.json").read_bytes()))
    return {
        f"{section}.{key}": string
        for path in folder.glob("*.toml")
        for section, table in tomllib.loads(path.read_text("utf-8")).items()
        for key, string in table.items()
    }


class Strings:
    def __init__(self, language: str) -> None:
        self.language = language
        self.strings = _read(RESOURCES / "strings" / language)

    def __call__(self, key: str, **values: object) -> str:
        """Return a string with its values filled in, using the key's `_one` form if n is 1."""
        if values.get("n") == 1 and f"{key}_one" in self.strings:
            key += "_one"
        return self.strings[key].format(**values)


@cache
def system_language() -> str:
    codes = (re.split(r"[-_.@]", name)[0] for name in _preferred_locales())
    return next((code for code in codes if code in LANGUAGES), "en")


def _preferred_locales() -> list[str]:
    if name := os.environ.get("LC_ALL") or os.environ.get("LC_MESSAGES"):
        return [name]
    if sys.platform == "darwin":  # Terminal sets LANG from the region, so ask for the languages
        command = ["/usr/bin/defaults", "read", "-g", "AppleLanguages"]
        listed = subprocess.run(command, capture_output=True, text=True, check=False).stdout
        if names := re.findall(r"[\w-]+", listed):
            return names
    if sys.platform == "win32" and not os.environ.get("LANG"):
        return [locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")]
    return [os.environ.get("LANG", "")]
