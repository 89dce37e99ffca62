"""Handles Quit. Only the host of a shared table must confirm, since games are saved as they go."""

from remake.app.navigator import Navigator
from remake.app.together.connecting import Together
from remake.toolbox.input import TICKS
from remake.toolbox.windows import Alert

SUMMARY_TICKS = 4 * TICKS


class Quitting:
    def __init__(self, navigator: Navigator, together: Together) -> None:
        self.done = False  # the main loop ends the process when this is True
        self.ticks_left: int | None = None  # while a summary is shown before the end
        self._navigator, self._services, self._together = navigator, navigator.services, together
        self._warning: Alert | None = None

    def ask(self) -> None:
        """Quit, after warning a host that the table will stop. A second ⌘Q counts as a yes."""
        services, words = self._services, self._services.words
        warned = self._warning is not None and services.desktop.dialog is self._warning
        if self._together.is_hosting and self.ticks_left is None and not warned:
            choices = ("button.cancel", None), ("button.quit", self._quit)
            self._warning = Alert(words, words("together.table_stops"), *choices)
            services.open(self._warning)
        else:
            self._quit()

    def tick(self) -> None:
        if self.ticks_left is not None:
            self.ticks_left -= 1
            if self.ticks_left <= 0:
                self._finish()

    def _quit(self) -> None:
        summaries = (game.summary(self._finish) for game in self._navigator.games)
        if self.ticks_left is None and (summary := next(filter(None, summaries), None)):
            self._services.open(summary)
            self.ticks_left = SUMMARY_TICKS
        else:
            self._finish()

    def _finish(self) -> None:
        self.done = True
