"""`Together` gets the person to a shared table: by hosting it, joining it or returning to it."""

import time
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import TYPE_CHECKING

from msgspec.structs import replace

from remake.app.abilities import Abilities
from remake.app.launcher import Launcher
from remake.app.live_game import Layer
from remake.app.navigator import Navigator
from remake.app.together.server_session import Attempt, ServerSession
from remake.app.together.shared_game import SharedSeat
from remake.net.links import Link
from remake.net.messages import CreateTable, JoinTable
from remake.scenes.dialogs.nickname import NicknameDialog
from remake.scenes.together.join_dialog import JoinDialog
from remake.scenes.together.new_table import NewTableDialog
from remake.scenes.together.waiting import WaitingDialog
from remake.scenes.together.wording import failure_message, suggested_name
from remake.storage.server_tokens import Identity, RecentTable, ServerTokens

if TYPE_CHECKING:
    from remake.app.together.hosting import Hosting

OWN = "own"  # stands for the address of the server that this window starts
TABLE_LIFETIME = 24 * 3600  # seconds for which a server keeps a table that nobody is connected to

SeatRequest = JoinTable | CreateTable | None  # None asks for the seat that the person still has


class Together:
    def __init__(
        self, navigator: Navigator, abilities: Abilities, launchers: Mapping[str, Launcher]
    ) -> None:
        services = self._services = navigator.services
        self.tokens = ServerTokens(services.data_folder, services.report_save_failure)
        self.hosting: Hosting | None = None
        self._navigator, self._abilities, self._launchers = navigator, abilities, launchers
        self._sessions: list[ServerSession] = []  # connecting, seated or leaving
        self._attempts: list[Iterator[None]] = []  # each is stepped once a tick until it ends

    @property
    def is_hosting(self) -> bool:
        return self.hosting is not None and self.hosting.is_running

    def tick(self) -> None:
        for session in self._sessions:
            session.tick()
        self._sessions = [session for session in self._sessions if not session.closed]
        for attempt in self._attempts[:]:
            try:
                next(attempt)
            except StopIteration:
                self._attempts.remove(attempt)

    def close(self) -> None:
        for session in self._sessions:
            session.connection.close()
        if self.hosting:
            self.hosting.stop()
        self.tokens.close()

    def offer_hosting(self) -> None:
        """Open Host a Table. It also offers the table that this window hosted last, if any."""
        identity = self.tokens.identity_for(OWN, self._services.settings.name)
        can_return = identity and identity.table and not self._navigator.others_are_playing
        back = partial(self._go_to, None, None) if can_return else None
        self._services.open(NewTableDialog(self._services, partial(self._go_to, None), True, back))

    def offer_joining(self) -> None:
        recent, address = self.tokens.now.recent, self._abilities.address
        self._services.open(JoinDialog(self._services, recent, self.join, address))

    def join(self, link: Link, ask_name: bool = False) -> None:
        """Join a link's table. If the link has no code, offer a new table on its server."""
        if self._abilities.hand_over(str(link)):
            return
        if link.code:
            self._go_to(link, JoinTable(link.code), ask_name)
        else:
            self._services.open(NewTableDialog(self._services, partial(self._go_to, link), False))

    def come_back(self) -> None:
        """Return from the title to the shared table at which the program was last stopped.

        Nothing is shown unless that table still answers.
        """
        name, earliest = self._services.settings.name, time.time() - TABLE_LIFETIME
        stored = self.tokens.now.passes
        last = self.tokens.identity_for(stored[0].server, name) if stored else None
        seated = last and last.table and last.server != OWN and last.seen > earliest
        if last and seated and self.tokens.claim():  # or it would take another window's seat
            self._attempts.append(self._return_to(last))

    def _go_to(self, link: Link | None, request: SeatRequest, ask_name: bool = False) -> None:
        """Connect, after asking for a nickname if need be. No link means our own server."""
        services, navigator = self._services, self._navigator
        identity = self.tokens.identity_for(link.server if link else OWN, services.settings.name)
        seated = identity and identity.table and request in (None, JoinTable(identity.table))

        def go() -> None:
            if navigator.others_are_playing:
                navigator.show_title()
            key = "together.connecting" if link else "together.starting"
            waiting = WaitingDialog(services.words, key)
            services.open(waiting)
            self._attempts.append(self._connect(link, request, waiting))

        ask = partial(navigator.ask_then, go, Layer.PLACE, "button.leave")
        if not seated and (ask_name or not services.settings.name):
            self._ask_name("nickname.at_table", ask)
        else:
            ask()

    def _ask_name(self, prompt: str, then: Callable[[], None]) -> None:
        services = self._services
        services.open(NicknameDialog(services, then, prompt, suggested_name(services.words)))

    def _connect(
        self, link: Link | None, request: SeatRequest, waiting: WaitingDialog
    ) -> Iterator[None]:
        services, server = self._services, link.server if link else OWN
        why = None if link else (yield from self._start_server())
        while not waiting.closed and any(s.identity.server == server for s in self._sessions):
            yield  # an earlier session with the same token is still leaving
        session = None
        if not (why or waiting.closed):
            name = services.settings.name
            session = self._dial(
                self.tokens.identity_for(server, name) or Identity(server, name or "")
            )
            why = yield from _until(lambda: waiting.closed, self._take_seat(session, request))
        cancelled = waiting.closed
        waiting.close()
        if session and not (why or cancelled):
            self._show_table(session, open_lobby=isinstance(request, CreateTable))
            return
        if session:
            session.connection.close()
        if why in ("name", "name_taken"):
            self._ask_name(f"nickname.{why}_again", partial(self._go_to, link, request))
        elif why:
            version = session.connection.server_version if session else None
            services.sound("beep")
            services.alert(failure_message(services.words, why, version))

    def _start_server(self) -> Attempt:
        from remake.app.together.hosting import Hosting  # a page cannot start a process

        self.hosting = self.hosting or Hosting(self._services.data_folder)
        return (yield from self.hosting.start(*self._abilities.listen_at))

    def _dial(self, identity: Identity) -> ServerSession:
        hosting = self.hosting if identity.server == OWN else None
        link = hosting.own_link if hosting else Link(identity.server)
        dial = partial(self._abilities.dial, link.socket_url)
        session = ServerSession(self._services, self.tokens, identity, dial)
        self._sessions.append(session)
        return session

    def _take_seat(self, session: ServerSession, request: SeatRequest) -> Attempt:
        if why := (yield from session.wait_for_welcome()):
            return why
        table, settings = session.connection.table, self._services.settings
        if request is None or (table and request == JoinTable(table)):
            return None if table else "closed"
        name = settings.name or session.identity.name
        return (yield from session.sit(replace(request, name=name, portrait=settings.portrait)))

    def _return_to(self, identity: Identity) -> Iterator[None]:
        def moved_on() -> bool:
            return not self._navigator.at_title or self._services.desktop.dialog is not None

        session = self._dial(identity)
        why = yield from _until(moved_on, self._take_seat(session, None))
        if why or moved_on():
            session.connection.close()
        else:
            self._show_table(session, open_lobby=False)

    def _show_table(self, session: ServerSession, open_lobby: bool) -> None:
        server, code, view = (
            session.identity.server,
            session.connection.table,
            session.connection.view,
        )
        assert view
        name = str(view.__struct_config__.tag)  # the `game` key of the view's JSON
        hosting = self.hosting if server == OWN else None
        links = hosting.links(code) if hosting else [Link(server, code)]
        game = self._launchers[name].shared_game(
            SharedSeat(session, links, hosting, self._abilities)
        )
        if not hosting:
            self.tokens.note_visit(RecentTable(str(links[0]), name))
        self.tokens.claim()
        self._navigator.play(game)
        if open_lobby:
            game.open_lobby()


def _until(cancelled: Callable[[], bool], attempt: Attempt) -> Attempt:
    """Run an attempt until it ends or is cancelled. Being cancelled is not a failure."""
    while not cancelled():
        try:
            next(attempt)
        except StopIteration as end:
            return str(end.value) if end.value else None
        yield
    return None
