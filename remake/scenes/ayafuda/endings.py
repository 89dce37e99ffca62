"""What follows a round at a live table: its result, and then the next deal or the podium."""

from collections.abc import Callable

from remake.referee.ayafuda.view import MatchView
from remake.scenes.ayafuda.results import FinalStandings, RoundResult
from remake.scenes.services import Services
from remake.toolbox.windows import Choice, Dialog


class Endings:
    def __init__(self, services: Services, be_ready: Callable[[], None], *after: Choice) -> None:
        """`after` are the podium's buttons."""
        self._services, self._be_ready, self._after = services, be_ready, after
        self._dialog: Dialog | None = None
        self._round: int | None = None  # whose result has been opened
        self._gone_on = False

    def follow(self, view: MatchView) -> None:
        """Whenever the table is at rest."""
        services = self._services
        if self._round != view.round:
            self.clear()
        if view.score is None or services.desktop.dialog:
            return
        if self._round is None:
            self._round = view.round
            label = "button.ok" if view.phase == "ended" else "score.next_deal"
            self._open(RoundResult(services, view, (label, None)))
        elif not self._gone_on and view.moves:
            self._gone_on = True
            self._be_ready()
        elif not self._gone_on and view.phase == "ended":
            self._gone_on = True
            self._open(FinalStandings(services, view, *self._after))

    def show_podium_again(self) -> None:
        self._gone_on = False

    def clear(self) -> None:
        """A shared table deals on, whether or not one has finished reading."""
        if self._dialog:
            self._dialog.close()
        self._dialog, self._round, self._gone_on = None, None, False

    def _open(self, dialog: Dialog) -> None:
        self._dialog = dialog
        self._services.open(dialog)
