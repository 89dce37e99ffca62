"""The desktop's WebSocket connection. It waits in background threads, so drawing never blocks."""

import errno
import sys
from contextlib import suppress
from queue import SimpleQueue
from threading import Thread
from typing import TYPE_CHECKING, Any

from remake.net.client import PATIENCE
from remake.net.links import server_at

if TYPE_CHECKING:
    from websockets.sync.client import ClientConnection


class SocketTransport:
    def __init__(self, url: str) -> None:
        self.closed = False
        self.why: str | None = None
        self.peer: str | None = None
        self._incoming: SimpleQueue[str] = SimpleQueue()
        self._outgoing: SimpleQueue[str | None] = SimpleQueue()  # None closes the socket
        Thread(target=self._read, args=(url,), daemon=True).start()

    def send(self, text: str) -> None:
        self._outgoing.put(text)

    def receive(self) -> list[str]:
        return [self._incoming.get() for _ in range(self._incoming.qsize())]

    def close(self) -> None:
        self._outgoing.put(None)

    def _read(self, url: str) -> None:
        # Imported in this thread, since loading the libraries would hold up several frames.
        import ssl

        import truststore
        from websockets.exceptions import WebSocketException
        from websockets.sync.client import connect

        # No proxy is used, since the system's proxy cannot reach the local network.
        options: dict[str, Any] = {"proxy": None, "compression": None, "ping_interval": None}
        try:
            if url.startswith("wss:"):
                # OpenSSL alone looks where the computer that built it kept its certificates.
                options["ssl"] = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
            with connect(url, open_timeout=2 * PATIENCE, close_timeout=1, **options) as socket:
                self.peer = server_at(*socket.remote_address[:2])
                Thread(target=self._write, args=(socket,), daemon=True).start()
                while True:
                    self._incoming.put(socket.recv(decode=True))
        except (OSError, ValueError, EOFError, WebSocketException) as error:
            self.why = None if self.peer else cause_of(error)
        finally:
            self.closed = True
            self.close()

    def _write(self, socket: "ClientConnection") -> None:
        from websockets.exceptions import ConnectionClosed

        with suppress(ConnectionClosed):
            while (text := self._outgoing.get()) is not None:
                socket.send(text)
        socket.close()


def cause_of(error: Exception) -> str | None:
    """Return the string key for why a connection failed, or None if there was simply no answer."""
    import socket
    import ssl

    from websockets.exceptions import InvalidStatus

    match error:
        case ssl.SSLCertVerificationError():
            return "certificate"
        case ssl.SSLError():
            return "not_https"
        case socket.gaierror() | UnicodeError():
            return "unknown_host"
        case InvalidStatus():
            return "behind_proxy" if error.response.status_code >= 500 else "not_a_server"
        case OSError(errno=errno.EHOSTUNREACH) if sys.platform == "darwin":
            return "local_network"  # this is how macOS refuses a program without that permission
        case OSError(errno=errno.ENETUNREACH):
            return "no_network"
    return None
