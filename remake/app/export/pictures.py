"""These functions write the screen as a PNG or a GIF, with no display. They raise `OSError`."""

from collections.abc import Generator, Iterator
from datetime import datetime
from itertools import chain, count
from pathlib import Path
from typing import BinaryIO

import numpy as np
from PIL import GifImagePlugin, Image, ImageChops
from platformdirs import user_pictures_path

from remake.scenes.services import Services
from remake.scenes.viewer import Viewer
from remake.storage.files import FILM, PICTURE, exporting
from remake.toolbox.input import TICKS, Input
from remake.toolbox.palette import CLEAR

TICKS_A_FRAME = 3  # that is 5/100 s, and a GIF counts in hundredths of a second
LAST_FRAME_MS = 3000


def fresh_name(suffix: str) -> Path:
    """Return an unused file name in the user's pictures folder, making the folder if need be."""
    folder, stem = user_pictures_path(), f"Ayafuda {datetime.now():%Y-%m-%d %H%M%S}"
    folder.mkdir(parents=True, exist_ok=True)
    stems = chain([stem], (f"{stem} {number}" for number in count(2)))
    return next(path for each in stems if not (path := folder / f"{each}{suffix}").exists())


def snapshot(services: Services) -> Image.Image:
    services.desktop.draw()
    image = Image.fromarray(services.desktop.screen.pixels.copy())
    image.putpalette(services.colors.tobytes())
    return image


def write_picture(services: Services, path: Path) -> None:
    with exporting(path, PICTURE) as draft, draft.open("wb") as file:
        snapshot(services).save(file, "PNG", optimize=True)


def film_round(services: Services, viewer: Viewer, number: int, path: Path) -> Generator[float]:
    """Play one round in the viewer, without its controls, and write each frame as it comes.

    Yield the progress from 0 to 1 after each frame. Stopping early leaves no file.
    """
    first, last = viewer.round_span(number)
    viewer.replay.shows_controls = False
    viewer.replay.jump(first)
    with exporting(path, FILM) as draft, draft.open("wb") as file:
        shown = None
        for frame, milliseconds in _frames(services, viewer, last):
            _write_frame(file, frame, shown, milliseconds)
            shown = frame
            yield (viewer.replay.position - first) / (last - first + 1)
        file.write(b";")
    yield 1.0


def _frames(services: Services, viewer: Viewer, last: int) -> Iterator[tuple[Image.Image, int]]:
    """Yield each frame that differs from the one before, with the milliseconds that it stays."""
    desktop = services.desktop
    desktop.stale = True
    frame, ticks = snapshot(services), 0
    while viewer.replay.position < last or not viewer.replay.at_rest:
        for _ in range(TICKS_A_FRAME):
            viewer.replay.playing = viewer.replay.position < last
            desktop.update(Input())
        ticks += TICKS_A_FRAME
        if desktop.stale and (following := snapshot(services)).tobytes() != frame.tobytes():
            yield frame, ticks * 1000 // TICKS
            frame, ticks = following, 0
    yield frame, LAST_FRAME_MS


def _write_frame(
    file: BinaryIO, frame: Image.Image, shown: Image.Image | None, milliseconds: int
) -> None:
    """Append a frame to a GIF. Pillow's own `save` would hold all the frames in memory."""
    box = (0, 0, *frame.size)
    if shown is None:
        file.writelines(GifImagePlugin.getheader(frame.copy(), info={"loop": 0})[0])
    else:  # write only the changed pixels, and make the rest transparent
        pixels = np.asarray(frame)
        box = ImageChops.subtract_modulo(frame, shown).getbbox() or box
        frame = Image.fromarray(np.where(pixels == np.asarray(shown), np.uint8(CLEAR), pixels))
    options = {"duration": milliseconds} | ({"transparency": CLEAR} if shown else {})
    file.writelines(GifImagePlugin.getdata(frame.crop(box), box[:2], **options))
