"""Defines the base class of scenes, which fill the screen behind the windows."""

from remake.toolbox.canvas import Canvas
from remake.toolbox.fields import TextField
from remake.toolbox.geometry import Point
from remake.toolbox.input import Input
from remake.toolbox.pad import Pad
from remake.toolbox.palette import rgb
from remake.toolbox.words import Words


class Backdrop:
    """A backdrop fills the screen behind the windows. This base class draws a grey desktop."""

    @property
    def busy(self) -> bool:
        """Return True if the cursor should be the wristwatch."""
        return False

    @property
    def can_wait(self) -> bool:
        """Return True if this scene may be paused while a menu, dialog or window is active."""
        return True

    @property
    def focused_field(self) -> TextField | None:
        return None

    @property
    def takes_input(self) -> bool:
        """Return True if this scene handles input, so that a click can make it active."""
        return type(self).handle is not Backdrop.handle

    def handle(self, input: Input) -> None:
        pass

    def pointed_at(self, point: Point) -> object:
        """Return the thing under a point. A pointer that stays on one thing causes no redraw."""
        return point

    def explain(self, words: Words, point: Point) -> str:
        """Return the Balloon Help text for what is at a point, or "" if there is none."""
        return ""

    def pad(self, words: Words) -> Pad:
        """Return the text and controls that a web page shows for this scene, as HTML."""
        return Pad()

    def advice(self, words: Words) -> str:
        """Return a tutorial's current instruction, if any, to show above the page's controls."""
        return ""

    def facts(self, words: Words) -> list[str]:
        """Return sentences that say what is on the table, for someone who cannot see it."""
        return []

    def tick(self) -> bool:
        """Advance by one tick, and return True if the screen needs drawing again."""
        return False

    def draw(self, canvas: Canvas) -> None:
        pixels = canvas.pixels
        pixels[:] = rgb(0x999999)
        pixels[::2, ::2] = pixels[1::2, 1::2] = rgb(0x777777)
