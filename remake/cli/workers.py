"""A pool of worker processes that stop as soon as the command that started them does."""

import os
import signal
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from multiprocessing import get_context, parent_process, resource_tracker
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from queue import SimpleQueue
from threading import Thread
from typing import Any, TypeVar, cast

from remake.cli.interrupts import interrupts_held
from remake.cli.output import CommandError

Task = TypeVar("Task")
Result = TypeVar("Result")


class Workers(Executor):
    """A process pool that kills its workers when the `with` block ends, even in mid-task.

    Each worker has its own pipe. The standard library's pool shares one, and hangs if a worker is
    killed while it sends a result.
    """

    def __init__(self, count: int) -> None:
        self._count = count
        self._processes: list[BaseProcess] = []
        self._idle: SimpleQueue[Connection] = SimpleQueue()
        self._callers = ThreadPoolExecutor(count)

    def submit(self, fn: Callable[..., Result], /, *args: Any, **kwargs: Any) -> Future[Result]:
        if os.name == "posix":
            resource_tracker.ensure_running()  # start it first, as starting it unblocks Ctrl-C
        with interrupts_held():
            if len(self._processes) < self._count:
                self._start_one()
            return self._callers.submit(self._call, partial(fn, *args, **kwargs))

    def in_order(self, work: Callable[[Task], Result], tasks: Iterable[Task]) -> Iterator[Result]:
        """Yield each task's result in order, submitting only a few tasks ahead at a time."""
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

    def _call(self, task: Callable[[], Result]) -> Result:
        pipe = self._idle.get()
        try:
            pipe.send(task)
            return cast(Result, pipe.recv())
        except (EOFError, OSError):
            raise CommandError("a worker process stopped before its work was done") from None
        finally:
            self._idle.put(pipe)


def _result(future: Future[Result]) -> Result:
    while True:  # on Windows, Ctrl-C is noticed only between waits
        with suppress(TimeoutError):
            return future.result(0.2)


def _serve(pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent process reports Ctrl-C
    Thread(target=_end_with_parent, daemon=True).start()
    with suppress(EOFError, ConnectionError):
        while True:
            pipe.send(pipe.recv()())


def _end_with_parent() -> None:
    if parent := parent_process():
        parent.join()
        os._exit(1)
