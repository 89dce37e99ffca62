"""Stops the second click of a double click from hitting something that has just appeared."""

from remake.toolbox.input import Clicks, Input


class DoubleClickGuard:
    def __init__(self) -> None:
        self._clicks = Clicks()
        self._target: object = None
        self._ignoring = False

    def forget_target(self) -> None:
        self._target = None

    def filter(self, input: Input, under: object) -> Input:
        """Return the input without its click, if that is a second click on a different target."""
        self._clicks.update(input)
        if input.pressed:
            self._ignoring = self._clicks.count > 1 and under is not self._target
            self._target = under  # a third click on the new target then counts
        if not self._ignoring:
            return input
        self._ignoring = input.down
        return input._replace(pressed=False, down=False, released=False)
