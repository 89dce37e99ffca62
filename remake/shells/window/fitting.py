"""Fits the picture of 640×480 to the display."""

import numpy as np
import pyxel
from numpy.typing import NDArray

from remake.toolbox.geometry import SCREEN, Point


def _largest_scale(display: Point) -> float:
    return min(display[0] / SCREEN.w, display[1] / SCREEN.h)


def picture_size(display: Point | None) -> Point:
    """Return 640×480, or less for a smaller display, since pyxel crops and never shrinks."""
    scale = min(_largest_scale(display), 1) if display else 1
    return round(SCREEN.w * scale), round(SCREEN.h * scale)


def fills_enough(display: Point | None) -> bool:
    """Return whether the largest whole scale covers three quarters of a full screen's height."""
    return not display or int(_largest_scale(display)) * SCREEN.h >= 0.75 * display[1]


def show_shrunk(pixels: NDArray[np.uint8], colors: NDArray[np.uint8]) -> None:
    """Draw these pixels over the whole of pyxel's screen, which is smaller."""
    from PIL import Image  # few displays need it, and loading it would slow every start

    picture = Image.fromarray(pixels)
    picture.putpalette(colors.tobytes())
    # Pixels are blended, since dropping some would drop whole strokes of the letters.
    small = picture.convert("RGB").resize((pyxel.width, pyxel.height), Image.Resampling.HAMMING)
    shown = np.frombuffer(pyxel.screen.data_ptr(), np.uint8)
    shown[:] = np.asarray(small.quantize(palette=picture, dither=Image.Dither.NONE)).ravel()
