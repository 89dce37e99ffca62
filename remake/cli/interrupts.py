"""Ctrl-C at a bad moment."""

import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager


@contextmanager
def interrupts_held() -> Iterator[None]:
    """Ctrl-C waits for the block's end. On POSIX it never reaches a process started in it."""
    handler, heard = signal.getsignal(signal.SIGINT), []
    try:
        with ExitStack() as undo:
            # A mask holds for this thread only, and any other would pass the signal on to it.
            if callable(handler) and threading.current_thread() is threading.main_thread():
                signal.signal(signal.SIGINT, lambda *_: heard.append(True))
                undo.callback(signal.signal, signal.SIGINT, handler)
            if sys.platform != "win32":
                before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
                undo.callback(signal.pthread_sigmask, signal.SIG_SETMASK, before)
            yield
    finally:
        if heard:
            signal.raise_signal(signal.SIGINT)
