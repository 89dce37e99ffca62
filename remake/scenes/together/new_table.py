"""This dialog opens a new shared table, on this computer or on a running server."""

from collections.abc import Callable
from functools import partial
from typing import Literal

from remake.ai.regulars import HABITS
from remake.net.protocol import CreateTable
from remake.scenes.services import Services
from remake.toolbox.canvas import Canvas
from remake.toolbox.controls import RadioButton
from remake.toolbox.geometry import Rect
from remake.toolbox.palette import SLATE
from remake.toolbox.steppers import Stepper
from remake.toolbox.windows import Choice, Dialog
from remake.toolbox.words import LINE

Game = Literal["ayafuda", "erzhang"]
_ROW_TOPS: dict[Game, int] = {"ayafuda": 36, "erzhang": 82}
_WIDTH, _NOTE_TOP = 420, 158
USUAL_REGULARS = 3


def regulars_stepper(rect: Rect, choose: Callable[[int], object]) -> Stepper[int]:
    return Stepper(rect, "lobby.regulars", range(len(HABITS) + 1), str, choose)


class NewTableDialog(Dialog):
    """This dialog asks which game a new table plays, and with how many computer players."""

    def __init__(
        self,
        services: Services,
        create: Callable[[CreateTable], None],
        hosting: bool,
        reopen: Callable[[], None] | None = None,
    ) -> None:
        """Make the dialog. With `reopen`, it also offers the table that the host last quit."""
        words = services.words
        notes = [words("new_table.opens_to_network")] if hosting else []
        choices: list[Choice] = [("button.cancel", None), ("button.open_table", self._open)]
        if reopen:
            notes.append(words("new_table.stopped"))
            choices.append(("button.reopen", reopen))
        self.text = "\n\n".join(notes)
        height = _NOTE_TOP + 44
        if notes:
            height += LINE * len(words.wrap(self.text, _WIDTH - 28))
        super().__init__(Rect(110, 230 - height // 2, _WIDTH, height))
        self.game: Game = "ayafuda"
        self._services, self._create = services, create
        self._title = "new_table.host" if hosting else "new_table.title"
        self.regulars = regulars_stepper(Rect(33, 124, 300, 20), self._set_regulars)
        self.add_buttons(words, *choices)
        self.buttons[:0] = [*map(self._radio_button, _ROW_TOPS), *self.regulars.arrows]
        self._set_regulars(USUAL_REGULARS)

    def _radio_button(self, game: Game) -> RadioButton:
        return RadioButton(
            Rect(14, _ROW_TOPS[game], 200, 20),
            f"games.{game}",
            partial(self._pick, game),
            ("up" if game == "ayafuda" else "down",),
            checked=lambda: self.game == game,
            help="balloon.new_table.game",
        )

    def _pick(self, game: Game) -> None:
        self.game = game
        self._set_regulars(self.regulars.value)

    def _set_regulars(self, count: int) -> None:
        self.regulars.set(count, changeable=self.game == "erzhang")

    def _open(self) -> None:
        if self.game == "erzhang":
            self._create(CreateTable("erzhang", computers=self.regulars.value))
        else:
            self._create(CreateTable("ayafuda", level=self._services.level))

    def draw_content(self, canvas: Canvas) -> None:
        words = canvas.words
        canvas.text(14, 10, words(self._title), bold=True)
        for game, y in _ROW_TOPS.items():
            canvas.label(
                Rect(33, y + 20, _WIDTH - 47, 16), words(f"new_table.{game}"), SLATE, "left"
            )
        if self.game == "erzhang":
            self.regulars.draw(canvas)
        canvas.paragraph(14, _NOTE_TOP, _WIDTH - 28, self.text)
