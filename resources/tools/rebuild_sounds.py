"""Rebuilds `sounds/` as 8-bit samples at 22 kHz, the format of a Macintosh of 1994.

Every sound is synthesised: struck objects from decaying overtones, and paper from filtered noise.
"""

import wave
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Wave = NDArray[np.float64]

RATE = 22050
# Two Japanese pentatonic scales, in semitones above D. YO sounds bright, and IN sounds sad.
YO, IN = (0, 2, 5, 7, 9, 12, 14, 17, 19, 21, 24), (0, 1, 5, 7, 8, 12)


def hertz(semitones: float) -> float:
    return float(293.66 * 2 ** (semitones / 12))


def sample_times(seconds: float) -> Wave:
    return np.arange(round(seconds * RATE), dtype=np.float64) / RATE


def envelope(time: Wave, rise: float, decay: float) -> Wave:
    return np.asarray(np.sin(np.minimum(time / rise, 1) * np.pi / 2) ** 2 * np.exp(-time / decay))


def mix(*parts: tuple[float, Wave]) -> Wave:
    """Add sounds together. Each part is a start time in seconds and a sound."""
    starts = [(round(at * RATE), part) for at, part in parts]
    whole = np.zeros(max(start + len(part) for start, part in starts))
    for start, part in starts:
        whole[start : start + len(part)] += part
    return whole


def band_pass(sound: Wave, low: float, high: float) -> Wave:
    pitch = np.maximum(np.fft.rfftfreq(len(sound), 1 / RATE), 1e-3)
    passed = (1 + (low / pitch) ** 4) ** -0.5 * (1 + (pitch / high) ** 6) ** -0.5
    return np.fft.irfft(np.fft.rfft(sound) * passed, len(sound))


def ring(
    pitch: float, decay: float, overtones: dict[float, float], bend: float = 0, rise: float = 0.001
) -> Wave:
    """Return a decaying tone, whose higher overtones fade first.

    `overtones` maps frequency ratios to strengths. `bend` is how sharp the tone starts, as it does
    after a hard blow.
    """
    time = sample_times(7 * decay)
    turns = pitch * (time + bend * decay / 3 * (1 - np.exp(-3 * time / decay)))
    partials = [
        strength * np.sin(2 * np.pi * ratio * turns) * envelope(time, rise, decay / ratio**0.7)
        for ratio, strength in overtones.items()
        if pitch * ratio < RATE * 0.42
    ]
    return np.asarray(np.sum(partials, axis=0))


