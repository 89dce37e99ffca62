"""What puts pixels on a canvas: pyxel, or in a browser, which has none, our stand-ins for it."""

import sys

if sys.platform == "emscripten":
    from remake.toolbox.stand_ins import Font, Image
else:
    from pyxel import Font, Image

__all__ = ["Font", "Image"]
