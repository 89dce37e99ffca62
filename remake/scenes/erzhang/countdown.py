"""The wait now running, and how far the showing of a round has got on this screen."""

from remake.erzhang import Phase
from remake.referee.erzhang.view import RoomView
from remake.referee.seat import Seat
from remake.toolbox.input import TICKS

_CATCHES_UP = 6  # times as fast as the table


class Countdown:
    def __init__(self, seat: Seat[RoomView]) -> None:
        self.catches_up = not seat.can_wait  # a showing that is behind, instead of skipping
        self._seat, self._view = seat, seat.first_view
        self.follow(seat.first_view, afresh=True)

    @property
    def seconds_left(self) -> float:
        return max(self._ends - self._seat.now, 0)

    def follow(self, view: RoomView, afresh: bool) -> None:
        same = (view.round, view.phase) == (self._view.round, self._view.phase) and not afresh
        self._view, ends = view, self._seat.now + (view.seconds_left or 0)
        # A message that was held up on its way must not turn the clock back.
        self._ends: float = min(self._ends, ends) if same else ends
        if not same:
            self.seconds_shown = self._due() if afresh else -1

    def skip(self) -> None:
        """Too much has been missed to hurry through it."""
        self.seconds_shown = self._due()

    def tick(self) -> None:
        most = max(self.seconds_shown, 0) + _CATCHES_UP * self._pace() / TICKS
        self.seconds_shown = min(self._due(), most) if self.catches_up else self._due()

    def _pace(self) -> float:
        """A server may give a showing less time: it is then played faster."""
        return Phase.SHOWING.seconds / (self._view.seconds or 1)

    def _due(self) -> float:
        return (
            Phase.SHOWING.seconds - self.seconds_left * self._pace() if self._view.showing else -1
        )
