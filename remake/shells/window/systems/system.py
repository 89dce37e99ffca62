"""The calls that a system may answer. This one answers none, as befits no window."""

from remake.toolbox.geometry import SCREEN

_TITLE_BAR = 32


class System:
    def work_area(self) -> tuple[int, int] | None:
        """The size of the display, less its panels."""
        return None

    def adopt_window(self) -> None:
        """Once, when pyxel has opened it."""

    def allow_input_method(self, allowed: bool) -> None:
        """Every tick. An input method swallows letters, so it is for text fields only."""

    def by_position(self, code: int) -> int | None:
        """On a layout without Latin letters, the American key in this key's place."""
        return None

    def largest_scale(self) -> int | None:
        """Left to itself pyxel fills three quarters at most: single size, on 1080 lines."""
        if area := self.work_area():
            return max(1, min(area[0] // SCREEN.w, (area[1] - _TITLE_BAR) // SCREEN.h))
        return None
