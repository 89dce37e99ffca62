"""The WebSockets and the plain requests: where each comes from, and whether it is still there."""

import asyncio
import re
import socket
from contextlib import suppress
from http import HTTPStatus
from ipaddress import ip_address
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from websockets.asyncio.server import ServerConnection
from websockets.exceptions import ConnectionClosed
from websockets.http11 import Request, Response
from websockets.protocol import State

from remake import __version__
from remake.net.messages import PROTOCOL
from remake.net.server import static_files
from remake.net.server.dispatcher import Dispatcher
from remake.net.server.limits import Limits
from remake.net.server.logs import log, logging_crashes
from remake.referee.messages import to_json

_SYSTEM_BUFFER = 64 * 1024  # left alone, the system would hide megabytes that are unsent
_BATCHES = 25
# Names that nobody on the internet can point at this machine to pass for its own page.
_LOCAL_NAME = re.compile(r"[\d.]+|[\da-f.]*:[\da-f:.]*|[^.]+|.+\.(local|lan|home\.arpa|internal)")


class Socket(ServerConnection):
    """A `Wire`. It writes without waiting, since one slow reader must hold up nobody."""

    address = ""

    def __init__(self, *arguments: Any, limits: Limits, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self._limits = limits
        self._heard_at = self.loop.time()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        # asyncio would allocate 256 KB for each read, and parse as much of a flood at a time.
        transport.max_size = 2 * self._limits.frame_bytes  # type: ignore[attr-defined]
        with suppress(OSError):
            own = transport.get_extra_info("socket")
            own.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _SYSTEM_BUFFER)
            own.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        # Not `open_timeout`, which would cut a download short too.
        self.loop.call_later(self._limits.hello_within, self._drop_if_mute)

    def data_received(self, data: bytes) -> None:
        self._heard_at = self.loop.time()
        super().data_received(data)

    def put(self, *texts: bytes) -> None:
        if self.protocol.state is State.OPEN:
            for text in texts:
                self.protocol.send_text(text)
            self._write()

    def hang_up(self) -> None:
        if self.protocol.state is State.OPEN:
            self.protocol.send_close(1000)
            self._write()
            self.loop.call_later(self.close_timeout or 0, self.transport.abort)

    def watch(self) -> None:
        """Ping from now on, and drop it when it has been silent too long."""
        # In batches: to wake up for each ping would cost nearly as much as the moves do.
        batch = self._limits.ping_every / _BATCHES
        ping_at = (round(self.loop.time() / batch) + _BATCHES) * batch
        self.loop.call_at(min(ping_at, self._heard_at + self._limits.silence), self._look)

    async def deliver(self, response: Response) -> None:
        """And close. It may take as long as it likes, so long as it moves."""
        data = memoryview(response.serialize())
        response.body = b""  # a closed connection lingers until `garbage` is collected
        self.transport.set_write_buffer_limits(0)
        with data, suppress(OSError):
            for start in range(0, len(data), _SYSTEM_BUFFER):
                if not self.transport.is_closing():
                    self.transport.write(bytes(data[start : start + _SYSTEM_BUFFER]))
                    await asyncio.wait_for(self.drain(), self._limits.silence)
        self.transport.abort()
        await self.wait_closed()

    def _drop_if_mute(self) -> None:
        if self.request is None:
            self.transport.abort()

    def _look(self) -> None:
        if self.loop.time() >= self._heard_at + self._limits.silence:
            self.transport.abort()
        elif self.protocol.state is State.OPEN:
            self.protocol.send_ping(b"")
            self._write()
            self.watch()

    def _write(self) -> None:
        data = b"".join(self.protocol.data_to_send())
        if not self.transport.is_closing():
            self.transport.write(data)
            if self.transport.get_write_buffer_size() > self._limits.unsent_bytes:
                self.transport.abort()


class Door:
    """`websockets` calls these three for each connection."""

    def __init__(
        self, hall: Dispatcher, limits: Limits, host: str, behind: str | None, folder: Path | None
    ) -> None:
        self._hall, self._limits, self._host = hall, limits, host.lower()
        self._behind, self._folder = behind, folder

    async def check(self, connection: Any, request: Request) -> Response | None:
        """None lets a WebSocket in."""
        with logging_crashes("a request"):
            return await self._route(connection, request)

    async def _route(self, connection: Any, request: Request) -> Response | None:
        path, host = request.path.partition("?")[0], _last(request, "Host")
        connection.address = self._address(connection, request)
        if path == "/health":
            return self._health()
        if path != "/ws":
            link = self._behind or f"http://{host}/"
            return await static_files.answer(self._folder, path, link, request.headers)
        if not all(self._is_ours(each, host) for each in request.headers.get_all("Origin")):
            return static_files.response(
                b"Another site's page\n", "text/plain", HTTPStatus.FORBIDDEN
            )
        return None

    async def note(self, connection: Any, request: Request, response: Response) -> None:
        if response.status_code == HTTPStatus.SWITCHING_PROTOCOLS:
            return
        if request.path.partition("?")[0] == "/ws":
            why = "origin" if response.status_code == HTTPStatus.FORBIDDEN else "no WebSocket"
            log.info("connection from %s refused: %s", connection.address, why)
        with logging_crashes("a response"):
            await connection.deliver(response)

    async def attend(self, connection: Any) -> None:
        with logging_crashes("a connection"), suppress(ConnectionClosed):
            connection.watch()
            try:
                async with asyncio.timeout(self._limits.hello_within):
                    hello = await connection.recv()
            except TimeoutError:
                log.info("connection from %s refused: no hello", connection.address)
                return
            if caller := self._hall.greet(connection, hello):
                try:
                    while True:
                        if not self._hall.hear(caller, await connection.recv()):
                            await asyncio.sleep(0)  # a flood takes its turn with the rest
                finally:
                    self._hall.drop(caller)

    def _address(self, connection: ServerConnection, request: Request) -> str:
        if self._behind:
            with suppress(ValueError):
                return _plain(_last(request, "X-Forwarded-For").rpartition(",")[2].strip())
        return _plain((connection.remote_address or ["0.0.0.0"])[0])

    def _is_ours(self, origin: str, host: str) -> bool:
        origin = origin.lower()
        if self._behind and origin == "{}://{}".format(*urlsplit(self._behind)):
            return True
        name = re.sub(r":\d+$", "", host.lower()).strip("[]")
        own = name == self._host or _LOCAL_NAME.fullmatch(name)
        return bool(own) and origin == f"http://{host.lower()}"

    def _health(self) -> Response:
        tables = self._hall.tables
        counts = {
            "version": __version__,
            "protocol": PROTOCOL,
            "tables": len(tables.by_code),
            "people": len(tables.by_person),
            "connections": len(self._hall.callers),
            "disk_full": tables.halted,
        }
        status = HTTPStatus.SERVICE_UNAVAILABLE if tables.halted else HTTPStatus.OK
        return static_files.response(to_json(counts) + b"\n", "application/json", status)


def _last(request: Request, header: str) -> str:
    return ["", *request.headers.get_all(header)][-1]


def _plain(text: str) -> str:
    address = ip_address(text.partition("%")[0])
    return str(getattr(address, "ipv4_mapped", None) or address)
