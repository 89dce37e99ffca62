"""Where a table is: its link, however it was typed, and this machine's addresses."""

import re
import unicodedata
from ipaddress import ip_address
from typing import NamedTuple
from urllib.parse import urlsplit

from remake.events import RefusedError, require
from remake.net.messages import CODE_CHARACTERS, CODE_LENGTH, PORT

_SCHEMES = {"http": "http", "ws": "http", "https": "https", "wss": "https"}
_USUAL_PORTS = {"http": 80, "https": 443}
_AROUND = " <>()\"'“”「」,."  # what a chat message leaves on a link
# What an input method makes of the keys for . / and -
_AS_TYPED = str.maketrans("。・ー−‐", "./---", "\u200b\ufeff")
# With no #: after a space, or as the last step of the path.
_CODE_AT_THE_END = re.compile(
    rf"(.*[^\s.:])(?:\s+(\w{{3}}[\s-]*\w{{3}})|(?<!/)/([{CODE_CHARACTERS}]{{{CODE_LENGTH}}}))",
    re.IGNORECASE,
)


class Link(NamedTuple):
    server: str  # as `http://HOST:PORT/`, always spelt in the same way
    code: str | None = None

    def __str__(self) -> str:
        return f"{self.server}#{self.code}" if self.code else self.server

    @property
    def socket_url(self) -> str:
        return f"ws{self.server.removeprefix('http')}ws"


def server_at(host: str, port: int) -> str:
    return f"http://{_in_brackets(host)}:{port}/"


def parse_link(address: str, code: str = "") -> Link:
    """A link, or an address and a code. Raises `RefusedError`: the `link` or the `code` is bad."""
    address, marked, own_code = _plain(address).partition("#")
    if not marked and (found := _CODE_AT_THE_END.fullmatch(address)):
        address, own_code = found[1], found[2] or found[3]
    try:
        server = _server("".join(address.split()))
    except (ValueError, KeyError):
        raise RefusedError("link", "a link looks like http://HOST:PORT/#CODE") from None
    code = re.sub(r"[\s#-]", "", own_code or _plain(code)).upper()
    require(not code or re.fullmatch(f"[A-Z0-9]{{{CODE_LENGTH}}}", code), "code")
    return Link(server, code or None)


def local_addresses() -> list[str]:
    """Those by which the local network may know this machine, a home router's first."""
    import ifaddr

    ips = (each.ip for adapter in ifaddr.get_adapters() for each in adapter.ips)
    addresses = dict.fromkeys(ip_address(ip) for ip in ips if isinstance(ip, str))
    found = [str(each) for each in addresses if not each.is_loopback]
    # Containers and virtual machines favour 172.…, and 169.254.… means that no router answered.
    ranks = {"192": 0, "10": 1, "172": 3, "169": 4}
    return sorted(found, key=lambda address: ranks.get(address.partition(".")[0], 2))


def _plain(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).translate(_AS_TYPED).split()).strip(_AROUND)


def _server(address: str) -> str:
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
