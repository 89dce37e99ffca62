"""Plays the samples in `resources/sounds`."""

from collections import deque
from functools import cache

import pyxel

from remake import RESOURCES
from remake.shells.volume import gain

_VOICES = 8


class Speaker:
    def __init__(self) -> None:
        pyxel.channels[:] = [pyxel.Channel() for _ in range(_VOICES)]
        self._voices = deque(pyxel.channels)  # the one that began longest ago is first

    def play(self, name: str, volume: int) -> None:
        """On a silent voice if there is one, since a sound cut short clicks."""
        voice = next((v for v in self._voices if v.play_pos() is None), self._voices[0])
        self._voices.remove(voice)
        self._voices.append(voice)
        voice.gain = gain(volume)
        voice.play(_sample(name))


@cache
def _sample(name: str) -> pyxel.Sound:
    sound = pyxel.Sound()
    sound.pcm(str(RESOURCES / "sounds" / f"{name}.wav"))
    return sound
