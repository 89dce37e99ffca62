"""Processes that work for a command, and stop the moment that it does."""

import os
import signal
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from multiprocessing import get_context, parent_process, resource_tracker
from queue import SimpleQueue
from threading import Thread
from typing import Any, TypeVar

from remake.cli.interrupts import interrupts_held
from remake.cli.output import CommandError

Result = TypeVar("Result")


class Workers(Executor):
    """Leaving the `with` block ends them, whatever they are doing.

    Each has a pipe of its own. The standard pool shares one, and hangs if a worker is ended
    in the middle of an answer.
    """

    def __init__(self, count: int) -> None:
        self._count = count
        self._processes: list[Any] = []
        self._idle: SimpleQueue[Any] = SimpleQueue()
        self._callers = ThreadPoolExecutor(count)

    def submit(self, fn: Callable[..., Result], /, *args: Any, **kwargs: Any) -> Future[Result]:
        if os.name == "posix":
            resource_tracker.ensure_running()  # whose own start would let Ctrl-C through
        with interrupts_held():
            if len(self._processes) < self._count:
                self._start_one()
            return self._callers.submit(self._call, partial(fn, *args, **kwargs))

    def in_order(self, work: Callable[[Any], Result], tasks: Iterable[Any]) -> Iterator[Result]:
        """Like `map`, but only a few tasks ahead, so that there may be any number of them."""
        begun: deque[Future[Result]] = deque()
        for task in tasks:
            begun.append(self.submit(work, task))
            if len(begun) > 4 * self._count:
                yield _result(begun.popleft())
        yield from map(_result, begun)

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        with interrupts_held():
            for process in self._processes:
                process.kill()
            for process in self._processes:
                process.join()
            self._callers.shutdown(cancel_futures=True)

    def _start_one(self) -> None:
        context = get_context("spawn")
        ours, theirs = context.Pipe()
        process = context.Process(target=_serve, args=(theirs,))
        process.start()
        theirs.close()
        self._processes.append(process)
        self._idle.put(ours)

    def _call(self, task: Callable[[], Any]) -> Any:
        pipe = self._idle.get()
        try:
            pipe.send(task)
            return pipe.recv()
        except (EOFError, OSError):
            raise CommandError("a worker process stopped before its work was done") from None
        finally:
            self._idle.put(pipe)


def _result(future: Future[Result]) -> Result:
    while True:  # on Windows, Ctrl-C is heard only between waits
        with suppress(TimeoutError):
            return future.result(0.2)


def _serve(pipe: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # it is the parent's to report
    Thread(target=_end_with_parent, daemon=True).start()
    with suppress(EOFError, ConnectionError):
        while True:
            pipe.send(pipe.recv()())


def _end_with_parent() -> None:
    if parent := parent_process():
        parent.join()
        os._exit(1)
