"""The command line: `python run.py …`, or `ayafuda …` once installed."""

import errno
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from remake.cli.interrupts import interrupts_held

__all__ = ["main"]

# A command is the function `run_NAME` of the module NAME, unless it is listed here.
_SHARED_MODULES = dict.fromkeys(("resume", "erzhang", "join"), "play")
_SHARED_MODULES |= dict.fromkeys(("backup", "restore", "stats"), "progress")


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command that the arguments name, and return its exit status."""
    try:
        _prepare_process()
        return _run(sys.argv[1:] if argv is None else argv)
    except KeyboardInterrupt:
        print("interrupted", file=sys.stderr)
        return 1


def _prepare_process() -> None:
    # Set before NumPy loads. Our matrices are small, and its idle threads would only waste time.
    for library in "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS":
        os.environ.setdefault(library, "1")
    for name in "stdin", "stdout", "stderr":
        if getattr(sys, name) is None:  # closed, so the next file opened would get its descriptor
            setattr(sys, name, open(os.devnull, "r+"))  # noqa: PTH123, SIM115
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")


def _run(argv: Sequence[str]) -> int:
    # These are imported here, with Ctrl-C delayed, because during an import it can cause any error.
    with interrupts_held():
        from remake.cli.arguments import parse
        from remake.cli.output import CommandError, complain
        from remake.storage import RecordError
        from remake.storage.files import cause

    try:
        try:
            for word in argv:
                os.fsencode(word)  # fails early for a name that the locale cannot encode
            arguments = parse(argv)
            with interrupts_held():  # import only this command, as most do not need pyxel
                name = arguments.command
                module = import_module(f"remake.cli.{_SHARED_MODULES.get(name, name)}")
            return int(getattr(module, f"run_{name}")(arguments))
        finally:
            _flush()
    except (RecordError, CommandError) as error:
        return complain(error)
    except UnicodeEncodeError as error:
        advice = "run with PYTHONUTF8=1, or in a UTF-8 locale"
        return complain(f"{error.object}: is not in this locale's {error.encoding}; {advice}")
    except OSError as error:
        if error.filename:
            return complain(f"{error.filename}: {cause(error)}")
        # The reader of our output has closed the pipe. Windows reports that as EINVAL.
        return 1 if error.errno in (errno.EPIPE, errno.EINVAL) else complain(cause(error))


def _flush() -> None:
    try:
        sys.stdout.flush()
    except OSError:
        # Otherwise Python would flush again as it exits, and print an error of its own.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise
