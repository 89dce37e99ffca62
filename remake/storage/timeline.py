"""Find a recorded game's rounds and lines by position, for the viewer."""

from bisect import bisect_left, bisect_right

from remake.storage.records import Record


class Timeline:
    """A record's positions as they are now. A position is the number of events applied."""

    def __init__(self, record: Record) -> None:
        self.record, self.game_at = record, record.game_at
        self.end = len(record.events)
        self.round_starts = list(record.round_starts)

    def position_of_line(self, line: int) -> int:
        return bisect_right(self.record.lines, line)

    def round_at(self, position: int) -> int:
        return bisect_right(self.round_starts, position)

    def next_round(self, position: int) -> int:
        later = self.round_at(position)
        return self.round_starts[later] if later < len(self.round_starts) else self.end

    def previous_round(self, position: int) -> int:
        earlier = bisect_left(self.round_starts, position)
        return self.round_starts[earlier - 1] if earlier else 0
