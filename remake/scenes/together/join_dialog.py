"""The Join a Table dialog takes a link, or a server's address and a table's code."""

from collections.abc import Callable, Sequence
from functools import partial

from remake.events import RefusedError, require
from remake.net.links import Link, parse_link
from remake.scenes.services import Services
from remake.scenes.together.notices import failure_message
from remake.storage.server_tokens import RecentTable
from remake.toolbox.canvas import Canvas
from remake.toolbox.fields import TextField
from remake.toolbox.geometry import Rect
from remake.toolbox.input import Input
from remake.toolbox.lists import ListBox
from remake.toolbox.palette import BLACK, SLATE
from remake.toolbox.transcript import speak, unspoken
from remake.toolbox.windows import Dialog
from remake.toolbox.words import LINE

_LEFT = 124


class JoinDialog(Dialog):
    """This dialog asks which table to join, and lists the tables last visited."""

    def __init__(
        self,
        services: Services,
        recent: Sequence[RecentTable],
        join: Callable[[Link], None],
        address: str | None = None,
    ) -> None:
        super().__init__(Rect(90, 90, 460, 236 if recent else 160))
        words = services.words
        self._services, self._recent, self._join = services, recent, join
        first = address or (recent[0].link if recent else "")
        self.address = TextField(
            words, Rect(_LEFT, 36, 322, 22), first, help="balloon.join.address"
        )
        self.code = TextField(words, Rect(_LEFT, 84, 90, 22), help="balloon.join.code")
        for field in (self.code, self.address) if address else (self.address, self.code):
            self.buttons.add_field(field)
        self.list = ListBox(
            Rect(_LEFT, 120, 322, 70), 17, self._draw_row, self._fill_in_recent, clicks=1
        )
        self.list.count = len(recent)
        self.add_buttons(
            words,
            ("button.cancel", None),
            ("button.new_table", partial(self._submit, wants_code=False)),
            ("button.join", partial(self._submit, wants_code=True)),
        )

    def closing(self, action: Callable[[], object] | None) -> Callable[[], None]:
        """Close the dialog only on Cancel, so that a mistyped address can be corrected."""

        def act() -> None:
            if action:
                action()
            else:
                self.close()

        return act

    def _fill_in_recent(self, row: int) -> None:
        self.address.text, self.code.text = self._recent[row].link, ""

    def _submit(self, wants_code: bool) -> None:
        # A code in the code field overrides one in the address field's link.
        code = self.code.text.strip() if wants_code else ""
        address = self.address.text.partition("#")[0] if code else self.address.text
        if "/" in code:  # a whole link was pasted into the code field
            address, code = code, ""
        try:
            link = parse_link(address, code)
            require(link.code or not wants_code, "code")
        except RefusedError as error:
            self._services.sound("beep")
            self._services.alert(failure_message(self._services.words, error.why))
        else:
            self._join(link if wants_code else Link(link.server))

    def handle(self, input: Input) -> None:
        if self._recent and input.plain_key in ("up", "down"):
            self.list.handle(input)
            self._fill_in_recent(self.list.selected)
        else:
            super().handle(input)

    def handle_content(self, input: Input) -> None:
        if self._recent:
            self.list.handle(input)

    def draw_content(self, canvas: Canvas) -> None:
        words = canvas.words
        canvas.text(14, 10, words("join.title"), bold=True)
        rows = {"address": self.address.rect, "code": self.code.rect}
        if self._recent:
            self.list.draw(canvas)
            with unspoken(canvas) as label:  # which must come just before the list
                canvas.label(Rect(14, 120, _LEFT - 18, 22), words("join.recent"), BLACK, "left")
            speak(canvas, self.list.rect.moved(0, -LINE), *label)
        for key, rect in rows.items():
            canvas.label(Rect(14, rect.y, _LEFT - 18, 22), words(f"join.{key}"), BLACK, "left")
        canvas.label(Rect(_LEFT, 60, 322, 16), words("join.example"), SLATE, "left")
        canvas.label(Rect(_LEFT + 98, 84, 224, 22), words("join.code_note"), SLATE, "left")

    def _draw_row(self, canvas: Canvas, row: int, rect: Rect) -> None:
        words, table = canvas.words, self._recent[row]
        link = words.legible(table.link.partition("://")[2])
        canvas.label(Rect(rect.x + 4, rect.y, 226, rect.h), link, BLACK, "left")
        game = words.strings.get(f"games.{table.game}", "")
        canvas.label(Rect(rect.right - 70, rect.y, 66, rect.h), game, SLATE, "right")
