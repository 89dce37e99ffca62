"""The stored result of a match's review: its grade, and the mistakes that drills repeat."""

from typing import Annotated

import msgspec
from msgspec.structs import replace

Count = Annotated[int, msgspec.Meta(ge=0)]
Points = Annotated[float, msgspec.Meta(ge=0, le=10**6)]
_MOST_DOUBLINGS = 3


class Mistake(msgspec.Struct, frozen=True):
    position: Count  # how many events came before it
    best: str  # the best `Move`, as text
    loss: Points
    margin: Points
    missed: Count = 0  # how often it was answered wrongly in a drill
    solved: Count = 0

    @property
    def weight(self) -> float:
        """The odds that a drill picks this mistake. A miss doubles them; a success halves them."""
        return 2.0 ** max(-_MOST_DOUBLINGS, min(self.missed - self.solved, _MOST_DOUBLINGS))


class Report(msgspec.Struct, frozen=True):
    """A review's result. It applies only to the match with this identity and number of events."""

    identity: str
    events: Count
    finished: bool
    loss_per_round: Points | None
    mistakes: tuple[Mistake, ...]
    person: str | None = None  # who was rated; old reports rated everybody who had the seat
    # Moves that differed from the best by less than the margin. Release 2 did not store them.
    close_calls: tuple[Mistake, ...] | None = None

    def merged(self, other: "Report") -> "Report":
        """Return the fuller of two reports of a record, with the drills done in either."""
        if other.identity != self.identity:
            return self
        fuller = max(self, other, key=lambda each: (each.events, each.close_calls is not None))
        return fuller.with_drills_of(self).with_drills_of(other)

    def with_drills_of(self, other: "Report") -> "Report":
        drilled = {mistake.position: mistake for mistake in other.mistakes}
        mistakes = []
        for own in self.mistakes:
            same = drilled.get(own.position, own)
            missed, solved = max(own.missed, same.missed), max(own.solved, same.solved)
            mistakes.append(replace(own, missed=missed, solved=solved))
        return replace(self, mistakes=tuple(mistakes))
