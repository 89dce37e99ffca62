"""`Together` gets the person to a shared table: by hosting it, joining it or returning to it."""

import time
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import TYPE_CHECKING

from remake.app.abilities import Abilities
from remake.app.launcher import Launcher
from remake.app.live_game import Layer
from remake.app.navigator import Navigator
from remake.app.together.server_session import OWN, Attempt, ServerSession
from remake.app.together.shared_game import SharedGame, TableConnection
from remake.net.links import Link
from remake.net.protocol import CreateTable, JoinTable
from remake.scenes.together.join_dialog import JoinDialog
from remake.scenes.together.new_table import NewTableDialog
from remake.scenes.together.notices import (
    WaitingDialog,
    ask_first_name,
    ask_other_name,
    failure_message,
)
from remake.storage.server_tokens import RecentTable, ServerTokens

if TYPE_CHECKING:
    from remake.app.together.hosting import Hosting

TABLE_LIFETIME = 24 * 3600  # seconds for which a server keeps a table that nobody is connected to

SeatRequest = JoinTable | CreateTable | None  # None asks for the person's existing seat


class Together:
    def __init__(
        self, navigator: Navigator, abilities: Abilities, launchers: Mapping[str, Launcher]
    ) -> None:
        services = self._services = navigator.services
        flag = services.settings.name if "name" in services.preferences.flags else None
        self.tokens = ServerTokens(services.data_folder, services.report_save_failure, flag)
        self.hosting: Hosting | None = None
        self._navigator, self._abilities, self._launchers = navigator, abilities, launchers
        self._sessions: list[ServerSession] = []  # connecting, seated or leaving
        self._attempts: list[Iterator[None]] = []  # connection attempts, stepped once a tick
        self._news: list[Callable[[], None]] = []  # alerts, held back while the scene may change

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
        if self.hosting:
            self.hosting.tick()
        if not self._attempts:
            self._show_news()

    def check_lines(self) -> None:
        """Find out soon whether the connections still work, as after the device has slept."""
        for session in self._sessions:
            session.connection.check_line()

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

    def show_link(self) -> None:
        """Put the present table's link in the address bar, in place of any code typed there."""
        game = self._navigator.find(SharedGame)
        self._abilities.show_link(str(game.links[0]) if game else None)

    def join(self, link: Link, ask_name: bool = False) -> None:
        """Join a link's table. If the link has no code, offer a new table on its server."""
        if self._abilities.hand_over(str(link)):
            return
        if self._navigator.others_are_playing:
            self.show_link()
            ask_name = False  # they have one at the present table
        if link.code:
            self._go_to(link, JoinTable(link.code), ask_name)
        else:
            self._services.open(NewTableDialog(self._services, partial(self._go_to, link), False))

    def come_back(self) -> None:
        """Return from the title to the shared table at which the program was last stopped.

        Nothing is shown unless that table still answers.
        """
        name, earliest = self._services.settings.name, time.time() - TABLE_LIFETIME
        latest = max(self.tokens.now.passes, key=lambda each: each.seen, default=None)
        server = (latest.reached_at or latest.server) if latest else OWN
        last = self.tokens.identity_for(server, name)
        seated = last and last.table and server != OWN and last.seen > earliest
        if seated and self.tokens.claim():  # else another window is using the seat
            self._attempts.append(self._return_to(server))

    def _tell(self, key: str, **values: object) -> None:
        self._news.append(partial(self._services.tell, key, **values))

    def _show_news(self) -> None:
        services = self._services
        while self._news:
            self._news.pop()()
        if damaged := self.tokens.take_damage():
            key = "restored" if self.tokens.now.passes else "lost"
            services.notify(f"tokens_damaged.{key}", name=damaged.name)

    def _go_to(self, link: Link | None, request: SeatRequest, ask_name: bool = False) -> None:
        """Connect to `link`, or to our own server if it is None. Ask for a nickname if needed."""
        services, navigator = self._services, self._navigator
        server = link.server if link else OWN
        identity = self.tokens.identity_for(server, services.settings.name)
        seated = identity and identity.table and request in (None, JoinTable(identity.table))

        def go() -> None:
            key = "together.connecting" if link else "together.starting"
            waiting = WaitingDialog(services.words, key)
            services.open(waiting)
            self._attempts.append(self._connect(link, request, waiting))

        confirm = partial(navigator.ask_then, go, Layer.PLACE, "button.leave")
        # A code may be wrong, so then the question about leaving waits until it has been checked.
        start = go if isinstance(request, JoinTable) else confirm
        if not seated and (ask_name or not services.settings.name):
            ask_first_name(services, start)
        else:
            start()

    def _connect(
        self, link: Link | None, request: SeatRequest, waiting: WaitingDialog
    ) -> Iterator[None]:
        """Connect, take a seat and show its table. On failure, stay at the current table."""
        server = link.server if link else OWN
        session, earlier = None, self._session_at(server)
        why = None if link else (yield from self._start_server())
        while not (why or waiting.closed):
            if earlier:
                giving_way = self._give_way(earlier, server, request, waiting)
                why = yield from _until(lambda: waiting.closed, giving_way)
                if why or waiting.closed or not earlier.closed:
                    break
            session = self._dial(server)
            why = yield from _until(
                lambda: waiting.closed, self._take_seat(session, request, waiting)
            )
            if why != "in_use":
                break
            # This is another address of a server to which we are connected already.
            earlier = self._session_with(session.connection.token)
            why = session = None
        cancelled = waiting.closed
        waiting.close()
        if session and not (why or cancelled):
            self._show_table(session, open_lobby=isinstance(request, CreateTable))
            return
        asked = session or earlier
        if asked and why in ("name", "name_taken"):
            yield from self._ask_other_name(asked, why, partial(self._go_to, link, request))
        elif why:
            self._report_failure(why, session)
        if session:
            session.finish()

    def _ask_other_name(
        self, session: ServerSession, why: str, try_again: Callable[[], None]
    ) -> Iterator[None]:
        """Ask for another nickname. Stop asking if the host recognises the person meanwhile."""
        dialog = ask_other_name(self._services, why, session.refusal, try_again)
        was_known = session.known_again
        while dialog in self._services.desktop.windows:
            if session.known_again != was_known:
                dialog.close()
                try_again()
                return
            yield

    def _report_failure(self, why: str, session: ServerSession | None) -> None:
        if why == "no_table":
            self.show_link()
        version = session.connection.server_version if session else None
        cause = self.hosting.server.cause if self.hosting else ""
        self._services.sound("beep")
        self._services.alert(failure_message(self._services.words, why, version, cause))

    def _agree_to_leave(self, waiting: WaitingDialog) -> Iterator[None]:
        """Ask whether to leave the present game, if needed. If not, close `waiting` to cancel."""
        answers: list[bool] = []
        self._navigator.ask_then(lambda: answers.append(True), Layer.PLACE, "button.leave")
        while not (answers or self._services.desktop.dialog in (waiting, None)):
            yield
        if not answers:
            waiting.close()
            yield  # the attempt is never stepped again

    def _give_way(
        self, earlier: ServerSession, server: str, request: SeatRequest, waiting: WaitingDialog
    ) -> Attempt:
        """Leave the present table for another on the same server, once a seat there is certain.

        If the person asks for the table where they already sit, show that table instead.
        """
        game = self._navigator.find(SharedGame)
        if game and game.session is earlier:
            lost = earlier.connection.state != "connected"
            moved = lost and earlier.server != server  # the server now has this address
            if request is None or request == JoinTable(game.code):
                if not moved:
                    self._navigator.play(game)
                    return None
            else:
                if lost and not moved:
                    return "nobody_there"
                if not lost and (why := (yield from earlier.try_seat(request))):
                    return why
                if isinstance(request, JoinTable):
                    yield from self._agree_to_leave(waiting)
            if moved:
                earlier.connection.close()  # before the game is closed, so that the seat is kept
            self._navigator.show_title()
            self._services.open(waiting)
        yield from earlier.make_way()
        return None

    def _session_at(self, server: str) -> ServerSession | None:
        return next((each for each in self._sessions if each.server == server), None)

    def _session_with(self, token: str | None) -> ServerSession | None:
        live = (each for each in self._sessions if not each.closed)
        return next((each for each in live if each.identity.token == token), None)

    def _start_server(self) -> Attempt:
        from remake.app.together.hosting import Hosting  # not available in a browser

        self.hosting = self.hosting or Hosting(self._services)
        return (yield from self.hosting.start(*self._abilities.listen_at))

    def _dial(self, server: str) -> ServerSession:
        hosting = self.hosting if server == OWN else None
        link = hosting.own_link if hosting else Link(server)
        session = ServerSession(
            self._services,
            self.tokens,
            server,
            partial(self._abilities.dial, link.socket_url),
            in_use=lambda token: self._session_with(token) is not None,
            tell=self._tell,
        )
        self._sessions.append(session)
        return session

    def _take_seat(
        self, session: ServerSession, request: SeatRequest, waiting: WaitingDialog | None = None
    ) -> Attempt:
        if why := (yield from session.wait_for_welcome()):
            return why
        table = session.connection.table
        seated = table and request == JoinTable(table)
        if waiting and isinstance(request, JoinTable) and self._navigator.leaving_cost(Layer.PLACE):
            if not seated and (why := (yield from session.try_seat(request))):
                return why
            yield from self._agree_to_leave(waiting)
        if request and not seated:
            return (yield from session.sit(request))
        return None if session.connection.view else "closed"

    def _return_to(self, server: str) -> Iterator[None]:
        def moved_on() -> bool:
            return not self._navigator.at_title or self._services.desktop.dialog is not None

        session = self._dial(server)
        why = yield from _until(moved_on, self._take_seat(session, None))
        if why or moved_on():
            session.finish()
        else:
            self._show_table(session, open_lobby=False)

    def _show_table(self, session: ServerSession, open_lobby: bool) -> None:
        server, code, view = session.server, session.connection.table, session.connection.view
        assert view
        name = str(view.__struct_config__.tag)  # the `game` key of the view's JSON
        hosting = self.hosting if server == OWN else None
        links = hosting.links(code) if hosting else [Link(server, code)]
        game = self._launchers[name].shared_game(
            TableConnection(session, links, hosting, self._abilities)
        )
        if not hosting:
            self.tokens.note_visit(RecentTable(str(links[0]), name))
        self.tokens.claim()
        self._navigator.play(game)
        if open_lobby:
            game.open_lobby()


def _until(cancelled: Callable[[], bool], attempt: Attempt) -> Attempt:
    """Step `attempt` until it ends, and return why it failed. Return None if `cancelled()`."""
    while not cancelled():
        try:
            next(attempt)
        except StopIteration as end:
            return str(end.value) if end.value else None
        yield
    return None
