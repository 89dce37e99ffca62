"""Runs the server's process: its folder, port, database, signals and periodic clean-ups."""

import asyncio
import errno
import gc
import signal
import socket
import sqlite3
import sys
import threading
import time
from collections.abc import Callable, Iterable
from contextlib import ExitStack, closing, suppress
from functools import partial
from pathlib import Path
from typing import IO, Any, NamedTuple

import msgspec
from websockets.asyncio.server import serve as serve_sockets

from remake.net.hosting import Question
from remake.net.protocol import PORT, Stopping
from remake.net.server.dispatcher import Dispatcher
from remake.net.server.ledger import FILE, Ledger, NewerLedgerError
from remake.net.server.limits import Limits
from remake.net.server.logs import log, log_callback_crash, logging_to
from remake.net.server.returning import AskOwner
from remake.net.server.sockets import Handlers, Network, Socket
from remake.referee.factory import warm_up
from remake.referee.messages import to_json
from remake.referee.shared_table import TableSettings
from remake.storage.files import InUseError, cause, lock

CLOSE_TIMEOUT = 0.5  # seconds for a client to answer a close
DAY = 86_400  # seconds
OLD_TABLES_EVERY, GARBAGE_EVERY = 3600, 2  # seconds between checks
REMOVAL_PAUSE = 0.01  # seconds between removals, so that a long backlog delays no table
GROWTH = 1.5  # garbage is collected when the memory in use has grown by this factor
_DAMAGE = "SQLITE_CORRUPT", "SQLITE_NOTADB"


class ServerConfig(NamedTuple):
    """Where the server listens and stores its data, and the settings that it runs with."""

    data_folder: Path
    host: str = "127.0.0.1"
    port: int = PORT
    site: Path | None = None
    behind: str | None = None  # a reverse proxy's public address, in the form of `Link.server`
    settings: TableSettings = TableSettings()
    limits: Limits = Limits()
    keep_days: float | None = None  # how long closed tables are kept, if not for ever
    proxies: tuple[Network, ...] = ()  # where a proxy may be, besides loopback

    @property
    def folder(self) -> Path:
        return self.data_folder / "server"


class CannotServeError(Exception):
    """The server cannot start.

    The message is printed in a terminal, and `why` is the key of the text that the window shows.
    """

    def __init__(self, why: str, message: str) -> None:
        super().__init__(message)
        self.why = why


class Owner(NamedTuple):
    """The person whose window started the server, and who can say that a guest has come back."""

    ask: AskOwner
    answers: Iterable[tuple[Question, bool]]  # waits for each answer, and ends when they quit


def serve(
    config: ServerConfig,
    listening: Callable[[int], None],
    log_to: Callable[[], IO[str]] = lambda: sys.stderr,
    owner: Owner | None = None,
) -> None:
    """Serve until a signal arrives or the owner quits.

    Raises `CannotServeError` or `OSError` if the server cannot start.
    """
    with ExitStack() as stack:
        config.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        try:
            lock(stack.enter_context((config.folder / "lock").open("ab")))
        except InUseError:
            message = f"{config.folder}: another server is running on this folder"
            raise CannotServeError("folder_in_use", message) from None
        listener = stack.enter_context(_listen(config.host, config.port))
        stack.enter_context(logging_to(log_to()))
        _allow_open_files(2 * config.limits.connections)
        asyncio.run(_serve(config, listener, listening, owner, stack))


