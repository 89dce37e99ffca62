"""The system's clipboard, behind the Edit menu."""

from contextlib import suppress


class SystemClipboard:
    """Where the system's cannot be had, as on Linux without xclip, it keeps the text itself."""

    def __init__(self) -> None:
        self._text = ""

    def copy(self, text: str) -> None:
        import pyperclip

        self._text = text
        with suppress(pyperclip.PyperclipException, OSError):
            pyperclip.copy(text)

    def paste(self) -> str:
        import pyperclip

        try:
            return pyperclip.paste()
        except UnicodeDecodeError:  # it holds a picture
            return ""
        except (pyperclip.PyperclipException, OSError):
            return self._text
