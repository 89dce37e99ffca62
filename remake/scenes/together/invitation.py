"""Draw the invitation to a shared table: its QR code, its table code and its link."""

from functools import lru_cache

import numpy as np

from remake.net.links import Link
from remake.toolbox.canvas import Canvas
from remake.toolbox.geometry import Rect
from remake.toolbox.palette import BLACK, CREAM, NAVY, SLATE, WHITE

QR_SIZE = 148
_MARGIN = 4  # a scanner needs this many white squares around a QR code


@lru_cache(4)
def qr_code(text: str) -> Canvas:
    import segno  # imported here because it would add about 30 ms to every start

    modules = np.pad(np.array(segno.make_qr(text, error="L").matrix, bool), _MARGIN)
    scale = max(QR_SIZE // len(modules), 1)
    dots = modules.repeat(scale, 0).repeat(scale, 1)
    picture = Canvas(*dots.shape)
    picture.pixels[:] = np.where(dots, BLACK, WHITE)
    return picture


def draw_invitation(canvas: Canvas, rect: Rect, link: Link) -> None:
    words, square = canvas.words, Rect(rect.x, rect.y, QR_SIZE, QR_SIZE)
    canvas.fill(square, WHITE)
    picture = qr_code(str(link))
    canvas.stamp(picture, *Rect.around(square.center, *picture.rect[2:])[:2])
    canvas.frame(square, BLACK)

    plate = Rect(square.right + 10, rect.y + 18, rect.w - QR_SIZE - 10, 40)
    canvas.label(plate._replace(y=rect.y, h=16), words("lobby.code"), SLATE)
    canvas.box(plate, CREAM, BLACK, 4)
    code = words.legible(link.code or "")[:8]
    letters = Canvas(words.width(code, bold=True) + 1, 16, words)
    letters.text(0, 0, code, NAVY, bold=True)
    canvas.stretch(letters, Rect.around(plate.center, 2 * letters.rect.w, 32).moved(1, 2))

    line = Rect(rect.x, square.bottom + 4, rect.w, 16)
    canvas.label(line, words.legible(str(link)), BLACK, "left", bold=True)
