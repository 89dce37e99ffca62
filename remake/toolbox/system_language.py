"""The language that the computer is set to."""

import locale
import os
import subprocess
import sys
from functools import cache

from remake.toolbox.strings import LANGUAGES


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
