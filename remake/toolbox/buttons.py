"""Push buttons, by mouse and by keyboard."""

from collections.abc import Callable
from dataclasses import dataclass

from remake.toolbox.canvas import Canvas
from remake.toolbox.geometry import Rect
from remake.toolbox.input import Input
from remake.toolbox.palette import BLACK, GREY, INDIGO, WHITE

FLASH_TICKS = 8


@dataclass(eq=False)
class Button:
    rect: Rect
    label: str  # a key in the strings
    action: Callable[[], object]
    keys: tuple[str, ...] = ()  # the button that answers to "return" is the default one
    enabled: bool = True
    shown: bool = True

    def holds(self, point: tuple[int, int]) -> bool:
        return self.rect.holds(point)

    def draw(self, canvas: Canvas, lit: bool, focused: bool = False) -> None:
        rect, ink = self.rect, BLACK if self.enabled else GREY
        if focused or "return" in self.keys:
            canvas.fill(rect.inset(-4), INDIGO if focused else ink, 8)
            canvas.fill(rect.inset(-1), WHITE, 6)
        canvas.box(rect, BLACK if lit else WHITE, ink, 5)
        canvas.label(rect.inset(3, 0), canvas.words(self.label), WHITE if lit else ink, bold=True)


class Buttons(list[Button]):
    """Buttons that share the mouse and the keys."""

    def __init__(self, *buttons: Button, tabbing: bool = False) -> None:
        super().__init__(buttons)
        self._tabbing = tabbing
        self._focus: Button | None = None
        self._held: Button | None = None
        self._lit: Button | None = None
        self._flash = 0
        self._pending: Button | None = None  # acts when it has flashed

    def handle(self, input: Input) -> bool:
        """Whether the input was meant for a button."""
        if self._pending:
            return True
        live = [button for button in self if button.shown and button.enabled]
        if input.pressed:
            self._held = next((button for button in live if button.holds(input.pointer)), None)
        if held := self._held:
            self._lit = held if held in live and held.holds(input.pointer) else None
            if not input.down:
                chosen, self._held, self._lit = self._lit, None, None
                if chosen and input.released:
                    chosen.action()
            return True
        key = "escape" if input.command and input.key == "." else input.plain_key
        return bool(key and live) and self._take_key(key, input.shift, live)

    def _take_key(self, key: str, shift: bool, live: list[Button]) -> bool:
        focus = self._focus if self._focus in live else None
        pressed = next((button for button in live if key in button.keys), None)
        if focus and key in ("space", "return"):
            pressed = focus
        if pressed:
            self._lit, self._flash = pressed, FLASH_TICKS
            if key in ("return", "escape") or pressed is focus:
                self._pending = pressed
            else:  # at once, so that quick typing is not lost
                pressed.action()
        elif self._tabbing and key in ("tab", "left", "right"):
            step = -1 if key == "left" or shift else 1
            self._focus = live[(live.index(focus) + step) % len(live) if focus else min(step, 0)]
        else:
            return False
        return True

    def tick(self) -> bool:
        """Whether a flash has just ended."""
        if not self._flash:
            return False
        self._flash -= 1
        if self._flash:
            return False
        pressed, self._pending, self._lit = self._pending, None, None
        if pressed and pressed.shown and pressed.enabled:
            pressed.action()
        return True

    def draw(self, canvas: Canvas) -> None:
        for button in self:
            if button.shown:
                button.draw(canvas, button is self._lit, button is self._focus)
