"""Plays the samples in `resources/sounds`."""

from collections import deque
from functools import cache

import pyxel

from remake import RESOURCES
from remake.shells.volume import gain

_CHANNELS = 8


class Speaker:
    def __init__(self) -> None:
        pyxel.channels[:] = [pyxel.Channel() for _ in range(_CHANNELS)]
        # The channel that started playing longest ago is first.
        self._channels = deque(pyxel.channels)

    def play(self, name: str, volume: int) -> None:
        """Play a sound on a free channel if there is one, since cutting a sound short clicks."""
        channel = next((c for c in self._channels if c.play_pos() is None), self._channels[0])
        self._channels.remove(channel)
        self._channels.append(channel)
        channel.gain = gain(volume)
        channel.play(_sample(name))


@cache
def _sample(name: str) -> pyxel.Sound:
    sound = pyxel.Sound()
    sound.pcm(str(RESOURCES / "sounds" / f"{name}.wav"))
    return sound
