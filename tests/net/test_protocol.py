"""Tests of the protocol's handshake, of the order of its checks, and of each of its limits."""

import json
import re
import socket
import time
from http.client import HTTPConnection

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.frames import Frame, Opcode

from remake import __version__
from remake.net.server.limits import Limits
from remake.net.server.sockets import text_frame
from remake.referee.shared_table import TableSettings
from tests.net.support import PROXY, UNLIMITED, UPGRADE, Client


def is_closed(client):
    with pytest.raises(ConnectionClosed):
        for _ in range(10_000):
            client.read()
    return True


def test_the_waits_and_limits_that_tests_shorten_are_those_of_the_docs():
    assert TableSettings() == (1, 10, 15, 30, 5, 50)
    assert Limits()[:9] == (4096, 262_144, 10, 5, 15, 30, 60, (10, 60), (100, 3600))
    assert (Limits().connections, Limits().close_idle_after) == (5000, 24 * 3600)
    assert Limits().gathering <= 0.05


def test_a_hello_is_welcomed_and_a_second_connection_replaces_the_first(default_server):
    client = Client(default_server)
    welcome = client.say(type="hello", protocol=1, name="阿明", portrait="fox", unknown=[])
    assert welcome == {"type": "welcome", "token": welcome["token"], "last_id": 0, "table": None}
    assert client.say(type="create", id=7, game="ayafuda", unknown=1) == {"type": "ok", "id": 7}
    assert [each["type"] for each in client.heard] == ["welcome", "update", "ok"]
    assert re.fullmatch("[^01OIL5S8B]{6}", client.table)
    assert client.player(0)["portrait"] == "fox"
    assert client.say(type="draw", id=8, at=0) == {"type": "refused", "id": 8, "why": "not_now"}
    again = Client(default_server, "阿明", welcome["token"])
    assert (again.welcome["last_id"], again.table) == (7, client.table)
    assert client.read() == {"type": "bye", "why": "replaced"} and is_closed(client)
    assert not again.catch_up()["players"][0]["away"]


@pytest.mark.parametrize(
    ("hello", "why"),
    [
        ({"protocol": 2}, "protocol"),
        ({"protocol": True}, "protocol"),
        ({"token": "guess"}, "token"),
        ({"token": 5}, "token"),
        ({"type": "ping"}, "malformed"),
        *(
            ({"name": name}, "name")
            for name in (None, 5, " ", "a" * 17, "九" * 9, "a\n", "\u202ea")
        ),
    ],
)
def test_a_bad_hello_is_refused_and_the_connection_closed(default_server, hello, why):
    client = Client(default_server)
    ours = {"protocol": 1, "version": __version__} if why == "protocol" else {}
    answer = client.say(**{"type": "hello", "protocol": 1, "name": "A"} | hello)
    assert answer == {"type": "refused", "why": why, **ours} and is_closed(client)


def test_what_is_malformed_is_refused_and_the_connection_goes_on(server):
    (client,) = server.room("九" * 8)
    for frame in "", "[]", "{", "[" * 4000, '{"type":"ping"}', '{"type":"ping","id":true}', b"{}":
        client.socket.send(frame)
        assert client.answer() == {"type": "refused", "why": "malformed"}
    for amount in 0, -1, 1.5, "1", True, None:
        assert client.why("stake", area="di", amount=amount) == "malformed"
    for type, keys in (
        ("hello", {}),
        ("say", {"phrase": "my own words"}),
        ("play", {"card": "B2"}),
        ("play", {"card": "Z2", "at": 1}),
        ("create", {"game": "chess"}),
        ("create", {"game": "erzhang", "computers": 7}),
        ("create", {"game": "ayafuda", "level": "god"}),
        ("create", {"game": "ayafuda", "turn_seconds": -1}),
        ("record", {"from": -1}),
    ):
        assert client.why(type, **keys) == "malformed"
    assert client.why("stake", area="di", amount=10**30) == "coins"
    assert client.do("record", **{"from": 10**9})["lines"] == []


def test_a_command_is_checked_in_the_documented_order(server):
    client = Client(server, "A")
    client.do("ping")
    assert client.say(type="stake", id=1)["why"] == "malformed"
    assert client.say(type="throw", id=1, at=9)["why"] == "repeated"
    assert client.why("throw", at=9) == "no_table"
    client.do("create", game="erzhang")
    assert [client.why("throw", at=at) for at in (9, 1)] == ["stale", "not_now"]
    assert client.why("draw", at=0) == client.why("begin") == "not_now"
    assert (
        client.why("create", game="ayafuda") == client.why("join", table=client.table) == "seated"
    )
    assert Client(server, "A", client.token).welcome["last_id"] == 3


def test_a_phrase_reaches_everybody(default_server):
    one, two = default_server.table("ayafuda", "A", "B")
    two.do("say", phrase="well_played")
    assert one.event("say") == {"type": "say", "player": 1, "phrase": "well_played"}


def test_a_frame_is_4_kb_at_most(default_server):
    client = Client(default_server, "A")
    client.socket.send('{"type":"ping","id":1}'.ljust(4096))
    assert client.answer()["type"] == "ok"
    client.socket.send('{"type":"ping","id":2}'.ljust(4097))
    assert is_closed(client)


