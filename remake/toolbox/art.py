"""Reads the PNG files in `resources/art` as arrays of pixels."""

import sys
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from remake import RESOURCES
from remake.toolbox.palette import CLEAR, PALETTE

ART = RESOURCES / "art"


def read_art(name: str) -> NDArray[np.uint8]:
    """Return the pixels of a named picture. The browser version gets them already decoded."""
    if sys.platform == "emscripten":
        data = (ART / f"{name}.pixels").read_bytes()
        return np.frombuffer(data, np.uint8, offset=2).reshape(-1, int.from_bytes(data[:2]))
    return decode(ART / f"{name}.png")


def predecoded(path: Path) -> bytes:
    """Return a picture as the browser version stores it: its width, and then its pixels."""
    pixels = decode(path)
    return int(pixels.shape[1]).to_bytes(2) + pixels.tobytes()


def decode(path: Path) -> NDArray[np.uint8]:
    """Return a greyscale PNG's levels, or an indexed PNG's pixels as indices into our palette."""
    # The browser version has no Pillow. `Image.open` would also load five formats that we skip.
    from PIL.PngImagePlugin import PngImageFile

    with PngImageFile(path) as picture:
        if picture.mode == "L":
            return np.asarray(picture)
        if picture.mode != "P":
            raise ValueError(f"{path.name} is not palette-indexed")
        picture.apply_transparency()
        colors = np.reshape(picture.getpalette("RGBA") or [], (-1, 4)).tolist()
        to_palette = [0] * len(PALETTE)
        for index in np.flatnonzero(picture.histogram()):
            *color, opaque = colors[index]
            value = int.from_bytes(color)
            if opaque and value not in PALETTE:
                raise ValueError(f"{path.name} has {value:06X}, which is not in the Mac palette")
            to_palette[index] = PALETTE.index(value) if opaque else CLEAR
        return np.asarray(picture.point(to_palette))
