"""The PNGs in `resources/art`, as arrays. A browser has no Pillow, and is sent them decoded."""

import sys
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from remake import RESOURCES
from remake.toolbox.palette import CLEAR, PALETTE

ART = RESOURCES / "art"


def read_art(name: str) -> NDArray[Any]:
    if sys.platform == "emscripten":
        return np.load(ART / f"{name}.npy")
    return decode(ART / f"{name}.png")


def decode(path: Path) -> NDArray[Any]:
    """A grey picture's levels, or an indexed one's colours in our palette."""
    from PIL.PngImagePlugin import PngImageFile  # `Image.open` would load five formats

    with PngImageFile(path) as picture:
        if picture.mode == "L":
            return np.asarray(picture)
        if picture.mode != "P":
            raise ValueError(f"{path.name} is not palette-indexed")
        picture.apply_transparency()
        colors = np.reshape(picture.getpalette("RGBA") or [], (-1, 4)).tolist()
        ours = [0] * len(PALETTE)
        for index in np.flatnonzero(picture.histogram()):
            *color, opaque = colors[index]
            value = int.from_bytes(color)
            if opaque and value not in PALETTE:
                raise ValueError(f"{path.name} has {value:06X}, which is not in the Mac palette")
            ours[index] = PALETTE.index(value) if opaque else CLEAR
        return np.asarray(picture.point(ours))
