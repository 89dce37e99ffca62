"""The About box shows the version and credits the original game."""

from remake import __version__
from remake.ayafuda import Card
from remake.scenes.ayafuda.pieces import face
from remake.toolbox.brush import brush
from remake.toolbox.canvas import Canvas
from remake.toolbox.geometry import Rect
from remake.toolbox.palette import BLACK, SLATE
from remake.toolbox.windows import Dialog
from remake.toolbox.words import Words


class About(Dialog):
    def __init__(self, words: Words) -> None:
        super().__init__(Rect(110, 82, 420, 305))
        self.add_buttons(words, ("button.ok", None))

    def draw_content(self, canvas: Canvas) -> None:
        for place, code in enumerate(("R9", "GR", "B2", "Y8", "WC")):
            canvas.stamp(face(Card.parse(code)), 14 + 44 * place, 12 + 3 * abs(place - 2))
        brush(canvas, (334, 46), "large", "彩札", BLACK)
        canvas.text(334, 78, f"Ayafuda {__version__}", SLATE, "center")
        canvas.paragraph(14, 118, 392, canvas.words("about.text"))
