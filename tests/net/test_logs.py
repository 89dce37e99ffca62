"""The server logs its own crashes without secrets, and does not log a client's mistakes as such."""

import socket
from contextlib import suppress

import pytest
from websockets.exceptions import WebSocketException

from tests.net.serve import SECRET
from tests.net.support import PATIENCE, UPGRADE, Client, Server


@pytest.mark.parametrize(
    ("method", "line"),
    [
        ("dispatcher.Dispatcher.greet", "a connection failed"),
        ("sockets.Handlers._addresses", "a request failed"),
        ("sockets.Socket.deliver", "a response failed"),
        ("sockets.Socket._ping_or_drop", "a callback failed"),
    ],
)
def test_a_crash_is_logged_with_its_traceback_and_without_its_message(tmp_path, method, line):
    server = Server(tmp_path, crash_in=method, ping_every=0.05)
    try:
        server.get("/health")
        with suppress(WebSocketException):
            Client(server, "A")
        server.logged("ZeroDivisionError")
    finally:
        log = server.kill()
    assert f"{line}\nTraceback" in log and "in crash" in log
    assert SECRET not in log


def test_bad_handshakes_and_dropped_connections_are_not_logged_as_crashes(own_server):
    server = own_server(pace=0)
    for sent in (
        b"",
        b"not HTTP\r\n\r\n",
        UPGRADE[:30],
        UPGRADE.replace(b"Version: 13", b"Version: 1"),
        UPGRADE.replace(b"GET", b"POST"),
        UPGRADE + b"\xff" * 20,
        b"GET / HTTP/1.1\r\n\r\n",
    ):
        with socket.create_connection(("127.0.0.1", server.port), PATIENCE) as connection:
            connection.sendall(sent)
    host, guest = server.room("A", "B")
    guest.drop()
    host.event("away", player=1)
    lines = server.kill().splitlines()
    assert [line for line in lines if "refused: no WebSocket" not in line] == [
        line for line in lines if f"table {host.table} opened" in line
    ]
