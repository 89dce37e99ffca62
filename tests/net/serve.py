"""Runs a server with a test's own settings: `python -m tests.net.serve FOLDER PORT JSON`."""

import json
import os
import sys
from pathlib import Path
from unittest.mock import patch

from remake.net.server.limits import Limits
from remake.net.server.serving import Owner, ServerConfig, serve
from remake.referee.shared_table import TableSettings

SECRET = "a secret token"


def crash(*arguments):
    raise ZeroDivisionError(SECRET)


if __name__ == "__main__":
    options = json.loads(sys.argv[3])
    # `crash_in` names a method of the server, which is then made to raise an exception.
    if method := options.pop("crash_in", None):
        patch(f"remake.net.server.{method}", crash).start()
    settings, limits = (
        kind(**{name: options.pop(name) for name in kind._fields if name in options})
        for kind in (TableSettings, Limits)
    )
    folder, port = Path(sys.argv[1]), int(sys.argv[2])
    serve(
        ServerConfig(
            folder, port=port, site=folder / "site", settings=settings, limits=limits, **options
        ),
        lambda port: print(f"http://127.0.0.1:{port}/", flush=True),
        owner=Owner(len, iter(lambda: os.read(0, 1), b"")),  # so that it never outlives the tests
    )
