"""The real screen as a PNG or a GIF, with no display."""

from collections.abc import Iterator
from pathlib import Path

from PIL import Image

from remake.scenes.viewer import Viewer
from remake.toolbox.desktop import Desktop
from remake.toolbox.input import TICKS, Input
from remake.toolbox.palette import RGB

TICKS_A_FRAME = 3  # a GIF counts in hundredths of a second, and this is five of them
LAST_FRAME_MS = 3000


def snapshot(desktop: Desktop) -> Image.Image:
    desktop.draw()
    image = Image.fromarray(desktop.screen.pixels.copy())
    image.putpalette(RGB.tobytes())
    return image


def write_film(desktop: Desktop, viewer: Viewer, last: int, path: Path) -> None:
    """Play from where the viewer stands up to the position `last`."""

    def frames() -> Iterator[Image.Image]:
        viewer.playing = True
        while viewer.replay.position < last or not viewer.replay.at_rest:
            frame, ticks = snapshot(desktop), 0
            while not desktop.stale or ticks % TICKS_A_FRAME:
                viewer.playing = viewer.replay.position < last
                desktop.update(Input())
                ticks += 1
            frame.info["duration"] = ticks * 1000 // TICKS
            yield frame
        frame = snapshot(desktop)
        frame.info["duration"] = LAST_FRAME_MS
        yield frame

    film = frames()
    next(film).save(path, "GIF", save_all=True, append_images=film, loop=0, optimize=False)
