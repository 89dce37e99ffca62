"""Counts down the Erzhang room's seconds, which also pace the animation of a round's cards."""

from remake.erzhang import Phase
from remake.referee.erzhang.view import RoomView
from remake.referee.seat import Seat
from remake.toolbox.input import TICKS

_CATCH_UP_SPEED = 6  # an animation that is behind runs this many times as fast


class Countdown:
    """Keeps the room's timer. `seconds_shown` counts from the dice throw, and is -1 before it."""

    def __init__(self, seat: Seat[RoomView]) -> None:
        self.catches_up = not seat.can_wait  # if not, an animation that is behind jumps ahead
        self._seat, self._view = seat, seat.first_view
        self.follow(seat.first_view, afresh=True)

    @property
    def seconds_left(self) -> float:
        return max(self._ends - self._seat.now, 0)

    def follow(self, view: RoomView, afresh: bool) -> None:
        """Set the timer from a new view. With `afresh`, the animation jumps to the present."""
        same_phase = (view.round, view.phase) == (self._view.round, self._view.phase) and not afresh
        self._view, ends = view, self._seat.now + (view.seconds_left or 0)
        # A delayed message must not add time to the countdown.
        self._ends: float = min(self._ends, ends) if same_phase else ends
        if not same_phase:
            self.seconds_shown = self._seconds_due() if afresh else -1

    def skip(self) -> None:
        """Jump to the present moment of the round's animation."""
        self.seconds_shown = self._seconds_due()

    def tick(self) -> None:
        most = max(self.seconds_shown, 0) + _CATCH_UP_SPEED * self._pace() / TICKS
        self.seconds_shown = (
            min(self._seconds_due(), most) if self.catches_up else self._seconds_due()
        )

    def _pace(self) -> float:
        """Return the animation's speed, which is above 1 if the server allows it less time."""
        return Phase.SHOWING.seconds / (self._view.seconds or 1)

    def _seconds_due(self) -> float:
        """Return the seconds of animation that are due by the referee's clock, or -1 if none."""
        return (
            Phase.SHOWING.seconds - self.seconds_left * self._pace() if self._view.showing else -1
        )
