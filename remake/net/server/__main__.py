"""The server process that Host a Table starts, with a data folder, a host and a port.

It prints a `Report` on each line of its output, and reads the owner's answers from its input.
"""

import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from remake.net.hosting import LOG, Question, Report
from remake.net.server.serving import CannotServeError, Owner, ServerConfig, serve
from remake.referee.messages import from_json, to_json
from remake.storage.files import cause, printable
from remake.web.site import default_site


def _report(report: Report) -> None:
    with suppress(OSError):  # the window has closed, and the server is about to stop
        sys.stdout.buffer.write(to_json(report) + b"\n")
        sys.stdout.buffer.flush()


def _answers() -> Iterator[tuple[Question, bool]]:
    # It is unbuffered, since a thread that waits on a buffered stream stops Python from exiting.
    with open(sys.stdin.fileno(), "rb", buffering=0, closefd=False) as lines:
        for line in lines:
            yield from_json(line, tuple[Question, bool])


if __name__ == "__main__":
    config = ServerConfig(Path(sys.argv[1]), sys.argv[2], int(sys.argv[3]), default_site())
    try:
        serve(
            config,
            listening=lambda port: _report(Report(port=port)),
            log_to=lambda: (config.folder / LOG).open("w", encoding="utf-8"),
            owner=Owner(lambda questions: _report(Report(questions=questions)), _answers()),
        )
    except CannotServeError as error:
        _report(Report(why=error.why, cause=printable(error)))
    except OSError as error:
        where = printable(error.filename or config.folder)
        _report(Report(why="cannot_start", cause=f"{where}: {cause(error)}"))
