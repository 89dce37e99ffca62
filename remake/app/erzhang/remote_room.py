"""Runs Erzhang at a table on a server, and adds the warning and summary shown on leaving."""

from collections.abc import Callable

from remake.app.live_game import LeavingCost
from remake.app.navigator import Navigator
from remake.app.together.shared_game import SharedGame, TableConnection
from remake.net.remote_seat import RemoteSeat
from remake.referee.erzhang.view import RoomView
from remake.scenes.erzhang.scene import RoomScene
from remake.scenes.erzhang.visit_summary import VisitSummary
from remake.toolbox.windows import Dialog


class RemoteRoom(SharedGame):
    name = "erzhang"
    scene: RoomScene
    view: RoomView

    def __init__(self, navigator: Navigator, table: TableConnection) -> None:
        scene = RoomScene(navigator.services, RemoteSeat(table.session.connection, self.hear))
        super().__init__(navigator, table, scene)
        self._known_again = self.session.known_again
        if scene.summary.at_stake:
            self.session.await_result(None)
        if self.session.returned_to == self.code:  # the last run may have ended without fetching it
            self.session.fetch_record(self.code)

    def leaving_cost(self) -> LeavingCost:
        consequences = ["leave.stakes_stand"]
        if self.view.banker == self.view.you:
            consequences.append("leave.bank")
        return LeavingCost("leave.table", consequences)

    def summary(self, then: Callable[[], object] | None = None) -> Dialog | None:
        self.session.fetch_record(self.code)  # on Quit, it arrives while the summary is shown
        summary = self.scene.summary
        if summary.at_stake and summary.you:
            self.session.await_result(summary.you.coins)
        return summary.dialog(self.services.words, then)

    def tick(self) -> None:
        super().tick()
        # When the host recognises the person, their old coins must not count as winnings.
        if self._known_again != self.session.known_again:
            self._known_again, self.scene.summary = True, VisitSummary(self.view)
        if not self.on_screen:  # keep up with the room behind a replay, but drop its sounds
            sounds = self.services.sounds
            count = len(sounds)
            self.scene.tick()
            del sounds[count:]
