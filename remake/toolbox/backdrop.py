"""What fills the screen under the windows."""

from remake.toolbox.canvas import Canvas
from remake.toolbox.fields import TextField
from remake.toolbox.geometry import Point
from remake.toolbox.input import Input
from remake.toolbox.palette import rgb
from remake.toolbox.words import Words


class Backdrop:
    """By itself, the bare desktop."""

    @property
    def busy(self) -> bool:
        """Whether to show the watch."""
        return False

    @property
    def can_wait(self) -> bool:
        """If not, it goes on ticking under menus, dialogs and windows."""
        return True

    @property
    def focused_field(self) -> TextField | None:
        return None

    @property
    def takes_input(self) -> bool:
        """One that only shows something never comes in front of a window."""
        return type(self).handle is not Backdrop.handle

    def handle(self, input: Input) -> None:
        pass

    def explain(self, words: Words, point: Point) -> str:
        """Balloon Help for what is at a point."""
        return ""

    def tick(self) -> bool:
        """Move on by a tick, and say whether the picture changed."""
        return False

    def draw(self, canvas: Canvas) -> None:
        pixels = canvas.pixels
        pixels[:] = rgb(0x999999)
        pixels[::2, ::2] = pixels[1::2, 1::2] = rgb(0x777777)
