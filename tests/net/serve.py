"""A server with other waits and limits: `python -m tests.net.serve FOLDER PORT JSON`."""

import json
import os
import sys
from pathlib import Path
from unittest.mock import patch

from remake.net.server.limits import Limits
from remake.net.server.serving import Plan, serve
from remake.referee.pending_writes import Terms

SECRET = "a secret token"


def crash(*arguments):
    raise ZeroDivisionError(SECRET)


if __name__ == "__main__":
    knobs = json.loads(sys.argv[3])
    if method := knobs.pop("crash_in", None):
        patch(f"remake.net.server.{method}", crash).start()
    terms, limits = (
        kind(**{name: knobs.pop(name) for name in kind._fields if name in knobs})
        for kind in (Terms, Limits)
    )
    folder, port = Path(sys.argv[1]), int(sys.argv[2])
    serve(
        Plan(folder, port=port, site=folder / "site", terms=terms, limits=limits, **knobs),
        lambda port: print(f"http://127.0.0.1:{port}/", flush=True),
        lifeline=lambda: os.read(0, 1),  # it never outlives the tests
    )
