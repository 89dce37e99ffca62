"""`Hosting` runs the server behind Host a Table, shows its questions, and builds its site."""

from functools import partial

from remake.app.together.server_session import Attempt
from remake.net.hosting import OwnServer, Question, local_addresses
from remake.net.links import Link, server_at
from remake.scenes.services import Services
from remake.scenes.together.notices import SameFriend
from remake.web.background import BackgroundBuild
from remake.web.site import default_site, is_built

LOOPBACK = "127.0.0.1"


class Hosting:
    def __init__(self, services: Services) -> None:
        self.server = OwnServer(services.data_folder)
        self._services = services
        self._question: Question | None = None
        self._window: SameFriend | None = None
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

    def tick(self) -> None:
        """Keep the server's first open question on the screen, whatever else is shown."""
        services, question = self._services, next(iter(self.server.questions), None)
        if question != self._question:
            if self._window:
                self._window.close()
            self._question, self._window = question, None
            if question:
                answer = partial(self.server.answer, question)
                self._window = SameFriend(services.words, question.name, question.coins, answer)
                services.sound("turn")
        if self._window and self._window not in services.desktop.windows:
            services.open(self._window)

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