class Instruments:
    """Synthesises the basic sounds that the game's sounds are mixed from.

    The random numbers are seeded by the sound's name, so changing one sound leaves the others
    alone.
    """

    def __init__(self, name: str) -> None:
        self.random = np.random.RandomState(list(name.encode()))  # stable across NumPy versions

    def noise(self, low: float, high: float, decay: float, rise: float = 0.001) -> Wave:
        time = sample_times(rise + 7 * decay)
        shaped = band_pass(self.random.randn(len(time)), low, high) * envelope(time, rise, decay)
        return np.asarray(shaped / np.abs(shaped).max())

    def reverb(self, sound: Wave, decay: float, wet: float) -> Wave:
        echoes = self.noise(150, 4000, decay, 0.01)
        echoed = np.convolve(sound, echoes / np.linalg.norm(echoes)).astype(np.float64)
        return mix((0, sound), (0.011, wet * echoed))

    def snap(self) -> Wave:
        """Return the sound of a stiff card slapped on a cloth-covered table."""
        table = ring(170, 0.022, {1: 1, 1.9: 0.6, 3.1: 0.4}, bend=0.3)
        slap, body = self.noise(1200, 5500, 0.007), self.noise(350, 1500, 0.016)
        return mix((0, slap), (0, 0.6 * body), (0.002, 0.4 * table))

    def flick(self) -> Wave:
        pitch = self.random.uniform(900, 1500)
        return self.noise(pitch, 4 * pitch, 0.004)

    def slide(self, seconds: float, pitch: float) -> Wave:
        return self.noise(pitch, 3 * pitch, seconds / 3, rise=seconds)

    def wood(self, pitch: float, decay: float = 0.02) -> Wave:
        block = ring(pitch, decay, {1: 1, 1.58: 0.35, 2.76: 0.3, 4.1: 0.12})
        return mix((0, block), (0, 0.3 * self.noise(pitch, 5000, 0.002)))

    def clappers(self) -> Wave:
        """Return the sound of hyōshigi: two oak clappers of slightly different pitch."""
        return mix((0, self.wood(1870, 0.04)), (0.0005, 0.7 * self.wood(2140, 0.03)))

    def chip(self) -> Wave:
        clay = ring(self.random.uniform(2300, 2900), 0.007, {1: 1, 1.47: 0.7, 2.2: 0.4})
        return mix((0, clay), (0, 0.8 * self.noise(700, 6000, 0.003)))

    def coin(self) -> Wave:
        metal = ring(
            self.random.uniform(2500, 3600), 0.06, {1: 1, 1.006: 0.5, 1.71: 0.6, 2.33: 0.4}
        )
        return mix((0, 0.4 * metal), (0, 0.5 * self.chip()))

    def die(self) -> Wave:
        """Return the sound of a bone die hitting a porcelain bowl."""
        bowl = ring(1180, 0.045, {1: 1, 2.62: 0.7, 4.8: 0.3})
        return mix((0, self.wood(self.random.uniform(1700, 2700), 0.005)), (0, 0.22 * bowl))

    def taiko(self, pitch: float = 92, decay: float = 0.16) -> Wave:
        """Return the sound of a large drum, with overtones that a small speaker can play."""
        skin = {1: 1, 1.59: 0.8, 2.14: 0.65, 2.3: 0.4, 2.65: 0.4, 2.92: 0.3, 3.6: 0.25, 4.2: 0.15}
        stick = self.noise(200, 1400, 0.014)
        return mix((0, 0.4 * ring(pitch, decay, skin, bend=0.3, rise=0.002)), (0, 0.45 * stick))

    def tsuzumi(self, pitch: float) -> Wave:
        """Return the sound of a hand drum, whose pitch falls after the stroke."""
        skin = ring(pitch, 0.075, {1: 1, 2.02: 0.35, 2.95: 0.15}, bend=0.22, rise=0.002)
        return mix((0, skin), (0, 0.3 * self.noise(500, 2500, 0.005)))

    def koto(self, semitones: float, decay: float = 0.22, bend: float = 0) -> Wave:
        """Return the sound of a silk string, plucked a seventh of the way along."""
        string = {n * (1 + 2e-4 * n * n): np.sin(np.pi * n / 7) / n**1.2 for n in range(1, 14)}
        pick = self.noise(1000, 4000, 0.003)
        return mix((0, ring(hertz(semitones), decay, string, bend, 0.002)), (0, 0.15 * pick))

    def bell(self, semitones: float, decay: float) -> Wave:
        """Return the sound of a small brass bowl, with close overtones that make it waver."""
        brass = {1: 1, 1.004: 0.4, 2.71: 0.35, 2.72: 0.2, 5.1: 0.1}
        return ring(hertz(semitones), decay, brass, rise=0.002)

    def koto_notes(self, notes: Iterable[int], gap: float, decay: float = 0.16) -> Wave:
        return mix(*((gap * n, self.koto(note, decay)) for n, note in enumerate(notes)))

    def scatter(self, blows: list[Wave], seconds: float) -> Wave:
        """Mix sounds at random times within `seconds`, making the later ones quieter."""
        moments = [0, *np.sort(self.random.uniform(0.02, seconds, len(blows) - 1))]
        timed = zip(moments, blows, strict=True)
        return mix(*((at, blow * (1 - 0.6 * at / seconds)) for at, blow in timed))

    def bounces(self, start: float, gap: float) -> Iterator[tuple[float, Wave]]:
        force = 1.0
        while gap > 0.014:
            yield start, force * self.die()
            start, gap, force = start + gap, gap * self.random.uniform(0.62, 0.76), force * 0.8


def shuffle(s: Instruments) -> Wave:
    """Return the sound of a riffle shuffle, followed by two knocks that square the pack."""
    cards = np.linspace(0, 1, 38)
    riffle = [(0.5 * n**0.8, (0.3 + 0.5 * np.sin(np.pi * n)) * s.flick()) for n in cards]
    knocks = (0.74, 0.6 * s.snap()), (0.85, 0.45 * s.snap())
    return mix(*riffle, (0.5, 0.3 * s.slide(0.12, 1100)), *knocks)


def dice(s: Instruments) -> Wave:
    """Return the sound of two dice that are shaken three times and then bounce to rest."""
    shakes = [(0.15 * n, 0.55 * s.scatter([s.die() for _ in range(4)], 0.07)) for n in range(3)]
    return s.reverb(mix(*shakes, *s.bounces(0.52, 0.17), *s.bounces(0.56, 0.19)), 0.03, 0.2)


def flourish(s: Instruments) -> Wave:
    chord = s.koto_notes((12, 19, 24), 0.012, 0.3)
    return mix((0, 0.7 * chord), (0, 0.6 * s.taiko()), (0, 0.3 * s.bell(24, 0.3)))


