"""How loud each setting of the volume is."""

_LOUDEST = 7
_FULL_GAIN = 0.55  # leaves room for the two loudest sounds at once
_STEP = 1.5  # 3.5 dB from one volume to the next


def gain(volume: int) -> float:
    return _FULL_GAIN * _STEP ** (volume - _LOUDEST)
