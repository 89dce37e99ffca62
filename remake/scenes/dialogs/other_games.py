"""The Other Games dialog describes another game, and says what happens to the current one."""

from collections.abc import Callable, Sequence

from remake.toolbox.brush import brush
from remake.toolbox.canvas import Canvas
from remake.toolbox.geometry import Rect
from remake.toolbox.palette import BLACK
from remake.toolbox.windows import Dialog
from remake.toolbox.words import LINE, Words


class OtherGames(Dialog):
    def __init__(
        self,
        words: Words,
        game: str,
        lettering: tuple[str, str],
        notes: Sequence[str],
        go: Callable[[], None],
    ) -> None:
        """Make the dialog. `notes` are string keys that say what happens to the current game."""
        self._lettering = lettering
        self.text = "\n".join([words(f"games.{game}_blurb"), "", *map(words, notes)]).strip()
        super().__init__(Rect(140, 130, 360, 106 + LINE * len(words.wrap(self.text, 332))))
        self.add_buttons(words, ("button.cancel", None), ("button.go_there", go))

    def draw_content(self, canvas: Canvas) -> None:
        brush(canvas, (180, 32), *self._lettering, BLACK)
        canvas.paragraph(14, 64, 332, self.text)
