"""Modal dialogs, alerts, and windows with a title bar."""

from collections.abc import Callable, Iterator
from typing import Any

from remake.toolbox.buttons import Button, Buttons
from remake.toolbox.canvas import Canvas
from remake.toolbox.geometry import DESK, Point, Rect
from remake.toolbox.input import Input
from remake.toolbox.palette import BLACK, GOLD, INDIGO, LAVENDER, PALE, SILVER, WHITE, rgb
from remake.toolbox.words import LINE, Words

FRAME = 8  # a dialog's border
TITLE_BAR = 19

Choice = tuple[str, Callable[[], object] | None]  # a button's label, and what it does


class Dialog:
    """Modal: while it is up, nothing else takes input, and the scene behind it stands still.

    Its contents and buttons are placed from the top left of `rect`.
    """

    modal = True
    takes_keys = True  # if not, they go to the scene, though Esc still closes it

    def __init__(self, rect: Rect) -> None:
        self.rect = rect
        self.buttons = Buttons(tabbing=True)
        self.closed = False
        self.work: Iterator[Any] | None = None  # stepped in spare time, while this is open

    @property
    def outline(self) -> Rect:
        return self.rect.inset(-FRAME)

    def close(self) -> None:
        self.closed = True

    def closing(self, action: Callable[[], object] | None) -> Callable[[], None]:
        def close_and_act() -> None:
            self.close()
            if action:
                action()

        return close_and_act

    def add_buttons(self, words: Words, *choices: Choice) -> None:
        """Buttons that close it. The last is the default, and Esc is the one with no action."""
        right = self.rect.w - 10
        for place, (label, action) in enumerate(reversed(choices)):
            width = max(words.width(words(label), bold=True) + 20, 64)
            keys = ("return",) * (place == 0) + ("escape",) * (action is None)
            rect = Rect(right - width, self.rect.h - 29, width, 20)
            self.buttons.insert(0, Button(rect, label, self.closing(action), keys))
            right = rect.x - 14

    def handle(self, input: Input) -> None:
        local = input.relative_to((self.rect.x, self.rect.y))
        if not self.buttons.handle(local):
            self.handle_content(local)

    def handle_content(self, input: Input) -> None:
        pass

    def tick(self) -> bool:
        """Whether it needs drawing again."""
        return self.buttons.tick()

    def draw(self, canvas: Canvas) -> None:
        self.draw_frame(canvas)
        with canvas.moved_to((self.rect.x, self.rect.y)):
            self.draw_content(canvas)
            self.buttons.draw(canvas)

    def draw_frame(self, canvas: Canvas) -> None:
        outline = self.outline
        canvas.box(outline, WHITE)
        canvas.bevel(outline.inset(1), LAVENDER, INDIGO)
        canvas.frame(outline.inset(2), rgb(0xBBBBBB))
        canvas.bevel(outline.inset(3), INDIGO, LAVENDER)
        canvas.frame(outline.inset(4), BLACK)

    def draw_content(self, canvas: Canvas) -> None:
        pass


class Window(Dialog):
    """Has a title bar and a close box, can be dragged, and lets the game go on behind it."""

    modal = False

    def __init__(self, title: str, w: int, h: int) -> None:
        super().__init__(Rect.around((DESK.center[0], DESK.center[1] + TITLE_BAR // 2), w, h))
        self.title = title  # a key in the strings
        self._grip: Point | None = None

    @property
    def outline(self) -> Rect:
        x, y, w, h = self.rect
        return Rect(x - 1, y - TITLE_BAR, w + 2, h + TITLE_BAR + 1)

    @property
    def close_box(self) -> Rect:
        return Rect(self.rect.x + 8, self.rect.y - 15, 11, 11)

    def handle(self, input: Input) -> None:
        x, y = input.pointer
        if (
            input.key == "escape"
            or (input.command and input.key in ("w", "."))
            or (input.pressed and self.close_box.inset(-3).holds(input.pointer))
        ):
            self.close()
        elif input.pressed and y < self.rect.y:
            self._grip = x - self.rect.x, y - self.rect.y
        elif self._grip and input.down:
            reach = Rect(40 - self.rect.w, DESK.y + TITLE_BAR, 0, 0)
            reach = reach._replace(w=DESK.w - 2 * reach.x, h=DESK.h - TITLE_BAR + self.rect.h)
            self.rect = self.rect._replace(x=x - self._grip[0], y=y - self._grip[1]).kept_in(reach)
        else:
            self._grip = None
            super().handle(input)

    def draw_frame(self, canvas: Canvas) -> None:
        draw_window(canvas, self.outline, canvas.words(self.title))
        canvas.fill(self.close_box.inset(-1), PALE)
        canvas.fill(self.close_box, SILVER)
        canvas.bevel(self.close_box, INDIGO, LAVENDER)
        canvas.bevel(self.close_box.inset(1), LAVENDER, INDIGO)


def draw_window(canvas: Canvas, outline: Rect, title: str) -> None:
    canvas.fill(outline.moved(1, 1), BLACK)
    canvas.box(outline, WHITE)
    bar = outline._replace(h=TITLE_BAR)
    canvas.box(bar, PALE)
    canvas.bevel(bar.inset(1), WHITE, SILVER)
    for y in range(bar.y + 4, bar.y + 15, 2):
        canvas.fill(Rect(bar.x + 2, y, bar.w - 4, 1), rgb(0x777777))
    canvas.fill(Rect.around(bar.center, canvas.words.width(title, bold=True) + 14, 13), PALE)
    canvas.label(bar, title, bold=True)


class Alert(Dialog):
    def __init__(self, words: Words, text: str, *choices: Choice) -> None:
        self.text = text
        self._lines = words.wrap(text, 290)[:16]
        height = max(len(self._lines) * LINE, 32) + 54
        super().__init__(Rect(140, max(190 - height // 2, 40), 360, height))
        self.add_buttons(words, *(choices or [("button.ok", None)]))

    def draw_content(self, canvas: Canvas) -> None:
        canvas.triangle((27, 8), (10, 39), (44, 39), BLACK)
        canvas.triangle((27, 12), (14, 37), (40, 37), GOLD)
        canvas.pattern((26, 20), "### ### ### ### ### ### ### .#. .#. ... ... ### ### ###", BLACK)
        for row, line in enumerate(self._lines):
            canvas.text(58, 9 + row * LINE, line)
