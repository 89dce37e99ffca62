"""One scene, the windows over it and the menu bar: who gets the input, and when to draw."""

from collections.abc import Callable, Sequence

from remake.toolbox.canvas import Canvas
from remake.toolbox.cursors import cursor
from remake.toolbox.geometry import NOWHERE, SCREEN
from remake.toolbox.input import Input
from remake.toolbox.menus import Menu, MenuBar
from remake.toolbox.palette import BLACK, GREY
from remake.toolbox.windows import Dialog
from remake.toolbox.words import Words

_CORNER = (5, 3, 2, 1, 1)  # black pixels in each row


class Backdrop:
    """What fills the screen under the windows."""

    @property
    def busy(self) -> bool:
        """Whether to show the watch."""
        return False

    def handle(self, input: Input) -> None:
        pass

    def tick(self) -> bool:
        """Move on by a tick, and say whether the picture changed."""
        return False

    def draw(self, canvas: Canvas) -> None:
        canvas.fill(SCREEN, GREY)


class Desktop:
    def __init__(self, words: Words, menus: Callable[[], Sequence[Menu]]) -> None:
        self.screen = Canvas(SCREEN.w, SCREEN.h, words)
        self.backdrop = Backdrop()
        self.windows: list[Dialog] = []
        self.menu_bar = MenuBar()
        self.stale = True
        self._menus = menus
        self._pointer = NOWHERE
        self._pointed = self.backdrop, NOWHERE
        self._grabbed: Dialog | None = None  # where the mouse button went down

    @property
    def dialog(self) -> Dialog | None:
        """The modal dialog that has the floor."""
        return self.windows[-1] if self.windows and self.windows[-1].modal else None

    def open(self, window: Dialog) -> None:
        """Show a window, in place of any other of its class, and under any modal dialog."""
        window.closed = False
        if not window.modal:
            self.windows = [other for other in self.windows if type(other) is not type(window)]
        self.windows = sorted([*self.windows, window], key=lambda each: each.modal)
        self.stale = True

    def show(self, backdrop: Backdrop) -> None:
        self.backdrop, self.windows, self.stale = backdrop, [], True
        self.menu_bar.close()

    def update(self, input: Input) -> None:
        busy = self.backdrop.busy
        if input != Input(self._pointer, command=input.command, shift=input.shift):
            self.stale = True
        self._pointer = input.pointer
        if input.pressed or input.key:
            self._install_menus()

        if dialog := self.dialog:
            dialog.handle(input)
            self._tick(dialog)
        elif self.menu_bar.handle(input):
            self.stale = True
        else:
            self._share(input)
            for window in self.windows[:]:
                self._tick(window)
            if not self.dialog:
                self._tick(self.backdrop)
        self.windows = [window for window in self.windows if not window.closed]
        self.stale |= busy != self.backdrop.busy

    def _tick(self, part: Backdrop | Dialog) -> None:
        if part.tick():  # not `|=`, which would undo what the tick itself marks as stale
            self.stale = True

    def _share(self, input: Input) -> None:
        """The mouse goes to what it is over, and the keys to the front window."""
        under = next((w for w in reversed(self.windows) if w.outline.holds(input.pointer)), None)
        if input.pressed:
            self._grabbed = under
            if under:
                self.open(under)
        elif input.down or input.released:
            under = self._grabbed
        front = self.windows[-1] if self.windows else None
        mouse = input._replace(key="")
        if front:
            front.handle(input if front is under else input.without_mouse())
        if under and under is not front:
            under.handle(mouse)
        left = mouse if front and front.takes_keys else input
        left = left.without_mouse() if under else left
        self.backdrop.handle(left)
        # The scene may only now learn where the pointer went while a dialog or a menu had it.
        self.stale |= self._pointed != (self.backdrop, left.pointer)
        self._pointed = self.backdrop, left.pointer

    def _install_menus(self) -> None:
        if self.menu_bar.open is None:
            self.menu_bar.install(self._menus(), self.screen.words)

    def draw(self) -> bool:
        """Draw the screen if anything has changed, and say whether it had."""
        if not self.stale:
            return False
        self.stale, screen = False, self.screen
        self.backdrop.draw(screen)
        for window in self.windows:
            window.draw(screen)
        self._install_menus()
        self.menu_bar.draw(screen, enabled=not self.dialog)
        self._round_corners()
        sprite, reach = cursor(
            self.backdrop.busy and not self.windows and self.menu_bar.open is None
        )
        screen.stamp(sprite, self._pointer[0] - reach, self._pointer[1] - reach)
        return True

    def _round_corners(self) -> None:
        pixels = self.screen.pixels
        for row, width in enumerate(_CORNER):
            for y in row, -1 - row:
                pixels[y, :width] = pixels[y, -width:] = BLACK
