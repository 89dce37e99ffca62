"""Runs Ayafuda at a table on a server, and adds the rematch, the review and the turn chime."""

from collections.abc import Callable
from functools import partial

from remake.app.live_game import LeavingCost
from remake.app.navigator import Navigator
from remake.app.together.shared_game import SharedGame, TableConnection
from remake.net.remote_seat import RemoteSeat
from remake.referee.ayafuda.view import MatchView
from remake.referee.messages import Say
from remake.scenes.ayafuda.scene import MatchScene
from remake.scenes.together.notices import MatchBegan
from remake.storage import Record, read_record


class RemoteMatch(SharedGame):
    name = "ayafuda"
    scene: MatchScene
    view: MatchView

    def __init__(
        self, navigator: Navigator, table: TableConnection, review: Callable[[Record, int], None]
    ) -> None:
        remote: RemoteSeat[MatchView] = RemoteSeat(table.session.connection, self.hear)
        again = "button.again", self._ask_for_rematch
        super().__init__(
            navigator, table, MatchScene(navigator.services, remote, self._ask_for_review, again)
        )
        self._review, self._review_wanted = review, False
        self.scene.controls.remember_sorting(self.code)

    def leaving_cost(self) -> LeavingCost | None:
        playing = self.view.phase in ("playing", "scored") and self.view.you is not None
        return LeavingCost("leave.table", ["leave.seat"]) if playing else None

    def tick(self) -> None:
        before = self.view
        super().tick()
        view, services = self.view, self.services
        # Updates are batched, so a quick rematch may hide the phase "ended".
        began = view.round < before.round or before.round == 0 < view.round
        if began or (view.phase == "ended" and before.phase != "ended"):
            self.session.catch_up()
        if began and not self.on_screen:
            services.open(MatchBegan(services.words, partial(self.navigator.play, self)))
        if (began or (view.offers and not before.offers)) and not self.on_screen:
            services.sound("turn")
        if self._review_wanted and not self.session.fetching:
            self._review_wanted = False
            self._open_review()

    def _ask_for_rematch(self) -> None:
        if not self.view.is_host:
            self.send(Say("again"))
        self.open_lobby()

    def _ask_for_review(self) -> None:
        self.session.fetch_record(self.code)
        self._review_wanted = True

    def _open_review(self) -> None:
        if path := self.session.records.get(self.code):
            with self.navigator.reporting_errors():
                record = read_record(path)
                self._review(record, record.you)
        else:
            self.services.notify("together.no_record")
