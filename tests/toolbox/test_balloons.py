from itertools import product

import pytest

from remake.app.autopilot import click, press
from remake.toolbox.balloons import REST_TICKS, draw_balloon
from remake.toolbox.geometry import DESK, Rect
from remake.toolbox.input import Input
from remake.toolbox.lists import ListBox
from remake.toolbox.strings import LANGUAGES
from remake.toolbox.windows import Window
from tests.support import Person


@pytest.fixture
def balloon_at(mac, monkeypatch):
    """Return a function that rests the pointer at a point and returns the balloon's text."""
    texts = []
    monkeypatch.setattr(
        "remake.toolbox.balloons.draw_balloon", lambda *given: texts.append(given[3])
    )

    def balloon_at(point):
        mac.do(Input(point), then=REST_TICKS)
        texts.clear()
        mac.draw()
        return "".join(texts)

    return balloon_at


def test_balloons_appear_only_while_balloon_help_is_on(mac, balloon_at):
    assert balloon_at((300, 300)) == ""
    mac.choose("Show Balloons")
    assert balloon_at((301, 300)) == "The table."
    mac.choose("Hide Balloons")
    assert balloon_at((300, 300)) == ""


def test_every_part_of_a_window_has_its_balloon(mac, balloon_at):
    mac.balloons = True
    mac.open(window := Window("button.ok", 100, 100, at=(100, 100)))
    window.list = ListBox(Rect(0, 0, 100, 100), 10, lambda *row: None, print)
    window.list.count = 50
    parts = {
        "close_box": window.close_box.center,
        "title_bar": (180, 90),
        "list": (120, 120),
        "scroll_arrow": (190, 105),
        "scroll_box": (190, 122),
        "scroll_bar": (190, 160),
        "inactive_backdrop": (300, 300),
    }
    assert list(map(balloon_at, parts.values())) == [mac.words(f"balloon.{part}") for part in parts]


def test_only_the_dialog_has_balloons_while_it_is_open(mac, balloon_at):
    mac.balloons = True
    assert balloon_at(next(press(mac.alert(), 0)).pointer) == mac.words("balloon.button.cancel")
    assert balloon_at((300, 400)) == ""


def test_a_menu_title_has_a_balloon_and_a_disabled_items_balloon_says_so(mac, balloon_at):
    mac.balloons = True
    title, cut = mac.menu_bar.route_to("Cut")
    assert balloon_at(title) == mac.words("balloon.edit.title")
    mac.do(*click(title))
    assert balloon_at(cut).split("\n") == [
        mac.words("balloon.edit.cut"),
        mac.words("balloon.dimmed"),
    ]


def test_a_balloon_is_drawn_when_it_appears_and_not_again(mac):
    mac.balloons = True
    first, *_, last = mac.watch(*[Input((300, 300))] * (REST_TICKS + 1))
    assert (first != last).any()
    mac.do(Input((300, 300)))
    assert not mac.draw()


def test_every_button_has_a_balloon(mac):
    labels = [key for key in mac.words.strings if key.startswith("button.")]
    assert [label for label in labels if not mac.words.balloon(label)] == []


@pytest.mark.parametrize("side", ["above", "below", "left", "right"])
def test_a_balloon_stays_on_the_screen_and_does_not_cover_its_tip(mac, side):
    for tip in product((0, 320, 639), (20, 240, 479)):
        body = draw_balloon(mac.screen, tip, "Title", "Some words. " * 9, side)
        assert body == body.kept_in(DESK)
        assert not body.holds(tip)


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_menu_item_keeps_its_balloon_when_a_button_has_the_same_label(tmp_path, language):
    person = Person(tmp_path, lang=language)
    person.app.games.erzhang.start()
    person.screen()
    words, bar = person.app.services.words, person.desktop.menu_bar

    def balloon_at(label):
        *way, item = bar.route_to(label)
        for point in way:
            person.click(point)
        help, _ = bar.explain(item)
        bar.close()
        person.wait(40)
        return help.split("\n")[0]

    for key in "edit.undo", "edit.clear", "menu.quit":
        assert balloon_at(words(key)) == words.balloon(key)
    assert balloon_at(words("machine.iici")) == words.balloon("menu.machine")
