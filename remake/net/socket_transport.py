"""The desktop's WebSocket. Threads do all the waiting, so that no frame does."""

from contextlib import suppress
from queue import SimpleQueue
from threading import Thread
from typing import Any

from remake.net.client import PATIENCE


class SocketTransport:
    def __init__(self, url: str) -> None:
        self.closed = False
        self._incoming: SimpleQueue[str] = SimpleQueue()
        self._outgoing: SimpleQueue[str | None] = SimpleQueue()  # None hangs up
        Thread(target=self._read, args=(url,), daemon=True).start()

    def send(self, text: str) -> None:
        self._outgoing.put(text)

    def receive(self) -> list[str]:
        return [self._incoming.get() for _ in range(self._incoming.qsize())]

    def close(self) -> None:
        self._outgoing.put(None)

    def _read(self, url: str) -> None:
        from websockets.exceptions import WebSocketException
        from websockets.sync.client import connect

        # Straight there: the system's proxy cannot reach a table on the local network.
        options: Any = {"proxy": None, "compression": None, "ping_interval": None}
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

    def _write(self, socket: Any) -> None:
        from websockets.exceptions import ConnectionClosed

        with suppress(ConnectionClosed):
            while (text := self._outgoing.get()) is not None:
                socket.send(text)
        socket.close()
