"""Provides modal dialogs, alerts, and windows with a title bar."""

from collections.abc import Callable, Iterator

from remake.toolbox.buttons import Button, Buttons
from remake.toolbox.canvas import Canvas
from remake.toolbox.geometry import DESK, NOWHERE, Point, Rect
from remake.toolbox.input import Input
from remake.toolbox.lists import ListBox
from remake.toolbox.pad import Control, Pad
from remake.toolbox.palette import (
    BLACK,
    GOLD,
    GREY,
    INDIGO,
    LAVENDER,
    NAVY,
    PALE,
    SLATE,
    WHITE,
    rgb,
)
from remake.toolbox.window_pad import window_pad
from remake.toolbox.words import LINE, Words

FRAME = 8  # the width of a dialog's border
TITLE_BAR = 19
_ALERT_LINES = 22  # the most that fit on the screen
_PRESSED_CLOSE_BOX = """
    ....#.... .#..#..#. ..#.#.#.. ......... ###...### ......... ..#.#.#.. .#..#..#. ....#....
"""

Choice = tuple[str, Callable[[], object] | None]  # a button's label, and what it does


class Dialog:
    """A modal dialog takes all input while it is open, and pauses the scene if that allows it.

    Its contents and buttons are positioned relative to the top left of `rect`.
    """

    modal = True
    takes_keys = True  # if False, keys go to the scene while this window stays open

    def __init__(self, rect: Rect) -> None:
        self.rect = rect
        self.buttons = Buttons(tabbing=True)
        self.closed = False
        self.active = True
        # Background work, advanced in spare time while this is open.
        self.work: Iterator[object] | None = None
        self._last_state: object = None

    @property
    def outline(self) -> Rect:
        return self.rect.inset(-FRAME)

    @property
    def _lists(self) -> list[ListBox]:
        return [part for part in vars(self).values() if isinstance(part, ListBox)]

    def close(self) -> None:
        self.closed = True

    def closing(self, action: Callable[[], object] | None) -> Callable[[], None]:
        """Return a function that closes this dialog and then runs `action`."""

        def close_and_act() -> None:
            self.close()
            if action:
                action()

        return close_and_act

    def add_buttons(self, words: Words, *choices: Choice) -> None:
        """Add a row of buttons that close the dialog.

        Return presses the last one. Esc presses the one that has no action, or the only one.
        """
        right = self.rect.w - 10
        for place, (label, action) in enumerate(reversed(choices)):
            width = max(words.width(words(label), bold=True) + 20, 64)
            keys: tuple[str, ...] = ("return",) if place == 0 else ()
            if action is None or len(choices) == 1:
                keys += ("escape",)
            rect = Rect(right - width, self.rect.h - 29, width, 20)
            self.buttons.insert(0, Button(rect, label, self.closing(action), keys))
            right = rect.x - 14

    def handle(self, input: Input) -> None:
        local = input.relative_to((self.rect.x, self.rect.y))
        if not self.buttons.handle(local):
            self.handle_content(local)

    def handle_content(self, input: Input) -> None:
        pass

    def explain(self, words: Words, point: Point) -> str:
        """Return the Balloon Help text for the control or content at a point on the screen."""
        local = point[0] - self.rect.x, point[1] - self.rect.y
        return (
            self.buttons.explain(words, local)
            or self.explain_content(words, local)
            or "".join(each.explain(words, local) for each in self._lists)
        )

    def explain_content(self, words: Words, point: Point) -> str:
        return ""

    def pad(self, words: Words) -> Pad:
        return window_pad(words, self.draw_content, self.buttons, self._lists)

    def shown_state(self) -> object:
        """Return what the content is drawn from. The dialog is redrawn when that changes."""
        return None

    def tick(self) -> bool:
        """Advance by one tick, and return True if the dialog needs drawing again."""
        state = self.shown_state(), [(it.enabled, it.shown, it.label) for it in self.buttons]
        changed, self._last_state = state != self._last_state, state
        return self.buttons.tick() or changed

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
    """A window has a title bar and a close box, and can be dragged. It is not modal."""

    modal = False
    closable = True

    def __init__(self, title: str, w: int, h: int, at: Point | None = None) -> None:
        """Make the window. `at` is the top left of its contents; by default it is centred."""
        middle = Rect.around((DESK.center[0], DESK.center[1] + TITLE_BAR // 2), w, h)
        super().__init__(Rect(*at, w, h) if at else middle)
        self.title = title  # the string key of the title
        self.source = Rect.around(self.rect.center, 16, 12)  # where its opening animation starts
        self.dragged: Rect | None = None  # the outline's place, during a drag
        self._drag_offset = NOWHERE
        self._closing = self._close_lit = False

    @property
    def outline(self) -> Rect:
        x, y, w, h = self.rect
        return Rect(x - 1, y - TITLE_BAR, w + 2, h + TITLE_BAR + 1)

    @property
    def close_box(self) -> Rect:
        return Rect(self.rect.x + 8, self.rect.y - 15, 11, 11)

    def place(self, at: Point, bounds: Rect = DESK) -> None:
        self.rect = Rect(*at, self.rect.w, self.rect.h)
        outline = self.outline.kept_in(bounds)
        self.rect = self.rect._replace(x=outline.x + 1, y=outline.y + TITLE_BAR)

    def is_closed_by(self, input: Input) -> bool:
        return self.closable and (
            input.key in ("w", ".") if input.command else input.key == "escape"
        )

    def on_close_box(self, point: Point) -> bool:
        return self.closable and self.close_box.inset(-3).holds(point)

    def on_title_bar(self, point: Point) -> bool:
        return point[1] < self.rect.y and not self.on_close_box(point)

    def handle(self, input: Input) -> None:
        x, y = input.pointer
        if input.pressed:
            self._closing, self.dragged = self.on_close_box(input.pointer), None
            if self.on_title_bar(input.pointer):
                self._drag_offset = x - self.outline.x, y - self.outline.y
                self.dragged = self.outline
        if self._closing:
            inside = self.on_close_box(input.pointer)
            self._closing, self._close_lit = input.down, input.down and inside
            if input.released and inside:
                self.close()
        elif self.dragged:
            self._drag(self.dragged, input)
        else:
            super().handle(input)

    def _drag(self, outline: Rect, input: Input) -> None:
        # Keep enough of the title bar on the screen for the window to be dragged again.
        bounds = DESK.inset(40 - outline.w, 0)._replace(h=DESK.h - TITLE_BAR + outline.h)
        if input.pointer != NOWHERE:
            x, y = input.pointer[0] - self._drag_offset[0], input.pointer[1] - self._drag_offset[1]
            outline = outline._replace(x=x, y=y).kept_in(bounds)
        self.dragged = outline if input.down else None
        if input.released:
            self.place((outline.x + 1, outline.y + TITLE_BAR), bounds)

    def explain(self, words: Words, point: Point) -> str:
        if point[1] < self.rect.y:
            return words.balloon("close_box" if self.on_close_box(point) else "title_bar")
        return super().explain(words, point)

    def pad(self, words: Words) -> Pad:
        pad = super().pad(words)._replace(title=words(self.title))
        if not self.closable or any(button.action == self.close for button in self.buttons):
            return pad
        close_box = Control(
            "close", words("pad.close_window"), self.close, text="✕", data={"act": "close"}
        )
        return pad._replace(bar=[close_box, *pad.bar])

    def draw_frame(self, canvas: Canvas) -> None:
        _draw_window(canvas, self.outline, canvas.words(self.title), self.active)
        if self.active and self.closable:
            box = self.close_box
            canvas.fill(box.inset(-1), PALE)
            canvas.box(box, LAVENDER, NAVY)
            if self._close_lit:
                canvas.pattern((box.x + 1, box.y + 1), _PRESSED_CLOSE_BOX, NAVY)
            else:
                canvas.fill(box.inset(2), rgb(0xAAAAAA))
                canvas.bevel(box.inset(1), LAVENDER, NAVY)
                canvas.bevel(box, NAVY, LAVENDER)


def _draw_window(canvas: Canvas, outline: Rect, title: str, active: bool) -> None:
    edge, bar = BLACK if active else SLATE, outline._replace(h=TITLE_BAR)
    canvas.fill(outline.moved(1, 1), edge)
    canvas.box(outline, WHITE, edge)
    canvas.box(bar, PALE if active else WHITE, edge)
    if active:
        canvas.bevel(bar.inset(1), LAVENDER, rgb(0x9999CC))
        for y in range(bar.y + 4, bar.y + 15, 2):
            canvas.fill(Rect(bar.x + 2, y, bar.w - 4, 1), rgb(0x777777))
        width = min(canvas.words.width(title, bold=True) + 12, bar.w - 4)
        canvas.fill(Rect.around(bar.center, width, 13), PALE)
    canvas.label(bar.moved(0, 1), title, BLACK if active else GREY, bold=True)


class Alert(Dialog):
    def __init__(
        self, words: Words, text: str, *choices: Choice, icon: Canvas | None = None
    ) -> None:
        self.text = text
        self._icon = icon or _caution()
        self._left = self._icon.rect.w + 26
        lines = words.wrap(text, 310, bold=True)
        self._shown = text if len(lines) <= _ALERT_LINES else "\n".join(lines[:_ALERT_LINES])
        height = max(min(len(lines), _ALERT_LINES) * LINE, self._icon.rect.h) + 56
        width = self._left + 320
        super().__init__(Rect((DESK.w - width) // 2, max(190 - height // 2, 40), width, height))
        self.add_buttons(words, *(choices or [("button.ok", None)]))

    def draw_content(self, canvas: Canvas) -> None:
        canvas.stamp(self._icon, 10, 9)
        canvas.paragraph(self._left, 9, 310, self._shown, bold=True)


def _caution() -> Canvas:
    sign = Canvas(35, 32)
    sign.triangle((17, 0), (0, 31), (34, 31), BLACK)
    sign.triangle((17, 4), (4, 29), (30, 29), GOLD)
    sign.pattern((16, 12), "### ### ### ### ### ### ### .#. .#. ... ... ### ### ###", BLACK)
    return sign
