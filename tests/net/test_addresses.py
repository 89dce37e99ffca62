"""Tests of the addresses and names at which a server is reached, and of its answers to HTTP."""

import socket
import time
from ipaddress import ip_network
from types import SimpleNamespace

import psutil
import pytest
from websockets.datastructures import Headers

from remake.cli import main
from remake.net.hosting import local_addresses
from remake.net.links import is_local
from remake.net.server.limits import Limits
from remake.net.server.serving import _listen
from remake.net.server.sockets import Handlers, Origins
from tests.net.support import PATIENCE, PROXY, UPGRADE


@pytest.fixture
def started_with(monkeypatch, tmp_path):
    """A function that returns the plan which `serve` makes of its arguments, and runs no server."""
    plans = []

    def serve(plan, listening):
        plans.append(plan)
        listening(plan.port)

    def start(*arguments):
        assert main(["serve", "--data-dir", str(tmp_path), *arguments]) == 0
        return plans[-1]

    monkeypatch.setattr("remake.cli.serve.serve", serve)
    return start


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("cards.example.org", "https://cards.example.org/"),
        ("Cards.example.org:8443", "https://cards.example.org:8443/"),
        ("example.org/arcade", "https://example.org/arcade/"),  # ARCADE could be a table's code
        ("http://cards.example.org", "http://cards.example.org/"),
    ],
)
def test_a_proxys_address_is_https_unless_it_says_otherwise(started_with, typed, meant):
    assert started_with("--behind", typed).behind == meant


@pytest.mark.parametrize(
    ("peer", "believed"),
    [("127.0.0.1", True), ("::ffff:10.0.0.9", True), ("10.0.1.9", False), ("2001:db8::1", False)],
)
def test_a_forwarded_address_is_believed_only_from_loopback_or_a_named_proxy(peer, believed):
    handlers = Handlers(None, Limits(), "0.0.0.0", PROXY, [ip_network("10.0.0.0/24")], None)
    connection = SimpleNamespace(remote_address=(peer, 5), local_address=("10.0.0.2", 1994))
    request = SimpleNamespace(headers=Headers({"X-Forwarded-For": "192.0.2.1, 192.0.2.7"}))
    wanted = ("192.0.2.7", PROXY) if believed else (peer, "http://10.0.0.2:1994/")
    assert handlers._addresses(connection, request) == wanted


def test_proxies_are_addresses_or_networks_and_need_a_public_address(started_with, capsys):
    plan = started_with("--behind", PROXY, "--proxy", "10.0.0.5", "--proxy", "fd00::1/8")
    assert plan.proxies == (ip_network("10.0.0.5/32"), ip_network("fd00::/8"))
    assert main(["serve", "--proxy", "10.0.0.5"]) == 1
    assert "needs --behind" in capsys.readouterr().err


def test_an_outdated_browser_version_is_reported(started_with, tmp_path, capsys):
    (tmp_path / "index.html").write_text("ayafuda-0123456789ab")
    started_with("--site", str(tmp_path))
    assert f"is not served. To build it again: ayafuda web {tmp_path}" in capsys.readouterr().out


def test_local_addresses_are_told_from_public_ones():
    local = "127.0.0.1 192.168.1.5 172.20.0.2 100.101.1.2 [fe80::1] [::1] localhost anns-mac.local"
    public = "203.0.113.5 172.32.0.1 [2001:db8::1] cards.example local.example 3405803781 a.ts.net"
    found = [host for host in f"{local} {public}".split() if is_local(f"http://{host}:1994/")]
    assert found == local.split()


@pytest.mark.parametrize("host", ["0.0.0.0", "::", "[::]"])
def test_a_server_open_to_all_prints_its_links(started_with, monkeypatch, capsys, host):
    monkeypatch.setattr("remake.cli.serve.local_addresses", lambda: ["192.168.1.5"])
    started_with("--host", host)
    assert "local network, at http://192.168.1.5:1994/" in capsys.readouterr().out


@pytest.mark.skipif(not socket.has_dualstack_ipv6(), reason="needs IPv6")
def test_an_ipv6_socket_takes_ipv4_too():
    with _listen("::ffff:127.0.0.1", 0) as listener:  # as `::` would, but on loopback alone
        socket.create_connection(("127.0.0.1", listener.getsockname()[1]), PATIENCE).close()


def test_adapters_that_are_down_are_not_offered_and_virtual_ones_come_late(monkeypatch):
    adapters = {
        "lo": ("127.0.0.1", True),
        "virbr0": ("192.168.122.1", False),
        "eth0": ("192.168.0.9", False),
        "eth1": ("169.254.3.4", True),
        "vboxnet0": ("192.168.56.1", True),
        "tailscale0": ("100.101.102.103", True),
        "wlan0": ("10.0.0.7", True),
    }
    states = {name: SimpleNamespace(isup=up) for name, (_, up) in adapters.items()}
    addresses = {
        name: [SimpleNamespace(family=socket.AF_INET, address=address)]
        for name, (address, _) in adapters.items()
    }
    addresses["wlan0"].append(SimpleNamespace(family=socket.AF_INET6, address="fe80::7"))
    monkeypatch.setattr(psutil, "net_if_stats", lambda: states)
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: addresses)
    assert local_addresses() == ["10.0.0.7", "100.101.102.103", "192.168.56.1", "169.254.3.4"]


@pytest.mark.parametrize(
    ("host", "allowed"),
    [
        ("pc.fritz.box:1994", True),
        ("pc.tail1234.ts.net", True),
        ("PC.local.:1994", True),
        ("pc:1994", True),
        ("[fd00::2]:1994", True),
        ("given.example:1994", True),
        ("cats.net", False),
        ("pc.fritz.box.example", False),
    ],
)
def test_pages_at_private_names_may_connect(host, allowed):
    origins = Origins("Given.example", None)
    assert origins.allow(f"http://{host}", host) == allowed
    assert origins.allow(f"https://{host}", host) == allowed
    assert not origins.allow("http://other.local", host)


def test_at_a_public_name_the_visitor_and_the_host_are_told_what_to_do(default_server, server):
    named = {"Host": "cards.example.org"}
    assert "--behind" in default_server.get("/", **named)[1]
    assert "--behind" not in default_server.get("/")[1] + server.get("/", **named)[1]
    advice = "If 'https://cards.example.org' is this server's own address, start it with that"
    status, text = default_server.get("/ws", Origin="https://cards.example.org", **named)
    assert status == 403 and advice in text
    default_server.logged(advice)


def exchange(server, *pieces):
    """Send a request in pieces, and return the head and the body of the response."""
    with socket.create_connection(("127.0.0.1", server.port), PATIENCE) as line:
        for piece in pieces:
            line.sendall(piece)
            time.sleep(0.005)
        with line.makefile("rb") as response:
            return response.read().split(b"\r\n\r\n", 1)


@pytest.mark.parametrize("path", [b"/", b"/health", b"/missing"])
def test_head_is_answered_as_get_is_but_with_no_body(default_server, path):
    request = b" %s HTTP/1.1\r\nHost: localhost\r\n\r\n" % path
    head, body = exchange(default_server, b"GET" + request)
    assert body
    assert exchange(default_server, b"HE", b"AD" + request) == [head, b""]


def test_other_methods_are_refused(default_server):
    head, _ = exchange(default_server, b"DELETE / HTTP/1.1\r\nHost: localhost\r\n\r\n")
    assert head.startswith(b"HTTP/1.1 405") and b"Allow: GET, HEAD" in head
    head, _ = exchange(default_server, UPGRADE.replace(b"GET", b"HEAD"))
    assert head.startswith(b"HTTP/1.1 405")
