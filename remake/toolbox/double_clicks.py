"""The second half of a double click was aimed at what the first half hit, and at nothing else."""

from remake.toolbox.input import Clicks, Input


class DoubleClickGuard:
    def __init__(self) -> None:
        self._clicks = Clicks()
        self._aimed_at: object = None
        self._swallowing = False

    def something_new(self) -> None:
        self._aimed_at = None

    def filter(self, input: Input, under: object) -> Input:
        """The input, less a click that has come down on something other than its first half."""
        self._clicks.follow(input)
        if input.pressed:
            self._swallowing = self._clicks.run > 1 and under is not self._aimed_at
            self._aimed_at = under  # so that a third click is taken at its word
        if not self._swallowing:
            return input
        self._swallowing = input.down
        return input._replace(pressed=False, down=False, released=False)
