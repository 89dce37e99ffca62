"""Every screen of the tour, in every language."""

from itertools import combinations

import numpy as np
import pytest
from PIL import Image

from remake.toolbox.canvas import Canvas
from remake.toolbox.menus import balloon_of
from remake.toolbox.pages import HEIGHT, Pages
from remake.toolbox.words import LANGUAGES, Words
from tests.support import GOLDEN
from tests.tour import tour


def unexplained(desktop):
    """The menu items, and the front window's controls, that have no balloon."""
    words, window = desktop.screen.words, desktop.front
    for menu in desktop.menu_bar.menus:
        for item in filter(None, menu.items):
            below = [(each, item) for each in item.items if each] or [(item, None)]
            yield from (pair[0].label for pair in below if not balloon_of(words, *pair))
    if window:
        for control in [*(each for each in window.buttons if each.shown), *window.buttons.fields]:
            help = window.explain(words, control.rect.moved(*window.rect[:2]).center)
            if help in ("", words.balloon("dimmed")):
                yield control


def overlap(a, b):
    return a.x < b.right and b.x < a.right and a.y < b.bottom and b.y < a.bottom


@pytest.mark.parametrize("language", LANGUAGES)
def test_all_is_explained_no_text_is_cut_and_the_golden_screens_hold(
    tmp_path, monkeypatch, language
):
    cut, bottoms, shorten, paragraph = [], [], Words.shorten, Canvas.paragraph

    def noting_cuts(words, text, width, bold=False):
        cut.extend([text] * (words.width(text, bold) > width))
        return shorten(words, text, width, bold)

    def noting_bottoms(*arguments, **options):
        bottoms.append(paragraph(*arguments, **options))
        return bottoms[-1]

    monkeypatch.setattr(Words, "shorten", noting_cuts)
    monkeypatch.setattr(Canvas, "paragraph", noting_bottoms)
    golden = {path.stem: path for path in (GOLDEN / "screens").glob(f"*-{language}.png")}
    assert golden
    for name, person in tour(tmp_path, language):
        screen = person.screen()
        assert list(unexplained(person.desktop)) == [], name
        if any(isinstance(window, Pages) for window in person.desktop.windows):
            assert bottoms[-1] <= HEIGHT - 34, name
        for window in person.desktop.windows:
            rects = [button.rect for button in window.buttons if button.shown]
            assert not any(overlap(*pair) for pair in combinations(rects, 2)), name
        if path := golden.pop(f"{name}-{language}", None):
            with Image.open(path) as expected:
                assert (np.asarray(expected) == screen).all(), name
    assert (cut, golden) == ([], {})