async def _serve(
    config: ServerConfig,
    listener: socket.socket,
    listening: Callable[[int], None],
    owner: Owner | None,
    stack: ExitStack,
) -> None:
    limits, stopping = config.limits, asyncio.Event()
    ledger, dispatcher = _open_tables(config, stack, owner.ask if owner else None)
    loop = asyncio.get_running_loop()
    loop.set_exception_handler(log_callback_crash)
    warm_up()
    collect_only_after_growth()

    def stop(*_: object) -> None:
        with suppress(RuntimeError):  # the loop has closed
            loop.call_soon_threadsafe(stopping.set)

    def hear(owner: Owner) -> None:
        with suppress(RuntimeError):  # the loop has closed
            for answer in owner.answers:
                loop.call_soon_threadsafe(dispatcher.returning.answer, *answer)
        stop()

    for name in "SIGINT", "SIGTERM", "SIGBREAK":
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), stop)
    if owner:
        threading.Thread(target=hear, args=(owner,), daemon=True).start()
    dispatcher.tables.resume()
    dispatcher.returning.resume()
    if config.keep_days:
        _keep_removing_old_tables(ledger, config.keep_days)
    # The library's types cannot say that its connections will be `Socket`s.
    new_socket: Any = partial(Socket, limits=limits)
    handlers: Any = Handlers(
        dispatcher, limits, config.host, config.behind, config.proxies, config.site
    )
    server = await serve_sockets(
        handlers.on_connection,
        sock=listener,
        backlog=socket.SOMAXCONN,
        create_connection=new_socket,
        process_request=handlers.on_request,
        process_response=handlers.on_response,
        compression=None,
        server_header=None,
        open_timeout=None,
        ping_interval=None,
        close_timeout=CLOSE_TIMEOUT,
        max_size=limits.frame_bytes,
    )
    listening(listener.getsockname()[1])
    await stopping.wait()
    dispatcher.tables.halt()  # before closing, or the rooms would treat everybody as away
    for caller in dispatcher.callers.values():
        caller.channel.send_now(to_json(Stopping()))
    connections = list(server.connections)
    server.close()
    with suppress(TimeoutError):
        await asyncio.wait_for(server.wait_closed(), CLOSE_TIMEOUT)
    for connection in connections:
        connection.transport.abort()


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    with_ipv4 = family == socket.AF_INET6 and socket.has_dualstack_ipv6()
    try:
        return socket.create_server((host, port), family=family, dualstack_ipv6=with_ipv4)
    except OSError as error:
        if error.errno in (errno.EADDRINUSE, getattr(errno, "WSAEACCES", errno.EADDRINUSE)):
            message = f"port {port} is in use: stop what is using it, or choose another with --port"
            raise CannotServeError("port_in_use", message) from None
        reason = cause(error).partition(" (while")[0]
    except (TypeError, ValueError):
        reason = "that is no host's name"
    raise CannotServeError("cannot_start", f"cannot listen on {host}, port {port}: {reason}")


def _open_tables(
    config: ServerConfig, stack: ExitStack, ask_owner: AskOwner | None
) -> tuple[Ledger, Dispatcher]:
    path = config.folder / FILE
    try:
        ledger = stack.enter_context(closing(Ledger(path)))
        dispatcher = Dispatcher(ledger, config.limits, config.settings, ask_owner)
        ledger.upgrade()  # only now that the stored game tables are known to be readable
        return ledger, dispatcher
    except NewerLedgerError:
        message = f"{path}: written by a newer version of the game, and left as it is"
        raise CannotServeError("newer", message) from None
    except (sqlite3.Error, msgspec.DecodeError, ValueError, LookupError, TypeError) as error:
        name = getattr(error, "sqlite_errorname", None)  # our own checks raise errors with none
        if name and not name.startswith(_DAMAGE):
            raise CannotServeError("cannot_start", f"{path}: {error}") from None
        detail = error if isinstance(error, sqlite3.Error) else "a table cannot be read"
        message = f"{path}: damaged ({detail}), and left as it is; move it away to start afresh"
        raise CannotServeError("damaged", message) from None


def _keep_removing_old_tables(ledger: Ledger, days: float) -> None:
    wait = min(OLD_TABLES_EVERY, days * DAY)
    try:
        if code := ledger.closed_before(time.time() - days * DAY):
            with ledger.transaction():
                ledger.remove_table(code)
            log.info("table %s removed: it closed more than %g days ago", code, days)
            wait = 0
    except sqlite3.Error as error:
        log.error("cannot remove an old table (%s): it will be tried again", error)
    asyncio.get_running_loop().call_later(
        wait + REMOVAL_PAUSE, _keep_removing_old_tables, ledger, days
    )


def collect_only_after_growth() -> None:
    """Collect garbage only when memory has grown, instead of on Python's own schedule.

    Only closed connections and tables leave garbage. At 4,000 connections, Python's schedule would
    pause every table for a tenth of a second every few seconds.
    """
    gc.disable()
    gc.freeze()  # the loaded libraries are never scanned again
    _collect_if_grown(sys.getallocatedblocks())


def _collect_if_grown(blocks_after_last: int) -> None:
    if sys.getallocatedblocks() > GROWTH * blocks_after_last:
        gc.collect()
        blocks_after_last = sys.getallocatedblocks()
    asyncio.get_running_loop().call_later(GARBAGE_EVERY, _collect_if_grown, blocks_after_last)


def _allow_open_files(wanted: int) -> None:
    if sys.platform != "win32":
        import resource  # Windows lacks it

        allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = wanted if most == resource.RLIM_INFINITY else min(wanted, most)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(allowed, wanted), most))
