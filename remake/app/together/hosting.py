"""`Hosting` runs the server behind Host a Table, and builds the browser version for it."""

from pathlib import Path

from remake.app.together.server_session import Attempt
from remake.net.hosting import OwnServer, local_addresses
from remake.net.links import Link, server_at
from remake.web.background import BackgroundBuild
from remake.web.site import default_site, is_built

LOOPBACK = "127.0.0.1"


class Hosting:
    def __init__(self, data_folder: Path) -> None:
        self.server = OwnServer(data_folder)
        self._host = LOOPBACK
        self._site_built = False
        self._build: BackgroundBuild | None = None

    def start(self, host: str, port: int) -> Attempt:
        self._host = host
        self.server.start(host, port)
        yield
        self._site_built = is_built(default_site())
        while self.server.state == "starting":
            yield
        return self.server.why

    @property
    def is_running(self) -> bool:
        return self.server.state == "running"

    @property
    def own_link(self) -> Link:
        return Link(server_at(LOOPBACK, self.server.port or 0))

    def links(self, code: str | None) -> list[Link]:
        """Return a table's link at each of this machine's addresses, the most useful first."""
        addresses = [] if self._host == LOOPBACK else local_addresses()
        port = self.server.port or 0
        return [Link(server_at(address, port), code) for address in addresses or [LOOPBACK]]

    @property
    def site(self) -> tuple[str, float]:
        """The browser version's build state, such as "built", and the build's progress."""
        if not self._build:
            return "built" if self._site_built else "unbuilt", 0
        failed = self._build.state == "failed"
        return self._build.why if failed else self._build.state, self._build.part

    def build_site(self) -> None:
        self._build = BackgroundBuild(default_site())

    def stop(self) -> None:
        self.server.stop()
        if self._build:
            self._build.cancel()
