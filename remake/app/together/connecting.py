"""The ways to a shared table: hosting one, joining one, and coming back to one."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec.structs import replace

from remake.app.navigator import Navigator
from remake.app.together.server_session import Errand, ServerSession
from remake.app.together.shared_game import SharedGame
from remake.net.links import Link
from remake.net.messages import CreateTable, JoinTable
from remake.scenes.dialogs.nickname import NicknameDialog
from remake.scenes.title import TitleDesk
from remake.scenes.together.join_dialog import JoinDialog
from remake.scenes.together.new_table import NewTable
from remake.scenes.together.waiting import Waiting
from remake.scenes.together.wording import failure, suggested_name
from remake.storage import read_record
from remake.storage.server_tokens import Identity, RecentTable, ServerTokens
from remake.toolbox.windows import Alert

if TYPE_CHECKING:
    from remake.app.together.hosting import Hosting

OWN = "own"  # a pass's server, for the one that this window starts
TABLES_LAST = 24 * 3600  # seconds, with nobody connected

Wish = JoinTable | CreateTable | None  # with none, the table at which the person still sits


class Together:
    def __init__(self, app: Navigator, passes: ServerTokens) -> None:
        self.passes = passes
        self.hosting: Hosting | None = None
        self._app, self._services = app, app.services
        self._guests: list[ServerSession] = []  # arriving, seated or taking their leave
        self._errands: list[Iterator[None]] = []

    @property
    def is_hosting(self) -> bool:
        return bool(self.hosting and self.hosting.server.state == "running")

    def tick(self) -> None:
        for guest in self._guests:
            guest.tick()
        self._guests = [guest for guest in self._guests if not guest.gone]
        for errand in self._errands[:]:
            if next(errand, self) is self:
                self._errands.remove(errand)
        if visit := self._app.visit:
            visit.tick()
            stopped = visit.guest.held.server == OWN and not self.is_hosting
            if why := "server_stopped" if stopped else visit.over:
                if stopped:
                    visit.guest.connection.close()  # the seat is kept
                self._app.show_title()
                self._say_why(why)

    def close(self) -> None:
        for guest in self._guests:
            guest.connection.close()
        if self.hosting:
            self.hosting.stop()
        self.passes.close()

    # From the menus and the command line.

    def offer_hosting(self) -> None:
        held = None if self._app.visit else self.passes.pass_for(OWN, self._services.settings.name)
        back = partial(self._set_out, None, None) if held and held.table else None
        self._services.open(NewTable(self._services, partial(self._set_out, None), True, back))

    def offer_joining(self) -> None:
        recent, address = self.passes.now.recent, self._app.abilities.address
        self._services.open(JoinDialog(self._services, recent, self.join, address))

    def join(self, link: Link, ask_name: bool = False) -> None:
        """A link with no code is for a new table on that server."""
        if self._app.abilities.hand_over(str(link)):
            return
        if link.code:
            self._set_out(link, JoinTable(link.code), ask_name)
        else:
            self._services.open(NewTable(self._services, partial(self._set_out, link), False))

    def ask_quit(self) -> None:
        if self.is_hosting and self._app.ticks_to_live is None and not self._is_told():
            choices = ("button.cancel", None), ("button.quit", self._app.quit)
            self._services.alert(self._services.words("together.table_stops"), *choices)
        else:
            self._app.quit()

    def _is_told(self) -> bool:
        dialog, told = self._app.desktop.dialog, self._services.words("together.table_stops")
        return isinstance(dialog, Alert) and dialog.text == told

    def come_back(self) -> None:
        """From the title, and without a word, if the program was stopped at a shared table."""
        name, lately = self._services.settings.name, time.time() - TABLES_LAST
        for latest in self.passes.now.passes[:1]:
            held = self.passes.pass_for(latest.server, name)
            waits = held and held.table and held.server != OWN and held.seen > lately
            if held and waits and self.passes.claim():  # or it would take another window's seat
                self._errands.append(self._coming_back(held))

    # On the way.

    def _set_out(self, link: Link | None, wish: Wish, ask_name: bool = False) -> None:
        """With no link, to the window's own server."""
        services, server = self._services, link.server if link else OWN
        held = self.passes.pass_for(server, services.settings.name)
        seated = held and held.table and (wish is None or wish == JoinTable(held.table))

        def go() -> None:
            if self._app.visit:
                self._app.show_title()
            waiting = Waiting(
                services.words, "together.connecting" if link else "together.starting"
            )
            services.open(waiting)
            self._errands.append(self._arriving(link, wish, waiting))

        def ask() -> None:
            self._app.asking(go, "button.leave", match_waits=True)

        if not seated and (ask_name or not services.settings.name):
            self._ask_name("nickname.at_table", ask)
        else:
            ask()

    def _ask_name(self, prompt: str, then: Callable[[], None]) -> None:
        services = self._services
        services.open(NicknameDialog(services, then, prompt, suggested_name(services.words)))

    def _arriving(self, link: Link | None, wish: Wish, waiting: Waiting) -> Iterator[None]:
        why, server = None, link.server if link else OWN
        if not link:
            why = yield from self._start_server()
        while any(each.held.server == server for each in self._guests) and not waiting.closed:
            yield  # the same token is still taking its leave
        guest = None
        if not (why or waiting.closed):
            name = self._services.settings.name
            held = self.passes.pass_for(server, name) or Identity(server, name or "")
            guest = self._dial(held)
            why = yield from _until(lambda: waiting.closed, self._asking_for(guest, wish))
        cancelled = waiting.closed
        waiting.close()
        if guest and not (why or cancelled):
            self._sit_down(guest, greet_with_lobby=isinstance(wish, CreateTable))
            return
        if guest:
            guest.connection.close()
        if why in ("name", "name_taken"):
            self._ask_name(f"nickname.{why}_again", partial(self._set_out, link, wish))
        elif why:
            self._say_why(why, guest.connection.server_version if guest else None)

    def _start_server(self) -> Errand:
        from remake.app.together.hosting import Hosting  # a page cannot have it

        self.hosting = self.hosting or Hosting(self._services.data_folder)
        return (yield from self.hosting.start(*self._app.abilities.listen_at))

    def _dial(self, held: Identity) -> ServerSession:
        link = self.hosting.own_link if self.hosting and held.server == OWN else Link(held.server)
        dial = partial(self._app.abilities.dial, link.socket_url)
        self._guests.append(ServerSession(self._services, self.passes, held, dial))
        return self._guests[-1]

    def _asking_for(self, guest: ServerSession, wish: Wish) -> Errand:
        if why := (yield from guest.greet()):
            return why
        table, settings = guest.connection.table, self._services.settings
        if wish is None or (table and wish == JoinTable(table)):
            return None if table else "closed"
        name = settings.name or guest.held.name
        return (yield from guest.sit(replace(wish, name=name, portrait=settings.portrait)))

    def _coming_back(self, held: Identity) -> Iterator[None]:
        app, guest = self._app, self._dial(held)

        def moved_on() -> bool:
            return not isinstance(app.scene, TitleDesk) or app.desktop.dialog is not None

        why = yield from _until(moved_on, self._asking_for(guest, None))
        if why or moved_on():
            guest.connection.close()
        else:
            self._sit_down(guest, greet_with_lobby=False)

    def _sit_down(self, guest: ServerSession, greet_with_lobby: bool) -> None:
        app, code = self._app, guest.connection.table
        own = self.hosting if guest.held.server == OWN else None
        links = own.links(code) if own else [Link(guest.held.server, code)]
        visit = SharedGame(self._services, guest, links, app.ask_leave, self._review, own)
        if not own:
            self.passes.note_visit(RecentTable(str(links[0]), visit.game))
        self.passes.claim()
        app.sit_with(visit)
        if greet_with_lobby:
            visit.open_lobby()

    def _review(self, path: Path) -> None:
        with self._app.alerting():
            record = read_record(path)
            self._app.review(record, record.you)

    def _say_why(self, why: str, version: str | None = None) -> None:
        self._services.sound("beep")
        self._services.alert(failure(self._services.words, why, version))


def _until(stop: Callable[[], bool], errand: Errand) -> Errand:
    while not stop():
        try:
            next(errand)
        except StopIteration as end:
            return str(end.value) if end.value else None
        yield
    return None
