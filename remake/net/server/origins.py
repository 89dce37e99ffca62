"""Decides which web pages may connect, so that no other site can play through a visitor."""

import re
from typing import NamedTuple
from urllib.parse import urlsplit

from remake.net.links import LOCAL_NAME

# Nobody on the internet can point these or a local name at our machine, as DNS rebinding would.
_OWN_NAME = re.compile(r"[\d.]+|[\da-f.]*:[\da-f:.]*|[^.]+|.+\.ts\.net")


class Origins(NamedTuple):
    """Checks whether a web page came from this server. `host` is always a request's Host header."""

    listening_on: str
    behind: str | None

    def is_own_name(self, host: str) -> bool:
        name = re.sub(r":\d+$", "", host.lower()).strip("[].")
        return name == self.listening_on.lower() or bool(
            _OWN_NAME.fullmatch(name) or LOCAL_NAME.fullmatch(name)
        )

    def allow(self, origin: str, host: str) -> bool:
        origin, host = origin.lower(), host.lower()
        if self.behind and origin == "{}://{}".format(*urlsplit(self.behind)):
            return True
        return self.is_own_name(host) and origin in (f"http://{host}", f"https://{host}")


def advice(origin: str) -> str:
    """Return a sentence telling the server's operator how to accept pages from this origin."""
    return f"If {origin[:100]!a} is this server's own address, start it with that as --behind."
