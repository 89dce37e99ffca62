"""Finds the language that the computer is set to."""

import ctypes
import locale
import os
import re
import subprocess
import sys
from functools import cache

from remake.toolbox.strings import LANGUAGES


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