def win(s: Instruments) -> Wave:
    """Return a rising run on the bright scale, which ends with a drum and a bell."""
    return s.reverb(mix((0, 0.7 * s.koto_notes(YO[3:9], 0.065)), (0.42, flourish(s))), 0.08, 0.25)


def lose(s: Instruments) -> Wave:
    """Return a slow, low run down the sad scale, whose last note drops in pitch."""
    falling = s.koto_notes([IN[n] - 12 for n in (4, 3, 1)], 0.21, 0.18)
    return s.reverb(mix((0, falling), (0.68, s.koto(-12, 0.26, bend=0.06))), 0.08, 0.2)


def fanfare(s: Instruments) -> Wave:
    """Return the sound that ends a match: four drum beats, a run of strings, and clappers."""
    drums = [(at, 0.8 * s.taiko(104, 0.1)) for at in (0, 0.24, 0.48, 0.6)]
    tune = (0.6, 0.55 * s.koto_notes(YO[:-1], 0.045)), (1.1, 0.7 * s.koto_notes((19, 21), 0.13))
    end = (1.38, flourish(s)), (1.38, 0.4 * s.clappers())
    return s.reverb(mix(*drums, *tune, *end), 0.08, 0.2)


# Each sound has a peak level, from 0 to 1, and a function that makes it.
SOUNDS: dict[str, tuple[float, Callable[[Instruments], Wave]]] = {
    "play": (0.85, lambda s: s.reverb(s.snap(), 0.02, 0.15)),
    "draw": (0.4, lambda s: mix((0, s.slide(0.07, 1100)), (0.085, 0.7 * s.flick()))),
    "flip": (0.55, lambda s: mix((0, s.flick()), (0, s.slide(0.04, 700) / 3), (0.06, s.snap()))),
    "deal": (0.42, lambda s: mix((0, 0.5 * s.slide(0.018, 1300)), (0.022, s.snap()))),
    "shuffle": (0.6, shuffle),
    "chip": (0.6, lambda s: mix((0, s.chip()), (0.034, s.chip() / 2), (0.053, s.chip() / 4))),
    "coins": (0.6, lambda s: s.scatter([s.coin() for _ in range(12)], 0.45)),
    "dice": (0.75, dice),
    "tick": (0.4, lambda s: s.wood(1050, 0.011)),
    "count": (0.35, lambda s: s.wood(1560, 0.006)),  # like an abacus bead
    "turn": (0.25, lambda s: s.bell(19, 0.1)),
    "beep": (0.5, lambda s: ring(hertz(14), 0.07, {1: 1, 2: 0.3, 3.93: 0.2}, rise=0.003)),
    "skip": (0.65, lambda s: s.reverb(mix((0, s.wood(620)), (0.1, s.wood(930, 0.03))), 0.04, 0.2)),
    "reverse": (
        0.55,
        lambda s: s.reverb(s.koto_notes((19, 14, 9, 7, 9, 14, 19), 0.05, 0.08), 0.04, 0.2),
    ),
    "gift": (0.75, lambda s: mix((0, 0.7 * s.tsuzumi(330)), (0.14, s.tsuzumi(247)))),
    "color": (0.45, lambda s: mix(*((0.06 * n, s.bell(YO[n + 7], 0.13)) for n in range(4)))),
    "call": (
        0.65,
        lambda s: s.reverb(mix((0, s.tsuzumi(440)), (0.1, s.bell(24, 0.16))), 0.05, 0.2),
    ),
    "clappers": (0.8, lambda s: s.reverb(mix((0, s.clappers()), (0.26, s.clappers())), 0.08, 0.3)),
    "drum": (0.9, lambda s: s.reverb(s.taiko(), 0.08, 0.25)),
    "win": (0.85, win),
    "lose": (0.55, lose),
    "fanfare": (0.9, fanfare),
}


def samples(name: str) -> bytes:
    """Return a sound as 8-bit samples, with low rumble removed and both ends faded."""
    peak, make = SOUNDS[name]
    sound = band_pass(np.pad(make(Instruments(name)), 2000), 45, 9000)[2000 - 44 :]
    sound *= 127 * peak / np.abs(sound).max()
    sound = sound[: np.flatnonzero(np.abs(sound) > 1)[-1] + 220]
    sound *= np.interp(np.arange(len(sound)), (0, 44, len(sound) - 440, len(sound)), (0, 1, 1, 0))
    return bytes((np.rint(sound) + 128).astype(np.uint8))


if __name__ == "__main__":
    for name in SOUNDS:
        with wave.open(str(Path(__file__).parents[1] / "sounds" / f"{name}.wav"), "wb") as file:
            file.setparams((1, 1, RATE, 0, "NONE", ""))
            file.writeframes(samples(name))
