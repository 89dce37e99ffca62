"""Converts the volume setting to the gain that sounds are played at."""

_LOUDEST = 7
_FULL_GAIN = 0.55  # low enough that the two loudest sounds together do not clip
_STEP = 1.5  # 3.5 dB from one volume to the next


def gain(volume: int) -> float:
    return _FULL_GAIN * _STEP ** (volume - _LOUDEST)
