"""The server's log, which never holds a token or a card."""

import asyncio
import logging
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, Any

log = logging.getLogger("ayafuda")


@contextmanager
def logging_to(stream: IO[str]) -> Iterator[None]:
    handler = logging.StreamHandler(stream)
    handler.setFormatter(logging.Formatter("%(asctime)s %(message)s", "%Y-%m-%d %H:%M:%S"))
    log.addHandler(handler)
    log.setLevel(logging.INFO)
    # The library's own lines can quote a client's frames, so we log our crashes ourselves.
    logging.getLogger("websockets").setLevel(logging.CRITICAL)
    try:
        yield
    finally:
        log.removeHandler(handler)


def log_crash(what: str, error: BaseException) -> None:
    """Log an error's type and traceback, but not its message, which may quote a token or a card."""
    without_message = RuntimeError(type(error).__name__).with_traceback(error.__traceback__)
    log.error("%s failed", what, exc_info=without_message)


@contextmanager
def logging_crashes(what: str) -> Iterator[None]:
    """Log any exception that leaves the block, and raise it again."""
    try:
        yield
    except Exception as error:
        log_crash(what, error)
        raise


def log_callback_crash(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    """Log a crash in a timer or another callback, as the event loop's exception handler."""
    error = context.get("exception")
    if error is None or isinstance(error, OSError):
        loop.default_exception_handler(context)
    else:
        log_crash("a callback", error)
