"""Handles the server's HTTP requests and WebSockets, checks origins, and drops silent clients."""

import asyncio
import re
import socket
import struct
from collections.abc import Sequence
from contextlib import suppress
from http import HTTPStatus
from ipaddress import IPv4Network, IPv6Network, ip_address
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from websockets.asyncio.server import ServerConnection
from websockets.exceptions import ConnectionClosed
from websockets.http11 import Request, Response
from websockets.protocol import State

from remake import __version__
from remake.net.links import LOCAL_NAME, server_at
from remake.net.protocol import PROTOCOL
from remake.net.server import static_files
from remake.net.server.dispatcher import Dispatcher
from remake.net.server.limits import Limits
from remake.net.server.logs import log, logging_crashes
from remake.referee.messages import to_json

Network = IPv4Network | IPv6Network

_SYSTEM_BUFFER = 64 * 1024  # a larger one would hide megabytes of unsent data from our limit
_PING_BATCHES = 25
_PING_FRAME = b"\x89\x00"
_LONGEST_METHOD = len("OPTIONS")
# These host names are safe from DNS rebinding: IP addresses, names with no dot, and Tailscale's.
_OWN_NAME = re.compile(r"[\d.]+|[\da-f.]*:[\da-f:.]*|[^.]+|.+\.ts\.net")


class Socket(ServerConnection):
    """A client's connection, which writes without waiting so that a slow reader delays nobody."""

    address = own_address = ""
    method = b""  # of the HTTP request, such as GET

    def __init__(self, *arguments: Any, limits: Limits, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self._limits = limits
        self._first_bytes = b""
        self._received_at = self.loop.time()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        # By default asyncio reads 256 KB at a time, so one flooding client could delay the rest.
        transport.max_size = 2 * self._limits.frame_bytes  # type: ignore[attr-defined]
        with suppress(OSError):
            own = transport.get_extra_info("socket")
            own.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _SYSTEM_BUFFER)
            own.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        # The library's `open_timeout` would also cut a slow download short.
        self.loop.call_later(self._limits.hello_within, self._drop_if_no_request)

    def data_received(self, data: bytes) -> None:
        self._received_at = self.loop.time()
        if not self.method:
            # websockets 15 drops any request but a GET, so note the method and pass on a GET.
            self._first_bytes += data
            method, space, rest = self._first_bytes.partition(b" ")
            if not space and len(method) <= _LONGEST_METHOD:
                return
            self.method, self._first_bytes = method or b"?", b""
            data = b"GET " + rest if space else method
        super().data_received(data)

    def send_now(self, *texts: bytes) -> None:
        if self.protocol.state is State.OPEN:
            self._write(b"".join(map(text_frame, texts)))

    def disconnect(self) -> None:
        if self.protocol.state is State.OPEN:
            self.protocol.send_close(1000)
            self._write(b"".join(self.protocol.data_to_send()))
            self.loop.call_later(self.close_timeout or 0, self.transport.abort)

    def keep_alive(self) -> None:
        """Schedule the next ping, or the drop of a connection that has been silent too long."""
        # Pings go out in batches, since waking for each would cost nearly as much as the moves.
        batch = self._limits.ping_every / _PING_BATCHES
        ping_at = (round(self.loop.time() / batch) + _PING_BATCHES) * batch
        self.loop.call_at(
            min(ping_at, self._received_at + self._limits.silence), self._ping_or_drop
        )

    async def deliver(self, response: Response) -> None:
        """Send an HTTP response and close. A slow client has as long as it keeps reading."""
        if self.method == b"HEAD":
            response.body = b""
        data = memoryview(response.serialize())
        response.body = b""  # frees it now, since a closed connection awaits garbage collection
        self.transport.set_write_buffer_limits(0)
        with data, suppress(OSError):
            for start in range(0, len(data), _SYSTEM_BUFFER):
                if not self.transport.is_closing():
                    self.transport.write(bytes(data[start : start + _SYSTEM_BUFFER]))
                    await asyncio.wait_for(self.drain(), self._limits.silence)
        self.transport.abort()
        await self.wait_closed()

    def _drop_if_no_request(self) -> None:
        if self.request is None:
            self.transport.abort()

    def _ping_or_drop(self) -> None:
        if self.loop.time() >= self._received_at + self._limits.silence:
            self.transport.abort()
        elif self.protocol.state is State.OPEN:
            self._write(_PING_FRAME)
            self.keep_alive()

    def _write(self, data: bytes) -> None:
        if not self.transport.is_closing():
            self.transport.write(data)
            if self.transport.get_write_buffer_size() > self._limits.unsent_bytes:
                self.transport.abort()


class Origins(NamedTuple):
    """Checks that a web page came from this server, so that no other site can play through it.

    `host` is always a request's Host header.
    """

    listening_on: str
    behind: str | None

    def is_own_name(self, host: str) -> bool:
        name = re.sub(r":\d+$", "", host.lower()).strip("[].")
        return name == self.listening_on.lower() or bool(
            _OWN_NAME.fullmatch(name) or LOCAL_NAME.fullmatch(name)
        )

    def allow(self, origin: str, host: str) -> bool:
        origin, host = origin.lower(), host.lower()
        if self.behind and origin == "{}://{}".format(*urlsplit(self.behind)):
            return True
        return self.is_own_name(host) and origin in (f"http://{host}", f"https://{host}")


