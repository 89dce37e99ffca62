"""This module opens the dialogs that follow a round at a live table."""

from collections.abc import Callable

from remake.referee.ayafuda.view import MatchView
from remake.scenes.ayafuda.results import FinalStandings, NextLevel, RoundResult
from remake.scenes.services import Services
from remake.toolbox.windows import Choice, Dialog


class ResultDialogs:
    """Shows a round's result, and then asks for the next deal or shows the final standings."""

    def __init__(
        self,
        services: Services,
        be_ready: Callable[[], None],
        *podium_buttons: Choice,
        harder: NextLevel | None,
    ) -> None:
        self._harder = harder
        self._services, self._be_ready, self._podium_buttons = services, be_ready, podium_buttons
        self._dialog: Dialog | None = None
        self._round: int | None = None  # the round whose result has been opened
        self._past_result = False

    def follow(self, view: MatchView) -> None:
        """Open the dialog that is due, or report the player ready. Call this between animations."""
        services = self._services
        if self._round != view.round:
            self.clear()
        if view.score is None or services.desktop.dialog:
            return
        if self._round is None:
            self._round = view.round
            label = "button.ok" if view.phase == "ended" else "score.next_deal"
            self._open(RoundResult(services, view, (label, None)))
        elif not self._past_result and view.moves:
            self._past_result = True
            self._be_ready()
        elif not self._past_result and view.phase == "ended":
            self._past_result = True
            self._open(FinalStandings(services, view, *self._podium_buttons, harder=self._harder))

    def show_podium_again(self) -> None:
        self._past_result = False

    def clear(self) -> None:
        """Close any result dialog. A shared table may deal again while the player is reading."""
        if self._dialog:
            self._dialog.close()
        self._dialog, self._round, self._past_result = None, None, False

    def _open(self, dialog: Dialog) -> None:
        self._dialog = dialog
        self._services.open(dialog)