def test_a_burst_is_rate_limited_and_later_commands_still_work(default_server):
    (client,) = default_server.room("A")
    began = time.monotonic()
    for id in range(2, 202):
        client.socket.send(json.dumps({"type": "stake", "id": id, "area": "di", "amount": 1}))
    answers = [client.answer() for _ in range(200)]
    done = [each["id"] for each in answers if each["type"] == "ok"]
    assert [each["id"] for each in answers] == list(range(2, 202))
    assert {each.get("why") for each in answers} == {None, "too_fast"}
    assert 59 <= len(done) <= 60 + 30 * (time.monotonic() - began)
    time.sleep(0.1)
    client.id = done[-1]
    client.do("stake", area="di", amount=1)
    assert client.view["bets"] == [{"player": 0, "area": "di", "amount": len(done) + 1}]


def test_ten_wrong_codes_bar_an_address_from_right_ones_too(server):
    (host,) = server.room("A")
    guesser = Client(server, "B", address="203.0.113.9, 192.0.2.1")
    assert [guesser.why("join", table="AAAAAA") for _ in range(10)] == ["no_table"] * 10
    assert Client(server, "C", address="192.0.2.1").why("join", table=host.table) == "too_fast"
    Client(server, "D", address="192.0.2.1, 203.0.113.9").do("join", table=host.table)


def test_an_address_gets_a_hundred_tokens_an_hour_and_loopback_any_number(server):
    for address in "192.0.2.2", None:
        for _ in range(100):
            (last := Client(server, "A", address=address)).drop()
        answer = Client(server, address=address).say(type="hello", protocol=1, name="A")
        assert answer.get("why") == ("full" if address else None)
        last.connect()


def test_a_table_holds_at_most_fifty_people(server):
    host, *_ = server.room(*(f"p{number}" for number in range(50)))
    assert Client(server, "one more").why("join", table=host.table) == "full"


def test_only_the_servers_own_page_and_the_proxys_may_connect(server, default_server):
    for own in f"http://127.0.0.1:{server.port}", PROXY.rstrip("/"):
        Client(server, "A", origin=own)
    for at, origin in (
        (server, "http://cards.example"),
        (server, "null"),
        (default_server, PROXY.rstrip("/")),
    ):
        with pytest.raises(InvalidStatus, match="403"):
            Client(at, "A", origin=origin)
    renamed = {"Host": "rebound.example", "Origin": "http://rebound.example"}
    assert default_server.get("/ws", **renamed)[0] == 403
    default_server.logged("connection from 127.0.0.1 refused: origin")


def plain_socket(server, *frames):
    """Open a WebSocket by hand, which answers no pings and reads only when the test does."""
    plain = socket.socket()
    plain.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    plain.settimeout(20)
    plain.connect(("127.0.0.1", server.port))
    plain.sendall(UPGRADE)
    assert b"101" in plain.recv(4096)
    for text in (json.dumps(frame).encode() for frame in frames):
        plain.sendall(bytes([0x81, 0x80 | len(text), 0, 0, 0, 0]) + text)
    return plain


HELLO = {"type": "hello", "protocol": 1, "name": "plain"}


def test_silent_connections_are_dropped_and_those_over_the_limit_refused(own_server):
    server = own_server(hello_within=1, ping_every=0.2, silence=1, connections=2)
    no_request = socket.create_connection(("127.0.0.1", server.port), timeout=20)
    mute, (host,), began = Client(server), server.room("A"), time.monotonic()
    with plain_socket(server, HELLO, {"type": "join", "id": 1, "table": host.table}) as plain:
        host.event("arrived", player=1)
        assert Client(server).say(**HELLO)["why"] == "full"
        host.event("away", player=1)  # while the host, who answers pings, stays
        assert time.monotonic() - began >= 0.95
        assert plain.recv(65536).count(b"\x89\x00") >= 2
    with no_request:
        assert is_closed(mute) and no_request.recv(1) == b""
    host.do("ping")


def test_a_client_that_does_not_read_is_dropped_but_a_slow_download_is_not(own_server, tmp_path):
    (tmp_path / "site").mkdir()
    (tmp_path / "site" / "large.bin").write_bytes(bytes(3 * 10**6))
    server = own_server(gathering=0, silence=60, hello_within=1, **UNLIMITED)
    download, began = HTTPConnection("127.0.0.1", server.port), time.monotonic()
    download.request("GET", "/large.bin")
    (host,) = server.room("A", computers=6)
    with plain_socket(server, HELLO, {"type": "join", "id": 1, "table": host.table}):
        host.event("arrived", player=7)
        said = 0
        while said < 3000 and not host.player(7)["away"]:
            host.do("say", phrase="hurry")
            said += 1
    assert host.player(7)["away"] and said * len(json.dumps(host.view)) > 256 * 1024
    time.sleep(max(began + 1.1 - time.monotonic(), 0))
    assert len(download.getresponse().read()) == 3 * 10**6


@pytest.mark.parametrize("size", [0, 125, 126, 65_535, 65_536])
def test_texts_are_framed_as_the_library_frames_them(size):
    assert text_frame(b"x" * size) == Frame(Opcode.TEXT, b"x" * size).serialize(mask=False)
