"""Provides push buttons, which work by mouse and by keyboard."""

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass
from typing import ClassVar

from remake.toolbox.canvas import Canvas
from remake.toolbox.fields import TextField
from remake.toolbox.geometry import Point, Rect
from remake.toolbox.input import Clicks, Input
from remake.toolbox.pad import Block, Control, Row
from remake.toolbox.palette import BLACK, GREY, INDIGO, WHITE
from remake.toolbox.transcript import written_by
from remake.toolbox.words import Words

FLASH_TICKS = 8


@dataclass(eq=False)
class Button:
    rect: Rect
    label: str  # the string key of its text
    action: Callable[[], object]
    keys: tuple[str, ...] = ()  # keys that press it; "return" makes it the default button
    enabled: bool = True
    shown: bool = True
    _: KW_ONLY
    repeats: bool = False  # acts when pressed, and again and again while held
    help: str = ""  # the string key of its balloon; by default "balloon." and the label

    focus_keys: ClassVar[tuple[str, ...]] = ("space", "return")
    fits_in_bar: ClassVar[bool] = True  # whether the pad may put it in its bottom bar

    def holds(self, point: Point) -> bool:
        return self.rect.holds(point)

    def draw(self, canvas: Canvas, lit: bool, focused: bool = False) -> None:
        rect, ink = self.rect, BLACK if self.enabled else GREY
        if focused or "return" in self.keys:
            canvas.fill(rect.inset(-4), INDIGO if focused else ink, 8)
            canvas.fill(rect.inset(-1), WHITE, 6)
        canvas.box(rect, ink if lit else WHITE, ink, 5)
        canvas.label(rect.inset(3, 0), canvas.words(self.label), WHITE if lit else ink, bold=True)

    def explain(self, words: Words) -> str:
        return words(self.help) if self.help else words.balloon(self.label)

    def control(self, words: Words) -> Control:
        """Return this button as an HTML control. If it draws no text, its help text names it."""
        data = {"default": ""} if "return" in self.keys else {}
        rect = self.rect if self.shown else None
        control = Control(self, "", self.action, self.enabled, data=data, rect=rect)
        if written := written_by(lambda canvas: self.draw(canvas, False), words):
            return control._replace(name=" ".join(each.text for each in written))
        picture = Canvas(self.rect.w, self.rect.h, words)
        with picture.moved_to((-self.rect.x, -self.rect.y)):
            self.draw(picture, False)
        return control._replace(name=self.explain(words), picture=picture)

    def block(self, words: Words) -> Block | None:
        """Return this button's HTML control, and the rectangle that sets its reading order."""
        return Block(self.rect, [Row([self.control(words)])])


class Buttons(list[Button]):
    """Holds a group of buttons and text fields, and passes each click or key to the right one."""

    def __init__(self, *buttons: Button, tabbing: bool = False) -> None:
        super().__init__(buttons)
        self.fields: list[TextField] = []
        self._tabbing = tabbing
        self._focus: Button | TextField | None = None
        self._held: Button | None = None
        self._lit: Button | None = None
        self._clicks = Clicks()
        self._flash_ticks = 0
        self._pending: Button | None = None  # the button that will act once its flash ends

    @property
    def field(self) -> TextField | None:
        """Return the text field that has the keyboard focus, if any."""
        return self._focus if isinstance(self._focus, TextField) else None

    def add_field(self, field: TextField) -> TextField:
        """Add a text field and return it. The first field added gets the keyboard focus."""
        self.fields.append(field)
        self._focus = self._focus or field
        return field

    def handle(self, input: Input) -> bool:
        """Act on the input, and return True if a button or a text field used it."""
        self._clicks.update(input)
        if self._pending:
            return True
        usable = [button for button in self if button.shown and button.enabled]
        if input.pressed:
            self._held = next((button for button in usable if button.holds(input.pointer)), None)
            self._focus = next((f for f in self.fields if f.rect.holds(input.pointer)), self._focus)
        if held := self._held:
            self._track_mouse(held, held in usable and held.holds(input.pointer), input)
            return True
        if self.field and self.field.handle(input):
            return True
        key = "escape" if input.command and input.key == "." else input.plain_key
        return bool(key and (usable or self.fields)) and self._handle_key(key, input.shift, usable)

    def _track_mouse(self, held: Button, inside: bool, input: Input) -> None:
        self._lit = held if inside and input.down else None
        self._held = held if input.down else None
        if held.repeats:
            acts = input.pressed or (input.down and self._clicks.repeating)
        else:
            acts = input.released
        if inside and acts:
            held.action()

    def can_tab(self, backwards: bool) -> bool:
        """Return True if Tab would move the focus without wrapping around."""
        stops = [*self.fields, *(button for button in self if button.shown and button.enabled)]
        if self._focus not in stops:
            return bool(stops) and not backwards
        return self._focus is not stops[0 if backwards else -1]

    def _handle_key(self, key: str, shift: bool, usable: list[Button]) -> bool:
        tab_stops: list[Button | TextField] = [*self.fields, *usable]
        focus = self._focus if self._focus in tab_stops else None
        pressed = next((button for button in usable if key in button.keys), None)
        if isinstance(focus, Button) and key in focus.focus_keys:
            pressed = focus
        if pressed:
            self._lit, self._flash_ticks = pressed, FLASH_TICKS
            if key in ("return", "escape") or pressed is focus:
                self._pending = pressed
            else:  # act at once, so that a quickly typed next key is not lost
                pressed.action()
        elif self._tabbing and key in ("tab", "left", "right"):
            step = -1 if key == "left" or shift else 1
            if focus:
                self._focus = tab_stops[(tab_stops.index(focus) + step) % len(tab_stops)]
            else:
                self._focus = tab_stops[0 if step > 0 else -1]
            if self.field:
                self.field.select_all()
        else:
            return False
        return True

    def tick(self) -> bool:
        """Advance by one tick. Return True if a button's flash ended or the caret blinked."""
        blinked = bool(self.field and self.field.tick())
        if not self._flash_ticks:
            return blinked
        self._flash_ticks -= 1
        if self._flash_ticks:
            return blinked
        pressed, self._pending, self._lit = self._pending, None, None
        if pressed and pressed.shown and pressed.enabled:
            pressed.action()
        return True

    def explain(self, words: Words, point: Point) -> str:
        for button in self:
            if button.shown and button.holds(point):
                return words.dimmed(button.explain(words), button.enabled)
        return next((words(field.help) for field in self.fields if field.rect.holds(point)), "")

    def controls(self, words: Words) -> list[Control]:
        return [button.control(words) for button in self if button.shown]

    def draw(self, canvas: Canvas) -> None:
        for field in self.fields:
            field.draw(canvas, field is self._focus)
        for button in self:
            if button.shown:
                button.draw(canvas, button is self._lit, button is self._focus)
