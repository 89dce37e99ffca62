"""Connects the Edit menu to the operating system's clipboard."""

import os
import sys
from contextlib import suppress

import pyperclip


class SystemClipboard:
    """Copies and pastes with the system's clipboard, or with a private one if that fails."""

    def __init__(self) -> None:
        self._text = ""
        if sys.platform == "darwin":
            # pbcopy and pbpaste take their encoding from the locale, and the Finder gives an app
            # none. pyperclip always speaks UTF-8 to them.
            os.environ["LC_CTYPE"] = "UTF-8"

    def copy(self, text: str) -> None:
        self._text = text
        with suppress(pyperclip.PyperclipException, OSError):
            pyperclip.copy(text)

    def paste(self) -> str:
        try:
            return pyperclip.paste()
        except UnicodeDecodeError:  # the clipboard holds something other than text
            return ""
        except (pyperclip.PyperclipException, OSError):
            return self._text
