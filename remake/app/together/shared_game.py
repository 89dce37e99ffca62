"""`SharedGame` is the part of playing at a shared table that is the same in both games."""

import math
from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from remake.app.abilities import Abilities
from remake.app.live_game import Layer, LiveGame, MenuItems
from remake.app.navigator import Navigator
from remake.app.together.server_session import ServerSession
from remake.events import Message
from remake.net.client import Request
from remake.net.links import Link
from remake.net.protocol import RefusedAnswer
from remake.referee.messages import PHRASES, Introduce, Lock, Said, Say
from remake.scenes.ayafuda.scene import MatchScene
from remake.scenes.together.lobby import Lobby
from remake.scenes.together.notices import HostQuit, ask_other_name, failure_message
from remake.toolbox.menus import Item, Menu

if TYPE_CHECKING:  # a browser cannot host, and downloads Erzhang only when it is played
    from remake.app.together.hosting import Hosting
    from remake.scenes.erzhang.scene import RoomScene

INTRODUCE_AGAIN = 2  # seconds until a new nickname that the server could not store is sent again


class TableConnection(NamedTuple):
    """Holds the connection and the table's links, once a server has given the person a seat."""

    session: ServerSession
    links: Sequence[Link]  # the table's links for guests, the most useful first
    hosting: "Hosting | None"  # if the table is on this window's own server
    abilities: Abilities


class SharedGame(LiveGame):
    layer = Layer.PLACE
    scene: "MatchScene | RoomScene"

    def __init__(
        self, navigator: Navigator, table: TableConnection, scene: "MatchScene | RoomScene"
    ) -> None:
        super().__init__(scene)
        self.navigator, self.services = navigator, navigator.services
        self.session, self.links, self._hosting, self._abilities = table
        connection = self.session.connection
        assert connection.view and connection.table
        self.view, self.code = connection.view, connection.table
        leave = navigator.ask_to_leave
        self.lobby = Lobby(
            self.services, lambda: self.view, self.links, self.send, leave, self._hosting
        )
        self._unanswered: list[Request] = []
        self._introduction: Introduce | None = None  # the last that was sent
        self._introduce_again_at = math.inf
        self._reported: Message | None = None  # the last introduction whose failure was reported
        self._host_quit: HostQuit | None = None

    @property
    def on_screen(self) -> bool:
        return self.navigator.current is self

    def send(self, command: Message) -> None:
        """Send a command from the lobby or the menu. If it is refused, an alert says why."""
        if all(request.command != command for request in self._unanswered):  # as on a double click
            self._unanswered.append(self.session.connection.send(command))

    def hear(self, said: Said) -> None:
        """Show a player's chat phrase in the lobby, if the lobby is open or the match is over."""
        if self.lobby in self.services.desktop.windows or self.view.phase == "ended":
            self.lobby.hear(said)

    def open_lobby(self) -> None:
        self.services.open(self.lobby)

    def menu_items(self) -> MenuItems:
        words, view = self.services.words, self.view
        help = words.balloon("phrase")
        phrases = [
            Item(words(f"phrase.{each}"), partial(self.send, Say(each)), help=help)
            for each in PHRASES
        ]
        lobby = Item(words("menu.lobby"), self.open_lobby, "y")
        lock = Item(words("lobby.lock"), partial(self.send, Lock(not view.locked)))
        lock = lock._replace(checked=view.locked, enabled=view.is_host)
        together = Menu(words("menu.together"), [lobby, lock, None, *phrases])
        leave = Item(words("menu.leave_table"), self.navigator.ask_to_leave, "l")
        return MenuItems(self.scene.game_items(), [*self.scene.own_menus(), together], leave)

    def show(self) -> None:
        self._abilities.show_link(str(self.links[0]))

    def tick(self) -> None:
        self._report_refusals()
        self._follow_view()
        self._show_connection()
        self._introduce_person()
        connection = self.session.connection
        if self._hosting and not self._hosting.is_running:
            connection.close()  # before the game is closed, so that the seat is kept
            self._end("server_stopped")
        elif connection.why or not connection.table:
            self._end(connection.why or connection.left or "closed")

    def close(self) -> None:
        self.session.leave()
        self._abilities.show_link(None)

    def _report_refusals(self) -> None:
        for request in self._unanswered:
            if request.why and isinstance(request.command, Introduce):
                self._on_introduction_refused(request, request.command, request.why)
            elif request.why:
                self.services.alert(failure_message(self.services.words, request.why))
        self._unanswered = [request for request in self._unanswered if not request.done]

    def _on_introduction_refused(self, request: Request, sent: Introduce, why: str) -> None:
        if why in ("name", "name_taken") and isinstance(request.answer, RefusedAnswer):
            ask_other_name(self.services, why, request.answer, self._introduce_again)
        elif why in ("disk_full", "failed"):
            self._introduce_again_at = self.session.connection.clock() + INTRODUCE_AGAIN
            people = (*self.view.players, *self.view.watchers)
            shown = next(each for each in people if each.player == self.view.own_number)
            differs = sent.name != shown.name or sent.portrait not in (None, shown.portrait)
            if differs and sent != self._reported:
                self._reported = sent
                self.services.notify("together.not_renamed")

    def _introduce_person(self) -> None:
        """Tell the table the person's nickname and portrait, whenever they have changed."""
        if self.session.connection.clock() >= self._introduce_again_at:
            self._introduce_again()
        introduction = Introduce(self.session.identity.name, self.services.settings.portrait)
        if introduction != self._introduction:
            self._introduction = introduction
            self.send(introduction)

    def _introduce_again(self) -> None:
        self._introduction, self._introduce_again_at = None, math.inf

    def _show_connection(self) -> None:
        """Say so while the connection is lost, and explain once if the host has quit."""
        services, connection = self.services, self.session.connection
        quit = connection.server_stopped and not self._hosting
        key = "together.host_quit" if quit else "together.reconnecting"
        notice = services.words(key) if quit or connection.state == "reconnecting" else ""
        self.scene.notice = self.lobby.notice = notice
        if quit and not self._host_quit:
            self._host_quit = HostQuit(services.words, self.navigator.show_title)
            services.open(self._host_quit)
        elif self._host_quit and not quit:
            self._host_quit.close()
            self._host_quit = None

    def _follow_view(self) -> None:
        services, before = self.services, self.view
        view = self.view = self.session.connection.view or before
        if view.phase != before.phase and before.phase in ("gathering", "ended"):
            self.lobby.close()
        if view.phase == "gathering":
            if self.on_screen and self.lobby not in services.desktop.windows:
                self.open_lobby()
            if before.phase == "gathering" and len(view.players) > len(before.players):
                services.sound("turn")

    def _end(self, why: str) -> None:
        self.navigator.show_title()
        self.services.sound("beep")
        self.services.alert(failure_message(self.services.words, why))
