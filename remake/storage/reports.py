"""What is kept of a match's review: its grade, and its mistakes for the drills."""

from typing import Annotated

import msgspec

Count = Annotated[int, msgspec.Meta(ge=0)]
Points = Annotated[float, msgspec.Meta(ge=0, le=10**6)]
_MOST_DOUBLINGS = 3


class Mistake(msgspec.Struct, frozen=True):
    position: Count  # how many events came before it
    best: str  # a `Move`, as text
    loss: Points
    margin: Points
    missed: Count = 0  # in drills
    solved: Count = 0

    @property
    def weight(self) -> float:
        """In the drills' lot. Each miss doubles it, and each right answer halves it."""
        return 2.0 ** max(-_MOST_DOUBLINGS, min(self.missed - self.solved, _MOST_DOUBLINGS))


class Report(msgspec.Struct, frozen=True):
    """It has its record's name, and holds for that match at that length."""

    identity: str
    events: Count
    finished: bool
    loss_per_round: Points | None
    mistakes: tuple[Mistake, ...]
