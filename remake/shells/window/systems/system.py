"""Defines the calls that each operating system implements. The defaults here do nothing."""

from remake.toolbox.geometry import SCREEN

_TITLE_BAR = 32


class System:
    def has_bare_screen(self) -> bool:
        """Return whether there is a screen to draw on without a desktop, as on a handheld."""
        return False

    def display_size(self) -> tuple[int, int] | None:
        return None

    def work_area(self) -> tuple[int, int] | None:
        """Return the display's size without its task bar or panels, or None if it is unknown."""
        return None

    def set_up_window(self, least_width: int, least_height: int) -> None:
        """Set up the window. This is called once, after pyxel has opened it."""

    def allow_input_method(self, allowed: bool) -> None:
        """Turn the input method (IME) on or off. This is called every tick.

        An input method intercepts letter keys, so it is allowed only in text fields.
        """

    def us_key_at(self, code: int) -> int | None:
        """Return the key in the same position on a US keyboard, if the layout is not Latin."""
        return None

    def largest_scale(self) -> int | None:
        """Return the largest whole scale at which the window fits the display, if that is known.

        pyxel's own choice fills at most three quarters of the display, which gives a scale of 1 on
        a display of 1080 lines.
        """
        area = self.work_area()
        if area and min(area) > 0:  # a system that cannot tell may answer with zeros
            return max(1, min(area[0] // SCREEN.w, (area[1] - _TITLE_BAR) // SCREEN.h))
        return None
