"""Tests of the game's own client, of parsing links, and of the server that Host a Table starts."""

import errno
import json
import socket
import ssl
import time
from types import SimpleNamespace

import pytest

from remake.erzhang import Area
from remake.erzhang.commands import PlaceBet
from remake.events import RefusedError
from remake.net import client, socket_transport
from remake.net.client import Connection
from remake.net.hosting import OwnServer
from remake.net.keyring import Key, Keyring
from remake.net.links import Link, parse_link
from remake.net.protocol import CreateTable, JoinTable, Ping
from remake.net.remote_seat import RemoteSeat
from remake.net.sealing import hint
from remake.net.server import ledger
from remake.net.socket_transport import SocketTransport
from remake.referee.messages import FreshView, Refused
from tests.net.support import PATIENCE, Client, settle

HOME = "http://192.168.1.5:1994/"


@pytest.mark.parametrize(
    ("typed", "link"),
    [
        ([HOME + "#KQ7M2X"], (HOME, "KQ7M2X")),
        ([" HTTP://192.168.1.5:1994 # kq7 m2x "], (HOME, "KQ7M2X")),
        (["192.168.1.5", "kq7-m2x"], (HOME, "KQ7M2X")),
        (["192.168.1.5:1994 kq7m2x"], (HOME, "KQ7M2X")),
        (["１９２。１６８。１。５：１９９４／＃ｋｑ７ｍ２ｘ"], (HOME, "KQ7M2X")),
        ([f"<{HOME}#KQ7M2X>."], (HOME, "KQ7M2X")),
        (["ws://192.168.1.5:1994/ws"], (HOME, None)),
        (["https://Cards.example/games/#kq7m2x"], ("https://cards.example/games/", "KQ7M2X")),
        (["[::1]:80"], ("http://[::1]/", None)),
    ],
)
def test_a_link_is_parsed_however_it_is_typed(typed, link):
    assert parse_link(*typed) == link == parse_link(str(Link(*link)))


@pytest.mark.parametrize(
    ("typed", "why"),
    [("", "link"), ("#KQ7M2X", "link"), ("ftp://a", "link"), ("a:99999", "link"), ("a#KQ", "code")],
)
def test_a_bad_link_or_code_is_refused(typed, why):
    with pytest.raises(RefusedError) as refusal:
        parse_link(typed)
    assert refusal.value.why == why


def wait(done, *connections):
    end = time.monotonic() + PATIENCE
    while not done():
        assert time.monotonic() < end
        time.sleep(0.002)
        for connection in connections:
            connection.poll()


@pytest.fixture
def connect():
    made = []

    def connect(url, name="A", token=None, **options):
        options["keyring"] = Keyring([Key(token)] if token else [])
        made.append(new := Connection(lambda: SocketTransport(url), name, **options))
        wait(lambda: new.state != "connecting" and (new.view or not new.table), *made)
        return new

    yield connect
    for connection in made:
        connection.close()


def answered(connection, command):
    request = connection.send(command)
    wait(lambda: request.done, connection)
    return request.why


def test_each_failure_to_connect_has_its_own_reason(default_server, connect, monkeypatch):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        assert connect(f"ws://127.0.0.1:{unused.getsockname()[1]}/ws").why == "nobody_there"
    assert connect(default_server.url.replace("/ws", "/health")).why == "not_a_server"
    assert connect(default_server.url.replace("ws:", "wss:")).why == "not_https"
    assert connect(default_server.url, "a" * 17).why == "name"
    first = connect(default_server.url, token="of a server that has begun afresh")
    assert answered(first, JoinTable("AAAAAA")) == "no_table"
    connect(default_server.url, token=first.token)
    assert answered(first, Ping()) == first.why == "replaced"
    monkeypatch.setattr(client, "PROTOCOL", 2)
    assert (newer := connect(default_server.url)).why == "protocol" and newer.server_version


def test_a_seat_is_found_again_after_a_drop_and_after_a_restart_of_the_program(server, connect):
    (host,) = server.room("H")
    connection = connect(server.url)
    assert answered(connection, JoinTable(host.table.lower())) is None
    seat, news = RemoteSeat(connection), []
    connection._transport.close()
    seat.send(PlaceBet(Area.DI, 5))
    seat.send(PlaceBet(Area.DI, 10**6))
    wait(lambda: news.extend(seat.news()) or Refused("coins") in news)
    assert news[0].events == (FreshView(),) and [bet.amount for bet in connection.view.bets] == [5]
    connection.close()
    again = connect(server.url, token=connection.token)
    assert (again.table, again.view.you) == (host.table, 1)
    host.do("remove", player=1)
    wait(lambda: again.left == "removed" and not again.view, again)


def test_a_rate_limited_client_slows_down_and_loses_no_command(default_server, connect):
    connection = connect(default_server.url)
    connection.send(CreateTable("erzhang", computers=0))
    requests = [connection.send(PlaceBet(Area.DI, 1)) for _ in range(80)]
    wait(lambda: requests[-1].done, connection)
    assert {request.why for request in requests} == {None}
    assert [bet.amount for bet in connection.view.bets] == [80]