class Handlers:
    """The callbacks that `websockets` makes for each connection's request, response and frames."""

    def __init__(
        self,
        dispatcher: Dispatcher,
        limits: Limits,
        host: str,
        behind: str | None,
        proxies: Sequence[Network],
        folder: Path | None,
    ) -> None:
        self._dispatcher, self._limits, self._origins = dispatcher, limits, Origins(host, behind)
        self._behind, self._proxies, self._folder = behind, proxies, folder

    async def on_request(self, connection: Socket, request: Request) -> Response | None:
        """Return the response to an HTTP request, or None to accept it as a WebSocket."""
        with logging_crashes("a request"):
            return await self._route(connection, request)

    async def _route(self, connection: Socket, request: Request) -> Response | None:
        path, host = request.path.partition("?")[0], _last_header(request, "Host")
        connection.address, connection.own_address = self._addresses(connection, request)
        methods = [b"GET"] if path == "/ws" else [b"GET", b"HEAD"]
        if connection.method not in methods:
            allowed = b", ".join(methods).decode()
            return static_files.refusal(HTTPStatus.METHOD_NOT_ALLOWED, Allow=allowed)
        if path == "/health":
            return self._health()
        if path != "/ws":
            link = self._behind or f"http://{host}/"
            if path == "/" and not (self._behind or self._origins.is_own_name(host)):
                return static_files.unknown_name_page(link)
            return await static_files.answer(self._folder, path, link, request.headers)
        for origin in request.headers.get_all("Origin"):
            if not self._origins.allow(origin, host):
                advice = (
                    f"If {origin[:100]!a} is this server's own address,"
                    " start it with that as --behind."
                )
                log.info("connection from %s refused: origin. %s", connection.address, advice)
                return static_files.refusal(HTTPStatus.FORBIDDEN, advice)
        return None

    async def on_response(self, connection: Socket, request: Request, response: Response) -> None:
        """Send the HTTP response ourselves, unless it is the one that opens a WebSocket.

        `websockets` calls this before it responds. A failed handshake at `/ws` is also logged.
        """
        if response.status_code == HTTPStatus.SWITCHING_PROTOCOLS:
            return
        if request.path.partition("?")[0] == "/ws" and response.status_code != HTTPStatus.FORBIDDEN:
            log.info("connection from %s refused: no WebSocket", connection.address)
        with logging_crashes("a response"):
            await connection.deliver(response)

    async def on_connection(self, connection: Socket) -> None:
        """Read a client's opening `Hello` and then its commands, until its WebSocket closes."""
        with logging_crashes("a connection"), suppress(ConnectionClosed):
            connection.keep_alive()
            try:
                async with asyncio.timeout(self._limits.hello_within):
                    hello = await connection.recv()
                    if exchange := self._dispatcher.challenge(connection, hello):
                        hello = await connection.recv()
            except TimeoutError:
                log.info("connection from %s refused: no hello", connection.address)
                return
            if caller := self._dispatcher.greet(connection, hello, exchange):
                try:
                    while True:
                        if not self._dispatcher.handle(caller, await connection.recv()):
                            await asyncio.sleep(0)  # lets other clients run during a flood
                finally:
                    self._dispatcher.drop(caller)

    def _addresses(self, connection: ServerConnection, request: Request) -> tuple[str, str]:
        """Return the client's IP address, and the address at which it reached us.

        Anybody can write a header, so only a trusted proxy's is believed, and never `Host`.
        """
        peer = _normalized_ip((connection.remote_address or ["0.0.0.0"])[0])
        if self._behind and self._is_proxy(peer):
            forwarded = _last_header(request, "X-Forwarded-For").rpartition(",")[2].strip()
            with suppress(ValueError):
                return _normalized_ip(forwarded), self._behind
        host, port = connection.local_address[:2]
        return peer, server_at(_normalized_ip(host), port)

    def _is_proxy(self, peer: str) -> bool:
        address = ip_address(peer)
        return address.is_loopback or any(address in network for network in self._proxies)

    def _health(self) -> Response:
        tables = self._dispatcher.tables
        counts = {
            "version": __version__,
            "protocol": PROTOCOL,
            "tables": len(tables.by_code),
            "people": len(tables.by_person),
            "connections": len(self._dispatcher.callers),
            "disk_full": tables.halted,
        }
        status = HTTPStatus.SERVICE_UNAVAILABLE if tables.halted else HTTPStatus.OK
        return static_files.response(to_json(counts) + b"\n", "application/json", status)


def text_frame(text: bytes) -> bytes:
    """Return the text as a WebSocket frame (RFC 6455, 5.2), faster than the library makes one."""
    if len(text) < 126:
        return struct.pack("!BB", 0x81, len(text)) + text
    if len(text) < 2**16:
        return struct.pack("!BBH", 0x81, 126, len(text)) + text
    return struct.pack("!BBQ", 0x81, 127, len(text)) + text


def _last_header(request: Request, header: str) -> str:
    return ["", *request.headers.get_all(header)][-1]


def _normalized_ip(text: str) -> str:
    address = ip_address(text.partition("%")[0])
    return str(getattr(address, "ipv4_mapped", None) or address)
