"""Connects the Edit menu to the operating system's clipboard."""

from contextlib import suppress

import pyperclip


class SystemClipboard:
    """Copies and pastes with the system's clipboard, or with a private one if that fails."""

    def __init__(self) -> None:
        self._text = ""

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
