"""The desktop's WebSocket transport, which waits in threads so that drawing never does."""

from contextlib import suppress
from queue import SimpleQueue
from threading import Thread
from typing import TYPE_CHECKING, Any

from remake.net.client import PATIENCE

if TYPE_CHECKING:
    from websockets.sync.client import ClientConnection


class SocketTransport:
    def __init__(self, url: str) -> None:
        self.closed = False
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
        # Imported in this thread, since loading the library would hold up several frames.
        from websockets.exceptions import WebSocketException
        from websockets.sync.client import connect

        # No proxy is used, since the system's proxy cannot reach the local network.
        options: dict[str, Any] = {"proxy": None, "compression": None, "ping_interval": None}
        try:
            with (
                suppress(OSError, ValueError, EOFError, WebSocketException),
                connect(url, open_timeout=PATIENCE, close_timeout=1, **options) as socket,
            ):
                Thread(target=self._write, args=(socket,), daemon=True).start()
                while True:
                    self._incoming.put(socket.recv(decode=True))
        finally:
            self.closed = True
            self.close()

    def _write(self, socket: "ClientConnection") -> None:
        from websockets.exceptions import ConnectionClosed

        with suppress(ConnectionClosed):
            while (text := self._outgoing.get()) is not None:
                socket.send(text)
        socket.close()
