"""Chooses the `Image` and `Font` classes: pyxel's, or our NumPy ones in a browser."""

import sys

if sys.platform == "emscripten":
    from remake.toolbox.numpy_raster import Font, Image
else:
    from pyxel import Font, Image

__all__ = ["Font", "Image"]
