"""Checks every screen of the tour in every language.

Each screen is a subtest, which passes or fails by itself under the screen's name. The names are
known only by walking the tour, so parametrizing by them would need a second walk or a stored list.
"""

from itertools import combinations, pairwise

import numpy as np
import pytest
from PIL import Image

from remake.toolbox.canvas import Canvas
from remake.toolbox.menus import balloon_of
from remake.toolbox.pages import HEIGHT, Pages
from remake.toolbox.strings import LANGUAGES
from remake.toolbox.words import Words
from tests.support import GOLDEN
from tests.tour import screens, walks

TOP_OF_PAGE_BUTTONS = HEIGHT - 34
# These lines of a screen's pad must follow each other, wherever the screen draws them.
READ_TOGETHER = {
    "lobby-en": "The table's code\nKQ7M2X",
    "lobby-guest-en": "Match length, 2 laps\nComputer players, Weekend Players\nTime",
    "join-en": "A link has it already.\nRecent tables",
    "grades-en": "Grade B-\n14.0 points a round",
    "review-en": "Luck +244\nThe costliest of 2 mistakes",
}


class TextLog:
    """Records which texts were shortened to fit, and where the last paragraph ended."""

    def __init__(self, monkeypatch):
        self._shortened, self.paragraph_bottom = [], 0
        shorten, paragraph = Words.shorten, Canvas.paragraph

        def logged_shorten(words, text, width):
            if words.width(text) > width:
                self._shortened.append(text)
            return shorten(words, text, width)

        def logged_paragraph(*arguments, **options):
            self.paragraph_bottom = paragraph(*arguments, **options)
            return self.paragraph_bottom

        monkeypatch.setattr(Words, "shorten", logged_shorten)
        monkeypatch.setattr(Canvas, "paragraph", logged_paragraph)

    def take_shortened(self):
        """Return the texts that were shortened since the last call."""
        shortened, self._shortened = self._shortened, []
        return shortened


def without_balloons(desktop):
    """Yield the menu items, and the front window's controls, that have no Balloon Help."""
    words, window = desktop.screen.words, desktop.front
    for menu in desktop.menu_bar.menus:
        for item in filter(None, menu.items):
            pairs = [(child, item) for child in item.items if child] or [(item, None)]
            yield from (each.label for each, parent in pairs if not balloon_of(words, each, parent))
    if window:
        for control in [*(each for each in window.buttons if each.shown), *window.buttons.fields]:
            help = window.explain(words, control.rect.moved(*window.rect[:2]).center)
            if help in ("", words.balloon("dimmed")):
                yield control


def overlapping_buttons(desktop):
    for window in desktop.windows:
        for first, second in combinations([each for each in window.buttons if each.shown], 2):
            a, b = first.rect, second.rect
            if a.x < b.right and b.x < a.right and a.y < b.bottom and b.y < a.bottom:
                yield first.label, second.label


def check_pad(desktop):
    """Every button of the front window is on the pad once, and every control has a name."""
    controls = list(desktop.pad().controls)
    keys = [control.key for control in controls]
    assert all(control.name for control in controls)
    assert len(set(keys)) == len(keys)
    if desktop.front and desktop.menu_bar.open is None:
        assert [
            each.label for each in desktop.front.buttons if each.shown and each not in keys
        ] == []


def check_screen(person, text_log, golden_path):
    pixels, desktop = person.screen(), person.desktop
    assert text_log.take_shortened() == []
    assert list(without_balloons(desktop)) == []
    assert list(overlapping_buttons(desktop)) == []
    titles = list(map(desktop.menu_bar.title_rect, range(len(desktop.menu_bar.menus))))
    assert all(left.right <= right.x for left, right in pairwise(titles))
    check_pad(desktop)
    if any(isinstance(window, Pages) for window in desktop.windows):
        assert text_log.paragraph_bottom <= TOP_OF_PAGE_BUTTONS
    if golden_path:
        with Image.open(golden_path) as golden:
            changed_pixels = np.count_nonzero(np.asarray(golden) != pixels)
        assert changed_pixels == 0


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_screen_fits_has_balloons_and_matches_its_golden_picture(
    subtests, tmp_path, monkeypatch, language
):
    text_log = TextLog(monkeypatch)
    unreached = {path.stem: path for path in (GOLDEN / "screens").glob(f"*-{language}.png")}
    assert unreached or language != "en"  # a new language has no golden screens
    for walk in walks():
        with subtests.test(walk=f"{walk.__module__}.{walk.__name__}"):
            for name, person in screens(walk, tmp_path, language):
                with subtests.test(screen=name):
                    check_screen(person, text_log, unreached.pop(f"{name}-{language}", None))
                    lines = "\n".join(person.desktop.pad().lines)
                    assert READ_TOGETHER.get(f"{name}-{language}", "") in lines
            assert text_log.take_shortened() == []
    assert not unreached, "no walk reached these golden screens"
