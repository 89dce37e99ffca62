"""The real screen as a PNG or a GIF, with no display. Saving raises `OSError`."""

from collections.abc import Generator, Iterator
from datetime import datetime
from itertools import count
from pathlib import Path
from typing import BinaryIO

import numpy as np
from PIL import GifImagePlugin, Image, ImageChops
from platformdirs import user_pictures_path

from remake.scenes.viewer import Viewer
from remake.storage.exports import FILM, PICTURE, exporting
from remake.toolbox.desktop import Desktop
from remake.toolbox.input import TICKS, Input
from remake.toolbox.palette import CLEAR, RGB

TICKS_A_FRAME = 3  # a GIF counts in hundredths of a second, and this is five of them
LAST_FRAME_MS = 3000


def fresh_name(suffix: str) -> Path:
    """In the user's pictures folder, which is made if need be."""
    folder, stem = user_pictures_path(), f"Ayafuda {datetime.now():%Y-%m-%d %H%M%S}"
    folder.mkdir(parents=True, exist_ok=True)
    names = (folder / f"{stem}{f' {number}' * (number > 1)}{suffix}" for number in count(1))
    return next(name for name in names if not name.exists())


def snapshot(desktop: Desktop) -> Image.Image:
    desktop.draw()
    image = Image.fromarray(desktop.screen.pixels.copy())
    image.putpalette(RGB.tobytes())
    return image


def write_picture(desktop: Desktop, path: Path) -> None:
    with exporting(path, PICTURE) as draft, draft.open("wb") as file:
        snapshot(desktop).save(file, "PNG", optimize=True)


def filming(desktop: Desktop, viewer: Viewer, last: int, path: Path) -> Generator[float]:
    """Play from where the viewer stands up to the position `last`, writing each frame as it comes.

    Yields the progress, from 0 to 1, after each. Closing it early leaves no file.
    """
    first = viewer.replay.position
    with exporting(path, FILM) as draft, draft.open("wb") as file:
        shown = None
        for frame, milliseconds in _frames(desktop, viewer, last):
            _write_frame(file, frame, shown, milliseconds)
            shown = frame
            yield (viewer.replay.position - first) / (last - first + 1)
        file.write(b";")
    yield 1.0


def _frames(desktop: Desktop, viewer: Viewer, last: int) -> Iterator[tuple[Image.Image, int]]:
    """Each differs from the one before, and comes with how long it stays."""
    desktop.stale = True
    frame, ticks = snapshot(desktop), 0
    while viewer.replay.position < last or not viewer.replay.at_rest:
        for _ in range(TICKS_A_FRAME):
            viewer.playing = viewer.replay.position < last
            desktop.update(Input())
        ticks += TICKS_A_FRAME
        if desktop.stale and (following := snapshot(desktop)).tobytes() != frame.tobytes():
            yield frame, ticks * 1000 // TICKS
            frame, ticks = following, 0
    yield frame, LAST_FRAME_MS


def _write_frame(
    file: BinaryIO, frame: Image.Image, shown: Image.Image | None, milliseconds: int
) -> None:
    """Pillow's own `save` would hold every frame until the last."""
    box = (0, 0, *frame.size)
    if shown is None:
        file.writelines(GifImagePlugin.getheader(frame.copy(), info={"loop": 0})[0])
    else:  # only what has changed, with the frame before showing through the rest
        pixels = np.asarray(frame)
        box = ImageChops.subtract_modulo(frame, shown).getbbox() or box
        frame = Image.fromarray(np.where(pixels == np.asarray(shown), np.uint8(CLEAR), pixels))
    options = {"duration": milliseconds} | ({"transparency": CLEAR} if shown else {})
    file.writelines(GifImagePlugin.getdata(frame.crop(box), box[:2], **options))
