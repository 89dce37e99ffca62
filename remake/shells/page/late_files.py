"""Downloads each file that the page does not have yet, at the moment when Python opens it."""

import errno
import os
import sys
from collections.abc import Callable, Iterable


class NotDownloadedError(OSError):
    """A file of the program was needed, and could not be downloaded from the web server."""


def fetch_when_opened(paths: Iterable[str], fetch: Callable[[str], bool]) -> None:
    """Call `fetch(path)` before any of `paths` is first read or imported.

    If `fetch` returns False, the read or import raises `NotDownloadedError`.
    """
    late = set(paths)
    # These files exist as empty placeholders, made after Python cached its lists of the folders.
    # With a browser's coarse clock, Python might not notice that the folders have changed.
    sys.path_importer_cache.clear()

    def on_event(event: str, arguments: tuple[object, ...]) -> None:
        if event not in ("open", "import"):
            return
        path = str(arguments[0 if event == "open" else 1])  # an extension module is not opened
        if path in late:
            if not fetch(path):
                raise NotDownloadedError(errno.ENETUNREACH, os.strerror(errno.ENETUNREACH), path)
            late.remove(path)

    sys.addaudithook(on_event)
