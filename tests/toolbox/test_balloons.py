from itertools import product

import pytest

from remake.app.bench.autopilot import click, press
from remake.toolbox.balloon_help import REST_TICKS
from remake.toolbox.balloons import draw_balloon
from remake.toolbox.geometry import DESK, Rect
from remake.toolbox.input import Input
from remake.toolbox.lists import ListBox
from remake.toolbox.windows import Window
from remake.toolbox.words import LANGUAGES
from tests.support import Person


@pytest.fixture
def said(mac, monkeypatch):
    """What a balloon says when the pointer rests at a point."""
    texts = []
    monkeypatch.setattr(
        "remake.toolbox.balloon_help.draw_balloon", lambda *given: texts.append(given[3])
    )

    def said(point):
        mac.do(Input(point), then=REST_TICKS)
        texts.clear()
        mac.draw()
        return "".join(texts)

    return said


def test_balloons_come_only_when_asked_for(mac, said):
    assert said((300, 300)) == ""
    mac.choose("Show Balloons")
    assert said((301, 300)) == "The table."
    mac.choose("Hide Balloons")
    assert said((300, 300)) == ""


def test_every_part_of_a_window_has_its_balloon(mac, said):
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
    assert list(map(said, parts.values())) == [mac.words(f"balloon.{part}") for part in parts]


def test_under_a_dialog_only_it_is_explained(mac, said):
    mac.balloons = True
    assert said(next(press(mac.alert(), 0)).pointer) == mac.words("balloon.button.cancel")
    assert said((300, 400)) == ""


def test_a_menu_and_its_dimmed_item(mac, said):
    mac.balloons = True
    title, cut = mac.menu_bar.route_to("Cut")
    assert said(title) == mac.words("balloon.edit.title")
    mac.do(*click(title))
    assert said(cut).split("\n") == [mac.words("balloon.edit.cut"), mac.words("balloon.dimmed")]


def test_a_balloon_leaves_nothing_stale_and_then_costs_no_drawing(mac):
    mac.balloons = True
    first, *_, last = mac.watch(*[Input((300, 300))] * (REST_TICKS + 1))
    assert (first != last).any()
    mac.do(Input((300, 300)))
    assert not mac.draw()


def test_every_button_has_a_balloon(mac):
    labels = [key for key in mac.words.strings if key.startswith("button.")]
    assert [label for label in labels if not mac.words.balloon(label)] == []


@pytest.mark.parametrize("side", ["above", "below", "left", "right"])
def test_a_balloon_stays_on_the_screen_and_off_its_tip(mac, side):
    for tip in product((0, 320, 639), (20, 240, 479)):
        body = draw_balloon(mac.screen, tip, "Title", "Some words. " * 9, side)
        assert body == body.kept_in(DESK)
        assert not body.holds(tip)


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_menu_item_has_its_own_balloon_though_another_control_has_its_words(tmp_path, language):
    person = Person(tmp_path, lang=language)
    person.app.games.erzhang.start()
    person.screen()
    words, bar = person.app.services.words, person.desktop.menu_bar

    def said(label):
        *way, item = bar.route_to(label)
        for point in way:
            person.click(point)
        help, _ = bar.explain(item)
        bar.close()
        person.wait(40)
        return help.split("\n")[0]

    for key in "edit.undo", "edit.clear", "menu.quit":
        assert said(words(key)) == words.balloon(key)
    assert said(words("machine.iici")) == words.balloon("menu.machine")
