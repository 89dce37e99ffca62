"""The limits on what one client may ask of the server, and the counters that enforce them."""

import time
from collections import OrderedDict, deque
from typing import NamedTuple


class Limits(NamedTuple):
    """The server's limits on sizes, rates and waiting times, with all times in seconds."""

    frame_bytes: int = 4096
    unsent_bytes: int = 256 * 1024
    hello_within: float = 10
    ping_every: float = 5
    silence: float = 15
    commands_a_second: float = 30
    burst: int = 60
    wrong_codes: tuple[int, float] = 10, 60  # how many one address may try, and in what time
    new_tokens: tuple[int, float] = 100, 3600  # how many one address may get, and in what time
    connections: int = 5000
    gathering: float = 0.04  # how long updates are batched, except for a command's sender
    close_idle_after: float = 86_400  # until a table with nobody connected closes


class TokenBucket:
    """A token bucket, which allows commands at a steady rate with short bursts."""

    def __init__(self, rate: float, burst: int) -> None:
        self._rate, self._burst = rate, burst
        self._tokens, self._refilled_at = float(burst), time.monotonic()

    def take(self) -> bool:
        """Use up one token and return True, or return False if none is left."""
        now = time.monotonic()
        self._tokens = min(self._tokens + (now - self._refilled_at) * self._rate, self._burst)
        self._refilled_at = now
        if self._tokens < 1:
            return False
        self._tokens -= 1
        return True


class AddressQuota:
    """Allows each address to do something at most `most` times within `seconds`."""

    def __init__(self, most: int, seconds: float) -> None:
        self._most, self._seconds = most, seconds
        self._times: OrderedDict[str, deque[float]] = OrderedDict()  # the latest address is last

    def is_used_up(self, address: str) -> bool:
        times = self._times.get(address, deque())
        return len(times) == self._most and times[0] > time.monotonic() - self._seconds

    def count(self, address: str) -> None:
        now = time.monotonic()
        self._times.setdefault(address, deque(maxlen=self._most)).append(now)
        self._times.move_to_end(address)
        while next(iter(self._times.values()))[-1] < now - self._seconds:
            self._times.popitem(last=False)
