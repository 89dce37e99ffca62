"""Parses the link to a shared table, tolerating the many ways in which people type it."""

import re
import unicodedata
from ipaddress import ip_address, ip_network
from typing import NamedTuple
from urllib.parse import urlsplit

from remake.events import RefusedError, require
from remake.net.protocol import CODE_CHARACTERS, CODE_LENGTH, PORT

_SCHEMES = {"http": "http", "ws": "http", "https": "https", "wss": "https"}
_USUAL_PORTS = {"http": 80, "https": 443}
_SURROUNDING = " <>()\"'“”「」,."  # characters that a chat message may leave around a link
# An input method may type these characters for the keys . / and -
_TO_ASCII = str.maketrans("。・ー−‐", "./---", "\u200b\ufeff")
# Without a #, the code may follow a space or be the last part of the path.
_CODE_AT_THE_END = re.compile(
    rf"(.*[^\s.:])(?:\s+(\w{{3}}[\s-]*\w{{3}})|(?<!/)/([{CODE_CHARACTERS}]{{{CODE_LENGTH}}}))",
    re.IGNORECASE,
)

# A name with no domain, or in a domain that exists only on local networks.
LOCAL_NAME = re.compile(
    r"[a-z][^.:]*|.+\.(local|localhost|localdomain|lan|home|home\.arpa|internal|fritz\.box)"
)
_LOCAL_NETWORKS = """127.0.0.0/8 10.0.0.0/8 172.16.0.0/12 192.168.0.0/16 169.254.0.0/16
    100.64.0.0/10 ::1 fc00::/7 fe80::/10"""


class Link(NamedTuple):
    """A server's address, with the code of one of its tables if that is known."""

    server: str  # normalized to the form `http://HOST:PORT/`
    code: str | None = None

    def __str__(self) -> str:
        return f"{self.server}#{self.code}" if self.code else self.server

    @property
    def socket_url(self) -> str:
        return f"ws{self.server.removeprefix('http')}ws"


def server_at(host: str, port: int) -> str:
    return f"http://{_in_brackets(host)}:{port}/"


def is_local(server: str) -> bool:
    """Return True if a server's address is on this machine, a home network or a private one."""
    host = (urlsplit(server).hostname or "").rstrip(".")
    try:
        address = ip_address(host)
    except ValueError:
        return bool(LOCAL_NAME.fullmatch(host))
    return any(address in ip_network(network) for network in _LOCAL_NETWORKS.split())


def parse_link(address: str, code: str = "") -> Link:
    """Parse a link, or an address and a table's code. Raise `RefusedError` if either is bad."""
    address, hash_sign, code_in_link = _normalized(address).partition("#")
    if not hash_sign and (found := _CODE_AT_THE_END.fullmatch(address)):
        address, code_in_link = found[1], found[2] or found[3]
    try:
        server = _parse_server("".join(address.split()))
    except (ValueError, KeyError):
        raise RefusedError("link", "a link looks like http://HOST:PORT/#CODE") from None
    code = re.sub(r"[\s#-]", "", code_in_link or _normalized(code)).upper()
    require(not code or re.fullmatch(f"[A-Z0-9]{{{CODE_LENGTH}}}", code), "code")
    return Link(server, code or None)


def _normalized(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).translate(_TO_ASCII).split()).strip(
        _SURROUNDING
    )


def _parse_server(address: str) -> str:
    parts = urlsplit(address if "://" in address else f"//{address}")
    scheme, host = _SCHEMES[parts.scheme or "http"], parts.hostname or ""
    if not re.fullmatch(r"[\w.:%-]+", host) or parts.port == 0 or "@" in parts.netloc:
        raise ValueError(host)
    port = parts.port or (_USUAL_PORTS[scheme] if parts.scheme else PORT)
    place = _in_brackets(host) + ("" if port == _USUAL_PORTS[scheme] else f":{port}")
    path = re.sub(r"/(ws|index\.html)$", "", parts.path).rstrip("/")
    return f"{scheme}://{place}{path}/"


def _in_brackets(host: str) -> str:
    return f"[{host}]" if ":" in host else host
