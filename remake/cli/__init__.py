"""The command line: `python run.py …`, or `ayafuda …` once installed."""

import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

__all__ = ["main"]


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command, and give its exit status."""
    # Before NumPy loads. Our matrices are small, and its idle threads would spin through frames.
    for library in "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS":
        os.environ.setdefault(library, "1")
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")

    from remake.cli.arguments import parse
    from remake.cli.output import CommandError, complain
    from remake.storage import RecordError
    from remake.storage.files import cause

    arguments = parse(sys.argv[1:] if argv is None else argv)
    try:
        # Only now, so that a command without a screen never loads pyxel.
        status: int = import_module(f"remake.cli.{arguments.command}").run(arguments)
        sys.stdout.flush()
    except (RecordError, CommandError) as error:
        return complain(error)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except OSError as error:
        return complain(f"{error.filename}: {cause(error)}" if error.filename else cause(error))
    except KeyboardInterrupt:
        return complain("interrupted")
    return status
