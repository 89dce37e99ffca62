"""A file that the page has not downloaded yet is fetched at the moment when Python opens it."""

import errno
import os
import sys
from collections.abc import Callable, Iterable


class NotDownloadedError(OSError):
    """A part of the program was needed, and the host did not send it."""


def fetch_when_opened(paths: Iterable[str], fetch: Callable[[str], bool]) -> None:
    """Call `fetch` before any of these files is read or imported. It returns False if it fails."""
    late = set(paths)

    def on_event(event: str, arguments: tuple[object, ...]) -> None:
        if event not in ("open", "import"):
            return
        path = str(arguments[0 if event == "open" else 1])  # an extension module is not opened
        if path in late:
            if not fetch(path):
                raise NotDownloadedError(errno.ENETUNREACH, os.strerror(errno.ENETUNREACH), path)
            late.remove(path)

    sys.addaudithook(on_event)
