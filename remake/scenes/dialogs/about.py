"""The About box, and the choice between the two tables."""

from collections.abc import Callable, Sequence

from remake import __version__
from remake.ayafuda import Card
from remake.referee.erzhang.view import RoomView
from remake.scenes.ayafuda.pieces import face
from remake.toolbox.brush import brush
from remake.toolbox.canvas import Canvas
from remake.toolbox.geometry import Rect
from remake.toolbox.palette import BLACK, SLATE
from remake.toolbox.windows import Dialog
from remake.toolbox.words import LINE, Words


class About(Dialog):
    def __init__(self, words: Words) -> None:
        super().__init__(Rect(110, 90, 420, 290))
        self.add_buttons(words, ("button.ok", None))

    def draw_content(self, canvas: Canvas) -> None:
        for place, code in enumerate(("R9", "GR", "B2", "Y8", "WC")):
            canvas.stamp(face(Card.parse(code)), 14 + 44 * place, 12 + 3 * abs(place - 2))
        brush(canvas, (334, 46), "large", "彩札", BLACK)
        canvas.text(334, 78, f"Ayafuda {__version__}", SLATE, "center")
        canvas.paragraph(14, 118, 392, canvas.words("about.text"))


class OtherGames(Dialog):
    def __init__(
        self, words: Words, game: str, notes: Sequence[str], go: Callable[[], None]
    ) -> None:
        """`notes` say what becomes of the game that is left, as keys in the strings."""
        self._game = game
        self.text = "\n".join([words(f"games.{game}_blurb"), "", *map(words, notes)]).strip()
        super().__init__(Rect(140, 130, 360, 106 + LINE * len(words.wrap(self.text, 332))))
        self.add_buttons(words, ("button.cancel", None), ("button.go_there", go))

    def draw_content(self, canvas: Canvas) -> None:
        strip, title = {"ayafuda": ("large", "彩札"), "erzhang": ("doors", "温州二张")}[self._game]
        brush(canvas, (180, 32), strip, title, BLACK)
        canvas.paragraph(14, 64, 332, self.text)


def room_warnings(view: RoomView) -> list[str]:
    """What leaving the room now would mean, as keys in the strings."""
    holds = {
        "leave.stakes_open": any(bet.player == view.you for bet in view.bets),
        "leave.stakes_settled": view.showing and view.you in view.showing.players,
        "leave.bank": view.banker == view.you,
        "leave.coins_kept": True,
    }
    return [key for key, true in holds.items() if true]
