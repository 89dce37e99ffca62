"""Delay Ctrl-C during work that must not be interrupted."""

import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager


@contextmanager
def interrupts_held() -> Iterator[None]:
    """Delay Ctrl-C until the block ends. On POSIX, a process started in the block never gets it."""
    handler, received = signal.getsignal(signal.SIGINT), []
    try:
        with ExitStack() as undo:
            # A signal mask covers only this thread, so the handler must be replaced as well.
            if callable(handler) and threading.current_thread() is threading.main_thread():
                signal.signal(signal.SIGINT, lambda *_: received.append(True))
                undo.callback(signal.signal, signal.SIGINT, handler)
            if sys.platform != "win32":
                before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
                undo.callback(signal.pthread_sigmask, signal.SIG_SETMASK, before)
            yield
    finally:
        if received:
            signal.raise_signal(signal.SIGINT)
