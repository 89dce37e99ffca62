"""Makes what the browser shows while the game loads: `index.html` and a start-up picture."""

import html
from pathlib import Path
from string import Template

import numpy as np
from PIL import Image

from remake import RESOURCES
from remake.toolbox.backdrop import Backdrop
from remake.toolbox.canvas import Canvas
from remake.toolbox.controls import draw_progress
from remake.toolbox.desktop import round_corners
from remake.toolbox.geometry import SCREEN, Rect
from remake.toolbox.palette import CLEAR, RGB
from remake.toolbox.sheets import sheet
from remake.toolbox.strings import LANGUAGES, Strings
from remake.toolbox.windows import Dialog
from remake.web.site import build_name
from remake.web.tools import ABI, PYTHON

_WELCOME = Rect(160, 150, 320, 112)
_BAR = Rect(_WELCOME.x + 112, _WELCOME.y + 66, 184, 13)


def front_page(bundles: dict[str, int]) -> str:
    """Return the text of `index.html`. `bundles` gives each download's size, Pyodide first."""
    messages = (
        f'<span lang="{language}" data-says="{key.partition(".")[2]}">{html.escape(text)}</span>'
        for language in LANGUAGES
        for key, text in Strings(language).strings.items()
        if key.startswith("page.")
    )
    return Template((RESOURCES / "web" / "index.html").read_text("utf-8")).substitute(
        build_name=build_name(),
        python=PYTHON,
        abi=ABI,
        bundles=" ".join(bundles),
        total=sum(bundles.values()),
        bar=" ".join(map(str, _BAR.inset(1))),
        languages=" ".join(LANGUAGES),
        messages="\n".join(messages),
    )


def write_pictures(folder: Path) -> None:
    screen = Canvas(SCREEN.w, SCREEN.h)
    Backdrop().draw(screen)
    Dialog(_WELCOME).draw(screen)
    screen.stamp(sheet("icon"), _WELCOME.x + 24, _WELCOME.y + 24)
    screen.label(_BAR.moved(0, -28), "Ayafuda  彩札", bold=True)
    draw_progress(screen, _BAR, 0)
    round_corners(screen)
    for name, canvas in ("start", screen), ("icon", sheet("icon")):
        picture = Image.fromarray(np.array(canvas.pixels))
        picture.putpalette(RGB.tobytes())
        picture.save(folder / f"{name}.png", transparency=CLEAR)
