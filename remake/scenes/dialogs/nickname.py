"""This dialog lets the person choose a nickname and a portrait."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

from remake import nicknames
from remake.events import RefusedError
from remake.nicknames import YOU
from remake.scenes.portraits import FRAMED, PORTRAITS, Mood, framed, portrait_for
from remake.scenes.services import Services
from remake.toolbox.buttons import Button
from remake.toolbox.canvas import Canvas
from remake.toolbox.fields import TextField
from remake.toolbox.geometry import Rect
from remake.toolbox.pad import Control
from remake.toolbox.palette import BLACK, INDIGO, SLATE, WHITE
from remake.toolbox.windows import Dialog
from remake.toolbox.words import LINE, Words

_COLUMNS, _PROMPT_WIDTH = 5, 344


@dataclass(eq=False)
class _PortraitButton(Button):
    who: str = ""
    chosen: Callable[[], str | None] = field(kw_only=True)

    focus_keys = ("space",)

    def draw(self, canvas: Canvas, lit: bool, focused: bool = False) -> None:
        chosen = self.chosen() == self.who
        if chosen or lit:
            canvas.fill(self.rect.inset(-4), BLACK, 4)
            canvas.frame(self.rect.inset(-1), WHITE)
        if focused:
            canvas.frame(self.rect.inset(-2), INDIGO)
            canvas.frame(self.rect.inset(-3), INDIGO)
        mood = Mood.PLEASED if chosen else Mood.CALM
        canvas.stamp(framed(self.who, mood), self.rect.x, self.rect.y)

    def control(self, words: Words) -> Control:
        name, chosen = words(f"face.{self.who}"), self.chosen() == self.who
        return super().control(words)._replace(name=name, checked=chosen)


class NicknameDialog(Dialog):
    """This dialog saves a nickname and a portrait. With no nickname, the person is "You"."""

    def __init__(
        self, services: Services, then: Callable[[], object], prompt: str = "", suggestion: str = ""
    ) -> None:
        """Make the dialog, which calls `then` after saving.

        When a shared table asks for a name, `prompt` says why. The field then starts with
        `suggestion`, which is also used if the field is left empty.
        """
        words, settings = services.words, services.settings
        lines = len(words.wrap(prompt, _PROMPT_WIDTH, bold=True))
        self._top = 10 + LINE * max(lines, 2) if prompt else 0
        super().__init__(Rect(134, 90 - self._top // 2, 372, 268 + self._top))
        # At a shared table no portrait is preselected, so that the table can give an unused one.
        usual = None if prompt else portrait_for(settings.name or YOU, settings.portrait)
        self.portrait = usual or settings.portrait
        self._services, self._then = services, then
        self.prompt, self._suggestion = prompt, suggestion
        rect, name = Rect(110, 12 + self._top, 150, 22), suggestion or settings.name or ""
        self.name = TextField(words, rect, name, accepts=nicknames.fits, help="balloon.nickname")
        self.buttons.add_field(self.name)
        self.add_buttons(
            words,
            ("button.cancel", None),
            ("button.sit_down" if prompt else "button.ok", self._save),
        )
        self.buttons[:0] = [self._portrait_button(*each) for each in enumerate(PORTRAITS)]

    def _portrait_button(self, place: int, who: str) -> Button:
        row, column = divmod(place, _COLUMNS)
        rect = Rect(16 + 70 * column, 88 + self._top + 70 * row, *FRAMED)
        choose = partial(setattr, self, "portrait", who)
        return _PortraitButton(
            rect, "", choose, who=who, chosen=lambda: self.portrait, help="balloon.portrait"
        )

    def _save(self) -> None:
        try:
            name = nicknames.nickname(self.name.text)
        except RefusedError:  # the field is blank, since it accepts no other invalid name
            name = self._suggestion
        self._services.choose(name=name or None, portrait=self.portrait)
        self._then()

    def draw_content(self, canvas: Canvas) -> None:
        words, top = canvas.words, self._top
        if self.prompt:
            canvas.paragraph(14, 12, _PROMPT_WIDTH, self.prompt, bold=True)
        canvas.label(Rect(14, top + 12, 92, 22), words("nickname.name"), BLACK, "left", bold=True)
        canvas.text(110, top + 39, words("nickname.limit"), SLATE)
        canvas.text(14, top + 64, words("nickname.portrait"), bold=True)
