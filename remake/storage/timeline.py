"""Find the state of a recorded game at any moment, without replaying it from the start."""

from bisect import bisect_left, bisect_right

from remake.events import Game
from remake.storage.records import Record

STRIDE = 64  # the least number of events between two saved states


class Timeline:
    """Gives a recorded game's state at any position, which is the number of events applied."""

    def __init__(self, record: Record) -> None:
        self.record = record
        self.end = len(record.events)
        self.round_starts: list[int] = []  # the position just after each round's first event
        self._states: list[Game] = []
        self._stride = max(STRIDE, self.end // 200)  # at most about 200 states, to limit memory
        game = record.begin()
        for position, event in enumerate(record.events):
            if position % self._stride == 0:
                self._states.append(game.copy())
            game.push(event)
            if game.rounds > len(self.round_starts):
                self.round_starts.append(position + 1)
        self._states.append(game)

    def game_at(self, position: int) -> Game:
        """Return the state of the game at a position, as a copy that the caller may change."""
        if position == self.end:
            return self._states[-1].copy()
        game = self._states[position // self._stride].copy()
        for event in self.record.events[position - position % self._stride : position]:
            game.push(event)
        return game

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
