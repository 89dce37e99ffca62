"""Runs the installed unit's command behind the installed Caddyfile, for `.ci/hosting`.

The argument is the folder that stands for `/`. Only the folders and the ports in the installed
files are changed, and Caddy is told to use its local certificate on loopback.
"""

import json
import os
import re
import shlex
import shutil
import socket
import ssl
import subprocess
import sys
import time
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import partial
from http.client import HTTPSConnection
from pathlib import Path
from unittest.mock import patch

import truststore
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from remake.net.client import Connection
from remake.net.links import parse_link
from remake.net.protocol import PORT, CreateTable
from remake.net.server.ledger import Ledger
from remake.net.socket_transport import SocketTransport

NAME, OTHER_SITE = "cards.example.org", "blog.example.org"
PAGE = Path(__file__).parents[2] / "docs" / "host" / "far-away.md"
ON_LOOPBACK = """{{
    admin off
    local_certs
    skip_install_trust
    ocsp_stapling off
    auto_https disable_redirects
    default_bind 127.0.0.1
    https_port {port}
}}
"""


def free_ports(count):
    with ExitStack() as stack:
        held = [stack.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(count)]
        return [each.getsockname()[1] for each in held]


@contextmanager
def running(command, log, **options):
    with log.open("w") as file:
        process = subprocess.Popen(command, stdout=file, stderr=file, **options)
    try:
        yield
    except BaseException:
        print(log.read_text(), file=sys.stderr)
        raise
    finally:
        process.terminate()
        process.wait(30)


def wait_for(what, test):
    end = time.monotonic() + 60
    while time.monotonic() < end:
        with suppress(OSError):  # a server or the certificate is not there yet
            if test():
                return
        time.sleep(0.05)
    raise TimeoutError(what)


def trusting_context():
    return truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)


def get(port, path, name=NAME):
    with closing(HTTPSConnection(name, port, timeout=10, context=trusting_context())) as connection:
        connection.request("GET", path)
        response = connection.getresponse()
        return response.read() if response.status == 200 else None


def seat_two(address):
    """Seat the game's own client, and then a page, and return the host's token and table."""
    url = parse_link(address).socket_url
    host = Connection(partial(SocketTransport, url), "host")
    host.send(CreateTable("ayafuda"))
    wait_for("a table", lambda: host.poll() or host.table)
    with connect(url, origin=address, proxy=None, ssl=trusting_context()) as page:
        page.send(json.dumps({"type": "hello", "protocol": 1, "name": "guest"}))
        page.send(json.dumps({"type": "join", "id": 1, "table": host.table}))
        wait_for("the guest", lambda: host.poll() or "guest" in [p.name for p in host.view.players])
    host.close()
    return host.token, host.table


def be_refused(address):
    """Connect from 127.0.0.2 as another site's page that claims some other address."""
    link = parse_link(address)
    line = socket.socket()
    line.bind(("127.0.0.2", 0))
    line.connect(("127.0.0.1", int(address.rpartition(":")[2])))
    claims = {"origin": "https://other.example", "additional_headers": {"X-Forwarded-For": "::9"}}
    try:
        with connect(link.socket_url, sock=line, ssl=trusting_context(), **claims):
            raise AssertionError("another site's page was let in")
    except InvalidStatus as refusal:
        assert refusal.response.status_code == 403


def main(root):
    inner, outer = free_ports(2)
    address = f"https://{NAME}:{outer}"

    def moved(text):
        text = text.replace(str(PORT), str(inner)).replace(f"https://{NAME}", address)
        return re.sub(r"(?<=[ ='])/(?=(opt|var|root)/)", f"{root}/", text)

    unit, caddyfile = root / "etc/systemd/system/ayafuda.service", root / "etc/caddy/Caddyfile"
    for file in unit, caddyfile.with_name("ayafuda.caddy"):
        file.write_text(moved(file.read_text()))
    caddyfile.write_text(ON_LOOPBACK.format(port=outer) + caddyfile.read_text())
    checked = subprocess.run(["systemd-analyze", "verify", unit], capture_output=True, text=True)
    assert checked.returncode == 0 and unit.name not in checked.stderr, checked.stderr
    (command,) = re.findall(r"^ExecStart=(.*)", unit.read_text().replace("\\\n", " "), re.M)
    (backup,) = re.findall(r"`(sqlite3 .*?)`", PAGE.read_text("utf-8"))
    # As in a package built elsewhere, OpenSSL's own paths lead nowhere. Caddy's certificate is in
    # the place where this pretended system keeps those that it trusts.
    os.environ["SSL_CERT_FILE"] = os.environ["SSL_CERT_DIR"] = str(root / "missing")
    system_store = root / ".local/share/caddy/pki/authorities/local/root.crt"
    truststore._openssl._CA_FILE_CANDIDATES[:] = [str(system_store)]

    with (
        # As under systemd, the server's folder and its home are `/`.
        running(shlex.split(command), root / "server.log", cwd="/", env={"HOME": "/"}),
        running(
            [shutil.which("caddy"), "run", "--config", caddyfile],
            root / "caddy.log",
            env={"HOME": root},
        ),
    ):
        wait_for("an answer through Caddy", lambda: get(outer, "/health"))
        assert get(outer, "/") == (root / "opt/ayafuda/site/index.html").read_bytes()
        wait_for("the host's other site", lambda: get(outer, "/", OTHER_SITE) == b"still here")
        token, code = seat_two(address)
        be_refused(address)
        assert "from 127.0.0.2 refused: origin" in (root / "server.log").read_text()
        subprocess.run(moved(backup), shell=True, check=True)
    with closing(Ledger(root / "root/ledger-copy.sqlite")) as copy:
        assert (copy.person(token).name, copy.open_codes()) == ("host", [code])
    print(f"Two people sat down at {address}/#{code}, and the backup has their table.")


if __name__ == "__main__":
    look_up = socket.getaddrinfo
    with patch("socket.getaddrinfo", lambda _, *rest, **keys: look_up("127.0.0.1", *rest, **keys)):
        main(Path(sys.argv[1]))
