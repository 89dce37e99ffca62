"""How much one client may ask of the server."""

import time
from collections import OrderedDict, deque
from typing import NamedTuple


class Limits(NamedTuple):
    """Times are in seconds."""

    frame_bytes: int = 4096
    unsent_bytes: int = 256 * 1024
    hello_within: float = 10
    ping_every: float = 5
    silence: float = 15
    commands_a_second: float = 30
    burst: int = 60
    wrong_codes: tuple[int, float] = 10, 60  # from one address: how many, in how long
    new_tokens: tuple[int, float] = 100, 3600
    connections: int = 5000
    gathering: float = 0.04  # of updates, for all but the sender of a command
    standing_still: float = 86_400  # before a table closes


class Bucket:
    """A steady rate, with bursts."""

    def __init__(self, rate: float, burst: int) -> None:
        self._rate, self._burst = rate, burst
        self._left, self._at = float(burst), time.monotonic()

    def take(self) -> bool:
        now = time.monotonic()
        self._left, self._at = min(self._left + (now - self._at) * self._rate, self._burst), now
        allowed = self._left >= 1
        self._left -= allowed
        return allowed


class Tally:
    """So many times within so many seconds, for each address."""

    def __init__(self, most: int, seconds: float) -> None:
        self._most, self._seconds = most, seconds
        self._times: OrderedDict[str, deque[float]] = OrderedDict()  # the latest counted is last

    def is_spent(self, address: str) -> bool:
        times = self._times.get(address, deque())
        return len(times) == self._most and times[0] > time.monotonic() - self._seconds

    def count(self, address: str) -> None:
        now = time.monotonic()
        self._times.setdefault(address, deque(maxlen=self._most)).append(now)
        self._times.move_to_end(address)
        while next(iter(self._times.values()))[-1] < now - self._seconds:
            self._times.popitem(last=False)
