"""Tests that a server is known again under another address, and that nobody else learns a token."""

import json
import socket
from contextlib import contextmanager, suppress
from threading import Thread

import pytest

from remake.net.client import Connection
from remake.net.keyring import Key, Keyring
from remake.net.protocol import Challenge, Hello
from remake.net.sealing import Exchange, hint, token_hash
from remake.net.socket_transport import SocketTransport
from tests.net.support import PROXY, Client
from tests.net.test_client import wait


class Overheard(SocketTransport):
    def __init__(self, url, frames):
        super().__init__(url)
        self.frames = frames

    def send(self, text):
        self.frames.append(text)
        super().send(text)

    def receive(self):
        self.frames += (texts := super().receive())
        return texts


def visit(url, key):
    """Return a closed connection that was welcomed, and every frame that crossed it."""
    frames = []
    connection = Connection(lambda: Overheard(url, frames), "Ann", keyring=Keyring([key]))
    wait(lambda: connection.state != "connecting", connection)
    assert connection.state == "connected"
    connection.close()
    return connection, frames


@contextmanager
def relay_to(server):
    """Pass one connection on to the server from another port of loopback, and yield its URL."""

    def pump(source, sink):
        with suppress(OSError):
            while data := source.recv(65536):
                sink.sendall(data)
            sink.shutdown(socket.SHUT_WR)

    def relay():
        with listener.accept()[0] as near, socket.create_connection(target) as far:
            Thread(target=pump, args=(far, near), daemon=True).start()
            pump(near, far)

    target = "127.0.0.1", server.port
    with socket.create_server(("127.0.0.1", 0)) as listener:
        Thread(target=relay, daemon=True).start()
        yield f"ws://127.0.0.1:{listener.getsockname()[1]}/ws"


def test_the_server_is_known_under_another_name_and_the_token_is_never_sent(server):
    (ann,) = server.room("Ann")
    url = server.url.replace("127.0.0.1", "localhost")
    connection, frames = visit(url, Key(ann.token, issued_here=False))
    assert (connection.token, connection.table) == (ann.token, ann.table)
    assert ann.token not in "".join(frames) and ann.token.encode().hex() not in "".join(frames)


@pytest.mark.parametrize("issued_here", [False, True])
def test_a_relay_is_trusted_only_if_the_token_came_through_it(server, issued_here):
    (ann,) = server.room("Ann")
    with relay_to(server) as url:
        connection, frames = visit(url, Key(ann.token, issued_here))
    assert (connection.table == ann.table) == ("sealed" in "".join(frames)) == issued_here
    assert ann.token not in "".join(frames)


def test_an_overheard_exchange_cannot_be_used_again(server):
    ann = Client(server, "Ann")
    first, _, second, *_ = map(json.loads, visit(server.url, Key(ann.token))[1])
    assert Client(server).say(**second)["why"] == "token"
    again = Client(server, address="192.0.2.7")
    again.socket.send(json.dumps(first))
    assert again.read()["address"] == PROXY
    assert again.say(**second)["why"] == "token"


@pytest.mark.parametrize(("known", "sealed"), [("the token", True), ("a guess", False)])
def test_only_a_server_that_knows_the_token_is_answered_even_at_its_address(known, sealed):
    keyring, address = Keyring([Key("the token")]), "http://127.0.0.1:1994/"
    first = keyring.first_hello(Hello())
    proof = Exchange(token_hash(known), first.nonce, "0" * 32, address).proof
    challenge = Challenge(hint("the token"), "0" * 32, address, proof)
    second = keyring.second_hello(Hello(), challenge, address)
    assert (first.token, second.token, bool(second.sealed)) == (None, None, sealed)
