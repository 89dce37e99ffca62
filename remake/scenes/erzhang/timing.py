"""Times the Erzhang room: the steps of a round's animation, the countdown, and hurrying it."""

from remake.erzhang import DOORS, Area, Phase
from remake.referee.erzhang.view import RoomView
from remake.referee.seat import Seat
from remake.toolbox.geometry import NOWHERE, Rect
from remake.toolbox.input import TICKS, Input

# The timeline of a round's animation, in seconds from the throw of the dice.
# `CALLS` has the moment at which each side's hand is named; None is the banker's side.
DICE_STOP = 1.1
DEAL_AT, DEAL_GAP, DEAL_TAKES = 1.5, 0.3, 0.5
REVEAL_TAKES = 0.3
CALLS: dict[Area | None, float] = dict(zip((*DOORS, None), (3.5, 4.7, 5.9, 7.2), strict=True))
CELEBRATION_TAKES = 1.0
VERDICT = 8.2
PAY_AT, PAY_TAKES = 9.8, 1.8
PAID = PAY_AT + PAY_TAKES

SHUFFLE_TAKES, SPEECH_TAKES = 1.2, 3.0

# How many times as fast the clock runs in each phase while it is hurried.
PACES = {"betting": 20, "throwing": 2, "showing": 4, "yielding": 2}

_REACTION = TICKS // 4  # a click this soon after a round ends was meant for that round
_RUN_GAP = TICKS * 3 // 4  # clicks on one spot that are closer than this belong together
_SPOT = 48  # clicks within a square of this many pixels are on one spot
_CATCH_UP_SPEED = 6  # an animation that is behind runs this many times as fast


class Hurry:
    """Remembers whether the person has asked to speed up the round, and where they clicked."""

    def __init__(self) -> None:
        self.wanted = False
        self._spot = Rect(*NOWHERE, 0, 0)
        self._reaction_ends = self._run_ends = 0

    def request(self, input: Input) -> None:
        """Start hurrying if the input is a click or the right arrow key."""
        self.wanted |= input.pressed or input.plain_key == "right"
        if input.pressed:
            self._spot = Rect.around(input.pointer, _SPOT, _SPOT)

    def round_ended(self, ticks: int) -> None:
        """Note the tick at which a round ended, so that late clicks can be recognised."""
        self._reaction_ends, self._run_ends = ticks + _REACTION, ticks + _RUN_GAP

    def is_late_click(self, input: Input, ticks: int) -> bool:
        """Return True if this click was meant to hurry the round that has just ended."""
        if not input.pressed or not self._run_ends:
            return False
        if ticks < self._reaction_ends:
            self._spot = Rect.around(input.pointer, _SPOT, _SPOT)
        if ticks < self._run_ends and self._spot.holds(input.pointer):
            self._run_ends = ticks + _RUN_GAP
            return True
        self._spot, self._run_ends = Rect(*NOWHERE, 0, 0), 0
        return False


class Countdown:
    """Keeps the room's timer. `seconds_shown` counts from the dice throw, and is -1 before it."""

    def __init__(self, seat: Seat[RoomView]) -> None:
        # At a shared table an animation that is behind speeds up. Otherwise it jumps ahead.
        self.catches_up = not seat.can_wait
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
        """Return how far the animation should be by the referee's clock, or -1 between rounds."""
        return (
            Phase.SHOWING.seconds - self.seconds_left * self._pace() if self._view.showing else -1
        )
