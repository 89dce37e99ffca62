"""The rows of the player list and of the queue, with a scroll bar as slim as a chopstick."""

from collections.abc import Iterator, Sequence

from remake.scenes.erzhang.pieces import BRASS, BROWN, PALE_GOLD, TAN
from remake.toolbox.canvas import Canvas
from remake.toolbox.geometry import Rect
from remake.toolbox.input import Input

ROW, BAR = 14, 6


class PlayerList:
    def __init__(self, rect: Rect) -> None:
        self.rect = rect
        self.bar = Rect(rect.right - BAR, rect.y, BAR, rect.h)
        self.players: Sequence[int] = ()
        self.top = 0
        self._page = rect.h // ROW
        self._dragging = False
        self._grip: int | None = None  # how far down the whole list it is held

    @property
    def scrolls(self) -> bool:
        return len(self.players) > self._page

    def fill(self, players: Sequence[int]) -> None:
        self.players = players
        self._scroll_to(self.top)

    def __iter__(self) -> Iterator[tuple[int, Rect]]:
        """The players in view, and their lines."""
        x, y, width, _ = self.rect
        for row, player in enumerate(self.players[self.top : self.top + self._page]):
            yield player, Rect(x, y + ROW * row, width - BAR * self.scrolls, ROW)

    def handle(self, input: Input, by_keys: bool = False) -> bool:
        """Whether the input was meant for this list."""
        if input.pressed:
            self._dragging = self.scrolls and self.bar.inset(-3, 0).holds(input.pointer)
            held = self.scrolls and self.rect.holds(input.pointer)
            self._grip = input.pointer[1] + ROW * self.top if held else None
        elif not input.down:
            self._dragging, self._grip = False, None
        if self._dragging:
            part = (input.pointer[1] - self.bar.y) / self.bar.h
            self._scroll_to(round(part * len(self.players) - self._page / 2))
        elif self._grip is not None:
            self._scroll_to(round((self._grip - input.pointer[1]) / ROW))
        elif input.wheel and self.rect.holds(input.pointer):
            self._scroll_to(self.top - input.wheel)
        elif by_keys and input.plain_key in ("pageup", "pagedown"):
            self._scroll_to(self.top + self._page * (1 if input.key == "pagedown" else -1))
        else:
            return False
        return True

    def _scroll_to(self, top: int) -> None:
        self.top = max(min(top, len(self.players) - self._page), 0)

    def draw_bar(self, canvas: Canvas) -> None:
        if not self.scrolls:
            return
        bar, count = self.bar, len(self.players)
        height = max(bar.h * self._page // count, 10)
        y = bar.y + (bar.h - height) * self.top // (count - self._page)
        canvas.fill(bar, TAN)
        canvas.box(thumb := Rect(bar.x, y, BAR, height), BRASS, BROWN, 2)
        canvas.fill(thumb.inset(1)._replace(w=1), PALE_GOLD)
