"""The server process that Host a Table starts.

Its arguments are a data folder, a host and a port.
"""

import json
import os
import sys
from pathlib import Path

from remake.net.hosting import LOG
from remake.net.server.serving import CannotServeError, ServerConfig, serve
from remake.web.site import default_site


def _report(**fields: object) -> None:
    print(json.dumps(fields), flush=True)


if __name__ == "__main__":
    plan = ServerConfig(Path(sys.argv[1]), sys.argv[2], int(sys.argv[3]), default_site())
    try:
        serve(
            plan,
            listening=lambda port: _report(port=port),
            log_to=lambda: (plan.folder / LOG).open("w", encoding="utf-8"),
            wait_for_stop=lambda: os.read(sys.stdin.fileno(), 1),
        )
    except CannotServeError as error:
        _report(why=error.why)
