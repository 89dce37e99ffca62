"""The person at a shared table: its scene, its lobby and its menu."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from remake.app.together.server_session import ServerSession
from remake.net.client import Request
from remake.net.links import Link
from remake.net.remote_seat import RemoteSeat
from remake.referee.ayafuda.view import MatchView
from remake.referee.messages import PHRASES, Lock, Message, Say
from remake.scenes.ayafuda.table import MatchTable
from remake.scenes.erzhang.table import RoomTable
from remake.scenes.services import Services
from remake.scenes.together.lobby import BrowserOffer, Lobby
from remake.scenes.together.wording import failure
from remake.toolbox.menus import Item, Menu


class SharedGame:
    def __init__(
        self,
        services: Services,
        guest: ServerSession,
        links: Sequence[Link],
        leave: Callable[[], None],
        review: Callable[[Path], None],
        browser: BrowserOffer | None = None,
    ) -> None:
        """`links` are those that others can use. `leave` is what the lobby's button does."""
        connection = guest.connection
        assert connection.view and connection.table
        self.guest, self.links = guest, links
        self.view, self.code = connection.view, connection.table
        self.lobby = Lobby(services, lambda: self.view, links, self.send, leave, browser)
        self.scene: MatchTable | RoomTable
        if isinstance(self.view, MatchView):
            self.scene = MatchTable(services, RemoteSeat(connection), self._again, self._review)
        else:
            self.scene = RoomTable(services, RemoteSeat(connection))
        self._services, self._review_record = services, review
        self._asked: list[Request] = []
        self._review_wanted = False

    @property
    def game(self) -> str:
        return "ayafuda" if isinstance(self.view, MatchView) else "erzhang"

    @property
    def over(self) -> str | None:
        """Why the person sits here no longer."""
        connection = self.guest.connection
        return connection.why or (None if connection.table else connection.left or "closed")

    @property
    def warnings(self) -> list[str]:
        """What leaving would mean, as keys in the strings."""
        view = self.view
        if not isinstance(view, MatchView):
            return [
                "leave.table",
                "leave.stakes_stand",
                *["leave.bank"] * (view.banker == view.you),
            ]
        playing = view.phase in ("playing", "scored") and view.you is not None
        return ["leave.table", "leave.seat"] * playing

    def send(self, command: Message) -> None:
        self._asked.append(self.guest.connection.send(command))

    def tick(self) -> None:
        services, connection, before = self._services, self.guest.connection, self.view
        view = self.view = connection.view or before
        shown, lost = services.desktop.backdrop is self.scene, connection.state == "reconnecting"
        self.scene.notice = self.lobby.notice = services.words("together.reconnecting") * lost
        for request in self._asked:
            if request.why:
                services.alert(failure(services.words, request.why))
        self._asked = [request for request in self._asked if not request.done]
        if view.phase != before.phase:
            self._begin_phase(before.phase)
        if shown and view.phase == "gathering" and self.lobby not in services.desktop.windows:
            self.open_lobby()
        if view.phase == before.phase == "gathering" and len(view.players) > len(before.players):
            services.sound("turn")
        if not shown:
            self._keep_up(view is not before and self._own_turn(view) > self._own_turn(before))
        if self._review_wanted and not self.guest.fetching:
            self._review_wanted = False
            if path := self.guest.records.get(self.code):
                self._review_record(path)
            else:
                services.notify("together.no_record")

    def _begin_phase(self, before: str) -> None:
        if before in ("gathering", "ended"):
            self.lobby.close()
        # A drop may have hidden the end of a match, so its record is asked for at either edge.
        if "ended" in (before, self.view.phase):
            self.guest.fetch_record(self.code)

    @staticmethod
    def _own_turn(view: object) -> bool:
        return isinstance(view, MatchView) and bool(view.offers)

    def _keep_up(self, called: bool) -> None:
        """Behind a replay. A match catches up at a leap, but a room's news never ends."""
        sounds = self._services.sounds
        if isinstance(self.scene, RoomTable):
            heard = len(sounds)
            self.scene.tick()
            del sounds[heard:]
        if called:
            self._services.sound("turn")

    def open_lobby(self) -> None:
        self._services.open(self.lobby)

    def _again(self) -> None:
        if self.view.host != self.view.you:
            self.send(Say("again"))
        self.open_lobby()

    def _review(self) -> None:
        self.guest.fetch_record(self.code)
        self._review_wanted = True

    def menu(self) -> Menu:
        words, view = self._services.words, self.view
        help = words.balloon("phrase")
        phrases = (
            Item(words(f"phrase.{each}"), partial(self.send, Say(each)), help=help)
            for each in PHRASES
        )
        lock = Item(words("lobby.lock"), partial(self.send, Lock(not view.locked)))
        return Menu(
            words("menu.together"),
            [
                Item(words("menu.lobby"), self.open_lobby, "y"),
                lock._replace(checked=view.locked, enabled=view.host == view.you),
                None,
                *phrases,
            ],
        )
