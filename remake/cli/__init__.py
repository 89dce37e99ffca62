"""The command line: `python run.py …`, or `ayafuda …` once installed."""

import errno
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

__all__ = ["main"]


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command, and give its exit status."""
    try:
        _prepare()
        return _run(sys.argv[1:] if argv is None else argv)
    except KeyboardInterrupt:
        print("interrupted", file=sys.stderr)
        return 1


def _prepare() -> None:
    # Before NumPy loads. Our matrices are small, and its idle threads would spin through frames.
    for library in "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS":
        os.environ.setdefault(library, "1")
    for name in "stdin", "stdout", "stderr":
        if getattr(sys, name) is None:  # closed: the next file opened would take its place
            setattr(sys, name, open(os.devnull, "r+"))  # noqa: PTH123, SIM115
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")


def _run(argv: Sequence[str]) -> int:
    from remake.cli.interrupts import interrupts_held

    with interrupts_held():  # in the middle of an import, Ctrl-C can turn into any error
        from remake.cli.arguments import parse
        from remake.cli.output import CommandError, complain
        from remake.storage import RecordError
        from remake.storage.files import cause

    try:
        try:
            for word in argv:
                os.fsencode(word)  # in EUC-JP, for one, a UTF-8 name cannot be given back
            arguments = parse(argv)
            with interrupts_held():  # only now, so that a command with no screen loads no pyxel
                command = import_module(f"remake.cli.{arguments.command}")
            return int(command.run(arguments))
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
        # Whoever was reading has had enough. Windows says so with EINVAL.
        return 1 if error.errno in (errno.EPIPE, errno.EINVAL) else complain(cause(error))


def _flush() -> None:
    try:
        sys.stdout.flush()
    except OSError:
        # Or Python would try again on its way out, and print a complaint of its own.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise
