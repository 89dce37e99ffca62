"""Provides a scrolling list of players, for the room's players and the queue to be banker."""

from collections.abc import Iterator, Sequence

from remake.scenes.erzhang.pieces import BRASS, BROWN, PALE_GOLD, TAN
from remake.toolbox.canvas import Canvas
from remake.toolbox.geometry import Rect
from remake.toolbox.input import Input

_ROW_HEIGHT, _BAR_WIDTH = 14, 6


class PlayerList:
    def __init__(self, rect: Rect) -> None:
        self.rect = rect
        self.bar = Rect(rect.right - _BAR_WIDTH, rect.y, _BAR_WIDTH, rect.h)
        self.players: Sequence[int] = ()
        self.top = 0
        self._page = rect.h // _ROW_HEIGHT
        self._dragging_bar = False
        self._drag_origin: int | None = None  # the pointer's y that would scroll to the top

    @property
    def scrolls(self) -> bool:
        return len(self.players) > self._page

    def fill(self, players: Sequence[int]) -> None:
        self.players = players
        self._scroll_to(self.top)

    def __iter__(self) -> Iterator[tuple[int, Rect]]:
        """Yield each visible player with the rect of their row."""
        x, y, width, _ = self.rect
        if self.scrolls:
            width -= _BAR_WIDTH
        for row, player in enumerate(self.players[self.top : self.top + self._page]):
            yield player, Rect(x, y + _ROW_HEIGHT * row, width, _ROW_HEIGHT)

    def handle(self, input: Input, by_keys: bool = False) -> bool:
        """Scroll by drag, wheel or page keys, and return True if the input was used."""
        if input.pressed:
            self._dragging_bar = self.scrolls and self.bar.inset(-3, 0).holds(input.pointer)
            held = self.scrolls and self.rect.holds(input.pointer)
            self._drag_origin = input.pointer[1] + _ROW_HEIGHT * self.top if held else None
        elif not input.down:
            self._dragging_bar, self._drag_origin = False, None
        if self._dragging_bar:
            part = (input.pointer[1] - self.bar.y) / self.bar.h
            self._scroll_to(round(part * len(self.players) - self._page / 2))
        elif self._drag_origin is not None:
            self._scroll_to(round((self._drag_origin - input.pointer[1]) / _ROW_HEIGHT))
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
        canvas.box(thumb := Rect(bar.x, y, _BAR_WIDTH, height), BRASS, BROWN, 2)
        canvas.fill(thumb.inset(1)._replace(w=1), PALE_GOLD)
