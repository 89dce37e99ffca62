"""Makes what the browser shows while the game loads: `index.html`, a picture and icons."""

import html
import json
from pathlib import Path
from string import Template

import numpy as np
from PIL import Image

from remake.toolbox.backdrop import Backdrop
from remake.toolbox.canvas import Canvas
from remake.toolbox.controls import draw_progress
from remake.toolbox.desktop import round_corners
from remake.toolbox.geometry import SCREEN, Rect
from remake.toolbox.palette import BLACK, CLEAR, CREAM, PALE, RGB
from remake.toolbox.sheets import sheet
from remake.toolbox.strings import LANGUAGES, Strings
from remake.toolbox.windows import Window
from remake.web.parts import START, font_part
from remake.web.site import WEB, build_name
from remake.web.tools import ABI, PYTHON

ICON_SIZES = 192, 512
_WINDOW = Window("games.ayafuda", 512, 376)  # where the title will open
_BAR = Rect.around((_WINDOW.rect.center[0], _WINDOW.rect.y + 343), 320, 13)


def front_page(sizes: dict[str, int]) -> str:
    """Return the text of `index.html`. `sizes` has the size in bytes of each bundle to download."""
    messages = (
        f'<span lang="{language}" data-says="{key.partition(".")[2]}">{html.escape(text)}</span>'
        for language in LANGUAGES
        for key, text in Strings(language).strings.items()
        if key.startswith("page.")
    )
    start = {}
    for language in LANGUAGES:
        parts = "pyodide", *START, font_part(Strings(language)("language.font"))
        start[language] = {part: sizes.get(part, 0) for part in parts}
    scripts = sorted({path.name for path in WEB.glob("*.js")} - {"service_worker.js"})
    preloads = (
        f'<link rel="modulepreload" href="{build_name()}/{name}">'
        for name in (*scripts, "pyodide.mjs")
    )
    return Template((WEB / "index.html").read_text("utf-8")).substitute(
        build_name=build_name(),
        python=PYTHON,
        abi=ABI,
        start=html.escape(json.dumps(start)),
        preloads="\n".join(preloads),
        bar=" ".join(map(str, _BAR.inset(1))),
        languages=" ".join(LANGUAGES),
        messages="\n".join(messages),
    )


def write_pictures(folder: Path) -> None:
    screen, title, icon = Canvas(SCREEN.w, SCREEN.h), sheet("title"), sheet("icon")
    Backdrop().draw(screen)
    _WINDOW.draw(screen)
    screen.fill(_WINDOW.rect, PALE)
    panel = title.rect.moved(_WINDOW.rect.x + 10, _WINDOW.rect.y + 10)
    screen.frame(panel.inset(-1), BLACK)
    screen.stamp(title, panel.x, panel.y)
    draw_progress(screen, _BAR, 0)
    round_corners(screen)
    for name, canvas in ("start", screen), ("icon", icon):
        _picture(canvas).save(folder / f"{name}.png", transparency=CLEAR)
    for size in ICON_SIZES:
        # A home screen may crop the icon to a circle, so it has a wide, opaque margin.
        side = size // (size * 2 // 3 // icon.rect.w)
        tile = Canvas(side, side)
        tile.fill(tile.rect, CREAM)
        tile.stamp(icon, *Rect.around(tile.rect.center, icon.rect.w, icon.rect.h)[:2])
        enlarged = _picture(tile).resize((size, size), Image.Resampling.NEAREST)
        enlarged.save(folder / f"icon-{size}.png")


def _picture(canvas: Canvas) -> Image.Image:
    picture = Image.fromarray(np.array(canvas.pixels))
    picture.putpalette(RGB.tobytes())
    return picture
