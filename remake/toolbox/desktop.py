"""Holds the scene, its windows and the menu bar, routes input to them, and draws them."""

from collections import deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager

from remake.toolbox.backdrop import Backdrop
from remake.toolbox.balloons import BalloonHelp
from remake.toolbox.canvas import Canvas
from remake.toolbox.cursors import Cursor, Shape
from remake.toolbox.fields import Clipboard, MemoryClipboard, TextField
from remake.toolbox.geometry import NOWHERE, SCREEN, Point, Rect
from remake.toolbox.input import DoubleClickGuard, Input
from remake.toolbox.menu_bar import BAR, MenuBar, menu_pad
from remake.toolbox.menus import Menu
from remake.toolbox.pad import Control, Pad, Row, pad_words
from remake.toolbox.palette import BLACK
from remake.toolbox.windows import Dialog, Window
from remake.toolbox.words import Words
from remake.toolbox.zoom import Zooms

_CORNER = (5, 3, 2, 1, 1)  # how many pixels are black in each row of a rounded screen corner


class Desktop:
    def __init__(
        self,
        words: Words,
        menus: Callable[[], Sequence[Menu]],
        places: Mapping[str, Point] | None = None,
        on_move: Callable[[], object] | None = None,
    ) -> None:
        self.screen = Canvas(SCREEN.w, SCREEN.h, words)
        self.backdrop = Backdrop()
        self.windows: list[Dialog] = []  # from back to front
        # A window that lies over the others and stays when the scene changes. It never takes the
        # keyboard or pauses the scene.
        self.floating: Window | None = None
        self.menu_bar = MenuBar(words)
        self.stale = True  # the screen needs drawing again
        self.balloons = False  # whether Balloon Help is on
        self.clipboard: Clipboard = MemoryClipboard()
        self.share: Callable[[str], None] | None = None  # opens the device's Share dialog
        self.places = dict(places or {})  # where each moved window is, by its title
        self.on_move = on_move
        self.news: deque[str] = deque(maxlen=8)  # sentences waiting for a screen reader
        self._menus = menus
        self._pointer, self._touch = NOWHERE, False
        self._pointed_at: object = None  # the scene, and the thing in it that was last pointed at
        self._cursor = Cursor()
        self._only_moved = False  # the cursor needs moving, and nothing else may have changed
        self._inactive: list[Dialog] = []  # windows that stay visible while the scene is active
        self._grabbed: Dialog | Backdrop | None = None  # what the mouse button went down on
        self._guard = DoubleClickGuard()
        self._help = BalloonHelp()
        self._zooms = Zooms()
        self._taking_picture = False

    @property
    def dialog(self) -> Dialog | None:
        """Return the modal dialog that is taking all input, if there is one."""
        return self.windows[-1] if self.windows and self.windows[-1].modal else None

    @property
    def front(self) -> Dialog | None:
        """Return the active window or dialog, or None if the scene itself is active."""
        return self.windows[-1] if self.windows and self.windows[-1] not in self._inactive else None

    @property
    def waiting(self) -> bool:
        """Return True if the scene is paused because a window or a dialog is active."""
        return self.front is not None and self.backdrop.can_wait

    @property
    def field(self) -> TextField | None:
        """Return the text field that has the keyboard focus, if any."""
        return self.front.buttons.field if self.front else self.backdrop.focused_field

    @property
    def field_rect(self) -> Rect | None:
        """Return the screen rectangle of the text field that has the keyboard focus, if any."""
        origin = self.front.rect if self.front else SCREEN
        return self.field.rect.moved(origin.x, origin.y) if self.field else None

    @property
    def typing(self) -> bool:
        return self.field is not None

    def open(self, window: Dialog) -> None:
        """Show a window, in place of any other of its class, and under any modal dialog."""
        window.closed = False
        if window.modal:
            self.menu_bar.close()
        else:
            others = [other for other in self.windows if type(other) is not type(window)]
            if isinstance(window, Window) and window not in self.windows:
                self._place(window)
            self.windows = others
            self._inactive = [other for other in others if other in self._inactive]
        self.windows = sorted([*self.windows, window], key=lambda each: each.modal)
        self.stale = True

    def open_floating(self, window: Window) -> None:
        self._place(window)
        self.floating, self.stale = window, True

    def _place(self, window: Window) -> None:
        """Put a window where it was last left, and zoom it open from the pointer."""
        window.place(self.places.get(window.title, (window.rect.x, window.rect.y)))
        if SCREEN.holds(self._pointer):
            window.source = Rect.around(self._pointer, 16, 12)
        self._zooms.begin(window, opening=True)

    @property
    def _layers(self) -> list[Dialog]:
        """Every window from back to front, with the floating one under any modal dialog."""
        floating = [self.floating] if self.floating else []
        return sorted([*self.windows, *floating], key=lambda each: each.modal)

    def show(self, backdrop: Backdrop) -> None:
        self.backdrop, self.windows, self.stale = backdrop, [], True
        self._zooms.clear()
        self.menu_bar.close()
        self.news.clear()

    def pad(self) -> Pad:
        """Return the HTML controls of the open menu, or of the front window, or of the scene."""
        words = pad_words(self.screen.words)
        if self.menu_bar.open is not None:
            return menu_pad(words, self.menu_bar)
        pad, advice = (self.front or self.backdrop).pad(words), self.backdrop.advice(words)
        if self.floating and not self.dialog:
            more = self.floating.pad(words)
            close = Control(self.floating, words("pad.close_window"), self.floating.close)
            pad = pad._replace(rows=[*pad.rows, Row([more.title]), *more.rows, Row([close])])
        return pad._replace(rows=[Row([advice]), *pad.rows]) if advice else pad

    def open_menus(self) -> None:
        """Pull down the first menu that can be used, as F10 does."""
        self._install_menus()
        self.menu_bar.handle(Input(key="f10"))

    def ignore_second_click(self) -> None:
        """Ignore the second click of a double click, since what is under the pointer changed."""
        self._guard.forget_target()

    @contextmanager
    def taking_picture(self) -> Iterator[None]:
        """Leave the cursor, Balloon Help and menu and window animations out of a screenshot."""
        self._zooms.clear()
        self.menu_bar.end_flash()
        self._taking_picture = self.stale = True
        try:
            yield
        finally:
            self._taking_picture, self.stale = False, True

    def _part_at(self, point: Point) -> Dialog | Backdrop:
        return next((w for w in reversed(self._layers) if w.outline.holds(point)), self.backdrop)

    def update(self, input: Input) -> None:
        busy = self.backdrop.busy
        idle = Input(input.pointer, command=input.command, shift=input.shift, touch=self._touch)
        moved = input.pointer != self._pointer
        self.stale |= input != idle or (moved and bool(self._layers or input.touch))
        self._only_moved |= moved
        self._pointer, self._touch = input.pointer, input.touch
        self._tick(self._zooms)
        self._tick(self.menu_bar)
        if input.pressed or input.key:
            self._install_menus()
        on_menus = self.menu_bar.open is not None or BAR.holds(input.pointer)
        input = self._guard.filter(
            input, self.menu_bar if on_menus else self._part_at(input.pointer)
        )

        # While a menu is open nothing else runs, as on a Macintosh.
        if blocked := self.menu_bar.handle(input):
            self.stale, self._grabbed = True, None
        elif dialog := self.dialog:
            self._grabbed = None
            dialog.handle(input)
            self._tick(dialog)
            blocked = True
        else:
            self._route_input(self._offer_to_floating(input))
            for window in self.windows[:]:
                self._tick(window)
        if self.floating:
            self._tick(self.floating)
        self._remove_closed_windows()
        if not self.backdrop.can_wait or not (blocked or self.front):
            self._tick(self.backdrop)
            self._remove_closed_windows()
        self.stale |= busy != self.backdrop.busy
        self.stale |= self._help.update(self._explanation(input) if self.balloons else None)

    def _tick(self, part: Backdrop | Dialog | MenuBar | Zooms) -> None:
        if part.tick():  # `self.stale |= ...` would lose a change that the tick makes to `stale`
            self.stale = True

    def _remove_closed_windows(self) -> None:
        for window in [window for window in self._layers if window.closed]:
            if window is self.floating:
                self.floating = None
            else:
                self.windows.remove(window)
            self.stale = True
            if isinstance(window, Window):
                self._zooms.begin(window, opening=False)

    def _offer_to_floating(self, input: Input) -> Input:
        """Let the floating window take what is meant for it, and return the rest of the input."""
        window = self.floating
        if window is None:
            return input
        closes_another = any(
            each.is_closed_by(input) for each in self.windows if isinstance(each, Window)
        )
        if window.is_closed_by(input) and not closes_another:
            window.close()
            return Input()
        under = self._part_at(input.pointer)
        if input.pressed and under is window:
            self._grabbed = window
        held = not input.pressed and (input.down or input.released)
        if (self._grabbed if held else under) is not window:
            return input
        self._send_to_window(window, input._replace(key=""))
        return input.without_mouse()

    def _route_input(self, input: Input) -> None:
        """Send input to the active window or scene. A click on another one only activates it."""
        under, top = self._part_at(input.pointer), self.windows[-1] if self.windows else None
        if input.pressed:
            self._grabbed = under
            if under is not (self.front or self.backdrop):
                self._bring_forward(under)
                if not (isinstance(under, Window) and under.on_title_bar(input.pointer)):
                    self._grabbed = None
        if isinstance(top, Window) and top.is_closed_by(input):
            top.close()
            return
        if top and not top.takes_keys and input.plain_key not in ("", "pageup", "pagedown"):
            self._bring_forward(self.backdrop)
        mouse = self._grabbed if input.pressed or input.down or input.released else under
        front, seen = self.front, Input()
        if front:
            self._send_to_window(front, input if mouse is front else input.without_mouse())
        else:
            seen = input if mouse is self.backdrop else input.without_mouse()
        backdrop = self.backdrop
        backdrop.handle(seen)
        # Redraw if the pointer is now on another part of the scene, as after a dialog closes.
        before, self._pointed_at = self._pointed_at, (backdrop, backdrop.pointed_at(seen.pointer))
        self.stale |= before != self._pointed_at

    def _bring_forward(self, part: Dialog | Backdrop) -> None:
        if isinstance(part, Dialog):
            self.open(part)
        elif part.takes_input:
            self._inactive = self.windows[:]
            for window in self.windows:  # the scene would cover them, so close them
                if window.takes_keys and isinstance(window, Window) and window.closable:
                    window.close()

    def _send_to_window(self, window: Dialog, input: Input) -> None:
        dragging = isinstance(window, Window) and (window.dragged or input.pressed)
        before = window.rect
        window.handle(input)
        if isinstance(window, Window) and dragging and window.rect != before:
            self.places[window.title] = window.rect.x, window.rect.y
            if self.on_move:
                self.on_move()
        self.stale |= bool(dragging)

    def _explanation(self, input: Input) -> tuple[str, Point | Rect] | None:
        point, words = input.pointer, self.screen.words
        if self.menu_bar.open is not None or BAR.holds(point):
            return self.menu_bar.explain(point)
        under = self._part_at(point)
        if input.down or not SCREEN.holds(point) or (self.dialog and under is not self.dialog):
            return None
        if isinstance(under, Window) and under not in (self.front, self.floating):
            return words.balloon("inactive_window"), point
        if under is self.backdrop and self.front:
            return (
                (words.balloon("inactive_backdrop"), point) if self.backdrop.takes_input else None
            )
        return under.explain(words, point), point

    def _install_menus(self) -> None:
        if self.menu_bar.open is None:
            self.menu_bar.install(self._menus(), self.screen.words, self.dialog is not None)

    def draw(self) -> bool:
        """Draw the screen if anything has changed, and return True if it was drawn."""
        self._zooms.note_frame()
        moved, self._only_moved = self._only_moved, False
        if not self.stale:
            if moved:
                self._cursor.erase(self.screen)
                self._cursor.draw(self.screen, self._cursor_shape(), self._pointer)
            return moved
        self.stale, screen, front = False, self.screen, self.front
        self.backdrop.draw(screen)
        for window in self._layers:
            window.active = window is front or (window is self.floating and not self.dialog)
            if not self._zooms.hides(window):
                window.draw(screen)
        self._zooms.draw(screen)
        for window in self._layers:
            if isinstance(window, Window) and window.active and window.dragged:
                screen.dotted(window.dragged)
                screen.dotted(window.dragged.inset(1))
        self._install_menus()
        self.menu_bar.draw(screen)
        round_corners(screen)
        if not self._taking_picture:
            self._help.draw(screen)
            if not self._touch:
                self._cursor.draw(screen, self._cursor_shape(), self._pointer)
        return True

    def _cursor_shape(self) -> Shape:
        front = self.front
        if self.menu_bar.open is not None:
            return "arrow"
        if front:
            fields = [
                field.rect.moved(front.rect.x, front.rect.y) for field in front.buttons.fields
            ]
        else:
            fields = [self.field.rect] if self.field else []
        if any(rect.holds(self._pointer) for rect in fields):
            return "beam"
        return "watch" if self.backdrop.busy and not front else "arrow"


def round_corners(screen: Canvas) -> None:
    for row, width in enumerate(_CORNER):
        for y in row, -1 - row:
            screen.pixels[y, :width] = screen.pixels[y, -width:] = BLACK