def test_a_long_record_comes_in_pages(server, connect):
    (host,) = server.room("A", computers=6)
    while "next" not in host.do("record"):
        for _ in range(ledger.PAGE_BYTES // 3000):
            host.until(phase="betting")
            settle(host)
    lines, connection = host.record(), connect(server.url, token=host.token)
    request = connection.fetch_record()
    wait(lambda: request.done, connection)
    assert list(map(json.loads, request.record.splitlines()))[: len(lines)] == lines


class FakeTransport:
    """A fake transport, through which a test plays the server's part."""

    closed, why, peer = False, None, None

    def __init__(self, transports):
        self.sent, self.incoming = [], []
        transports.append(self)

    def send(self, text):
        self.sent.append(json.loads(text))

    def receive(self):
        incoming, self.incoming = self.incoming, []
        return list(map(json.dumps, incoming))

    def close(self):
        self.closed = True


@pytest.mark.parametrize(("last_id", "again"), [(4, [{"type": "ping", "id": 5}]), (5, [])])
def test_silence_is_a_drop_and_only_what_was_not_carried_out_is_sent_again(last_id, again):
    def after(seconds, *incoming):
        nonlocal now
        now, transports[-1].incoming = now + seconds, incoming
        connection.poll()
        return connection.state

    now, transports, welcome = 0, [], {"type": "welcome", "token": "t", "table": None}
    connection = Connection(lambda: FakeTransport(transports), "A", clock=lambda: now)
    assert after(0, welcome | {"last_id": 4}, {"type": "of a later server"}) == "connected"
    assert (after(6), transports[0].sent[1:]) == ("connected", [{"type": "ping", "id": 5}])
    assert (after(11), after(1), len(transports)) == ("reconnecting", "reconnecting", 2)
    assert after(0, welcome | {"last_id": last_id}) == "connected"
    hello, *commands = transports[1].sent
    assert ("token" in hello, hello["hints"], commands) == (False, [hint("t")], again)


def test_the_first_dial_is_tried_again_unless_its_failure_has_a_known_cause():
    def state_after_a_drop(why=None):
        nonlocal now
        transports[-1].closed, transports[-1].why = True, why
        connection.poll()
        now += 1
        connection.poll()
        return connection.state

    now, transports = 0, []
    connection = Connection(lambda: FakeTransport(transports), "A", clock=lambda: now)
    assert [state_after_a_drop() for _ in range(3)] == ["connecting", "connecting", "failed"]
    assert (connection.why, len(transports)) == ("nobody_there", 3)
    connection = Connection(lambda: FakeTransport(transports), "A", clock=lambda: now)
    assert (state_after_a_drop("certificate"), connection.why) == ("failed", "certificate")


def test_a_slow_device_dials_again_but_a_silent_host_is_given_up():
    now, transports = 0, []
    connection = Connection(lambda: FakeTransport(transports), "A", clock=lambda: now)
    for _ in range(2):
        now += 12  # one long frame, after which the server closes for want of a hello
        connection.poll()
        assert not transports[-1].closed
        transports[-1].closed = True
        connection.poll()
        now += 1
        connection.poll()
    assert (connection.state, len(transports)) == ("connecting", 3)
    now = 0
    connection = Connection(lambda: FakeTransport(transports), "A", clock=lambda: now)
    while connection.state == "connecting":
        now += 0.5
        connection.poll()
    assert (connection.why, now < 20) == ("nobody_there", True)


def test_a_line_that_is_checked_counts_as_dead_after_a_short_silence():
    now, transports = 0, []
    connection = Connection(lambda: FakeTransport(transports), "A", clock=lambda: now)
    transports[0].incoming = [{"type": "welcome", "token": "t", "table": None, "last_id": 0}]
    connection.poll()
    connection.check_line()
    now = client.SHORT_PATIENCE + 0.1
    connection.poll()
    assert (transports[0].sent[-1]["type"], connection.state) == ("ping", "reconnecting")


@pytest.mark.parametrize(
    ("error", "platform", "why"),
    [
        (ssl.SSLCertVerificationError(), "linux", "certificate"),
        (socket.gaierror(), "linux", "unknown_host"),
        (OSError(errno.EHOSTUNREACH, ""), "darwin", "local_network"),
        (OSError(errno.EHOSTUNREACH, ""), "linux", None),
        (ConnectionRefusedError(), "darwin", None),
    ],
)
def test_a_failed_dial_names_its_cause(error, platform, why, monkeypatch):
    monkeypatch.setattr(socket_transport, "sys", SimpleNamespace(platform=platform))
    assert socket_transport.cause_of(error) == why


def test_hosting_again_brings_the_table_back(tmp_path, default_server):
    def host(port):
        own.start("127.0.0.1", port)
        wait(lambda: own.state != "starting")
        own.url, own.clients = f"ws://127.0.0.1:{own.port}/ws", []
        return own.state, own.why

    own = OwnServer(tmp_path)
    try:
        assert host(default_server.port) == ("failed", "port_in_use")
        assert host(0) == ("running", None)
        (person := Client(own, "A")).do("create", game="ayafuda")
        code = person.table
        own.stop()
        assert host(0) == ("running", None)
        person.drop()
        assert person.connect().table == code
        person.drop()
    finally:
        own.stop()
