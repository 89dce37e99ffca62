"""Runs the pad: the HTML controls shown beside the screen, for phones and screen readers."""

import json
import zlib
from collections import deque
from collections.abc import Callable, Iterable
from itertools import count

import numpy as np
from numpy.typing import NDArray

from remake.shells.page.pad_html import PadHtml
from remake.toolbox.backdrop import Backdrop
from remake.toolbox.canvas import Canvas
from remake.toolbox.desktop import Desktop
from remake.toolbox.geometry import NOWHERE, Rect
from remake.toolbox.input import Input
from remake.toolbox.pad import Control, Pad, Row, pad_words
from remake.toolbox.palette import CLEAR
from remake.toolbox.windows import Dialog
from remake.toolbox.words import Words

REFRESH_TICKS = 6  # during an animation, ten refreshes a second are enough
SETTLE_TICKS = 24  # a window's text is read out once it has stopped changing for this long
SHORT_OF_TIME = 10  # a screen reader is told when this many seconds are left
_LOG_LENGTH = 30  # enough to look back over the moves since the last turn


class PagePad:
    def __init__(
        self,
        desktop: Desktop,
        show: Callable[[str], None],
        palette: Callable[[], NDArray[np.uint8]],
    ) -> None:
        """Set up the page's HTML controls. `show` is called with their JSON when they change."""
        self.on = False
        self._desktop, self._show, self._palette = desktop, show, palette
        self._front: object = None
        self._screen = 0  # counts the changes of what is in front
        self._keys: dict[object, str] = {}
        self.pictures: dict[str, Canvas] = {}
        self._stale = self._short_of_time = False
        self._json = self._prompt = ""
        self._said: deque[tuple[int, str]] = deque(maxlen=_LOG_LENGTH)
        self._numbers = count()
        self._lines: list[str] = []
        self._lines_said: list[str] = []
        self._since_refresh = self._since_change = 0

    @property
    def offer(self) -> str:
        """The label of the hidden button with which a screen reader turns on the HTML controls."""
        return self._desktop.screen.words("pad.offer")

    def turn_on(self) -> None:
        self.on = True
        self.invalidate()

    def invalidate(self) -> None:
        """Have the HTML controls rebuilt in the next frame."""
        self._stale, self._since_refresh = True, REFRESH_TICKS

    def frame(self, ticks: int, redrawn: bool) -> None:
        self._since_refresh += ticks
        self._since_change += ticks
        settled = self._lines != self._lines_said and self._since_change >= SETTLE_TICKS
        self._stale |= redrawn or settled or bool(self._desktop.news)
        if self.on and self._stale and self._since_refresh >= REFRESH_TICKS:
            self._stale, self._since_refresh = False, 0
            self._refresh()

    def press(self, key: str) -> None:
        """Press the HTML control with this key, unless it has since gone or been disabled."""
        if (control := self._find(key)) and control.enabled:
            control.press()
        self._desktop.stale = True
        self.invalidate()

    def set_text(self, key: str, text: str) -> None:
        """Set the text of the field with this key, leaving out characters that it refuses."""
        if (control := self._find(key)) and control.field:
            control.field.text = ""
            control.field.replace(text)
        self._desktop.stale, self._json = True, ""  # the field may now differ from the last JSON
        self.invalidate()

    def picture(self, name: str) -> bytes:
        """Return the RGBA bytes of a named picture in the HTML controls that were last shown."""
        pixels = self.pictures[name].pixels
        alpha = np.where(pixels == CLEAR, 0, 255).astype(np.uint8)
        return np.dstack([self._palette()[pixels], alpha]).tobytes()

    def _find(self, key: str) -> Control | None:
        return next((each for each in self._pad().controls if self._key_of(each) == key), None)

    def _pad(self) -> Pad:
        """Return the HTML controls for the frontmost dialog, menu or table.

        It adds the ☰ button for the menus, and the ? button that describes the table in words.
        """
        desktop, words = self._desktop, pad_words(self._desktop.screen.words)
        in_menu = desktop.menu_bar.open is not None
        front = "menu" if in_menu else desktop.front
        if (front, desktop.backdrop) != self._front:
            self._front, self._keys, self._lines_said = (front, desktop.backdrop), {}, []
            self._screen += 1
        pad, more = desktop.pad(), []
        if not (in_menu or desktop.dialog):
            more.append(Control("menus", words("pad.menus"), desktop.open_menus, text="☰"))
        if not (in_menu or isinstance(front, _FactsList)) and desktop.backdrop.facts(words):
            more.append(Control("facts", words("pad.facts"), self._list_facts, text="?"))
        more = [each._replace(data={"act": str(each.key)}) for each in more]
        return pad._replace(bar=[*more, *pad.bar])

    def _list_facts(self) -> None:
        desktop, words = self._desktop, pad_words(self._desktop.screen.words)
        desktop.open(_FactsList(words, desktop.backdrop))
        desktop.news.append("\n".join(desktop.backdrop.facts(words)))

    def _refresh(self) -> None:
        pad, desktop, self.pictures = self._pad(), self._desktop, {}
        self._say(desktop.news)
        self._lines_said = [*self._lines_said, *desktop.news]  # a note may repeat the news
        desktop.news.clear()
        if pad.prompt and pad.prompt != self._prompt:
            self._say([pad.prompt])
        self._prompt = pad.prompt
        short_of_time = pad.must_act and 0 < (pad.seconds or 0) <= SHORT_OF_TIME
        if short_of_time and not self._short_of_time:
            self._say([desktop.screen.words("told.time_left", n=pad.seconds)])
        self._short_of_time = short_of_time
        self._say_settled([] if pad.quiet else [*filter(None, (pad.title, *pad.lines))])
        html = PadHtml(desktop.screen.words, self._key_of, self._name_picture)
        tree = html.page(pad, self._said)
        text = json.dumps([self._screen, tree], ensure_ascii=False)
        if text != self._json:
            self._json = text
            self._show(text)

    def _say(self, sentences: Iterable[str]) -> None:
        self._said.extend((next(self._numbers), each) for each in sentences)

    def _say_settled(self, lines: list[str]) -> None:
        """Give the screen reader a window's new lines of text, once they have stopped changing."""
        if lines != self._lines:
            self._lines, self._since_change = lines, 0
        elif self._since_change >= SETTLE_TICKS and lines != self._lines_said:
            if new := [line for line in lines if line not in self._lines_said]:
                self._say(["\n".join(new)])
            self._lines_said = lines

    def _key_of(self, control: Control) -> str:
        return self._keys.setdefault(control.key, f"{self._screen}.{len(self._keys)}")

    def _name_picture(self, picture: Canvas) -> str:
        checksum = zlib.crc32(picture.pixels.tobytes() + self._palette().tobytes())
        name = f"{picture.rect.w} {picture.rect.h} {checksum}"
        self.pictures[name] = picture
        return name


class _FactsList(Dialog):
    """Describes the table in words, on the pad only. Like any dialog, it pauses a local game."""

    def __init__(self, words: Words, scene: Backdrop) -> None:
        super().__init__(Rect(*NOWHERE, 0, 0))
        self._scene = scene
        self.add_buttons(words, ("button.close", None))

    def handle_content(self, input: Input) -> None:
        if input.pressed:  # the dialog is invisible on the screen, so any click closes it
            self.close()

    def draw(self, canvas: Canvas) -> None:
        pass

    def pad(self, words: Words) -> Pad:
        rows = [Row([fact]) for fact in self._scene.facts(words)]
        return Pad(rows, self.buttons.controls(words), words("pad.facts"), quiet=True)
