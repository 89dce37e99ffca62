"""These tests feed a browser's events to the page's shell, without a browser."""

from unittest.mock import Mock

import pytest

from remake.net.links import parse_link
from remake.shells.page.events import Events, key_name
from remake.shells.page.page import PageShell
from remake.toolbox.geometry import NOWHERE
from remake.toolbox.input import Input


@pytest.fixture
def browser():
    return Mock(address="http://here:1994/", on_a_phone=False, **{"dial.return_value": None})


@pytest.fixture
def page(tmp_path, browser):
    page = PageShell(tmp_path, browser)
    page.begin("", "")
    page.frame(1)
    yield page
    page.app.close()


@pytest.mark.parametrize(
    ("key", "code", "name"),
    [
        ("Enter", "NumpadEnter", "return"),
        ("ArrowLeft", "ArrowLeft", "left"),
        ("A", "KeyQ", "a"),
        ("ф", "KeyA", "a"),
        ("&", "Digit1", "1"),
        ("F5", "F5", ""),
    ],
)
def test_a_key_is_named_by_what_it_types_or_else_where_it_lies(key, code, name):
    assert key_name(key, code) == name


def test_what_comes_between_two_frames_keeps_its_order():
    events = Events()
    for x, down in (1, True), (1, False), (5, True), (9, False):
        events.point(x, 0, down, False, False)
    events.write("明")
    assert [events.next() for _ in range(6)] == [
        Input((1, 0), pressed=True, down=True),
        Input((1, 0), released=True),
        Input((5, 0), pressed=True, down=True),
        Input((9, 0), released=True),
        Input((9, 0), text="明"),
        Input((9, 0)),
    ]


def test_the_pointer_leaves_the_screen_when_a_finger_is_lifted(page):
    for down in True, False:
        page.input.point(5, 400, down, True, False)
    page.frame(1)
    assert page.input.next() == Input(NOWHERE, touch=True)


def test_the_browser_keeps_its_own_keys(page):
    taken = {key for key in "notwqlrf1" if page.press_key(key, "", True, False, False)}
    assert taken == {"o"}
    assert not page.press_key("F5", "F5", False, False, False)


def test_play_alone_stands_still_in_a_hidden_tab(page):
    page.app.ayafuda.new_match()
    page.frame(5)
    page.hidden_frame(900)
    assert not page.app.scene.animation.at_rest


@pytest.mark.parametrize("scene", ["table", "room"])
def test_a_reload_comes_back_to_the_game_that_was_up(page, browser, tmp_path, scene):
    (page.app.ayafuda.new_match if scene == "table" else page.app.games.erzhang.start)()
    page.frame(1)
    page.app.close()
    again = PageShell(tmp_path, browser)
    again.begin("", *browser.note_scene.call_args.args)
    assert type(again.app.scene) is type(page.app.scene)
    again.app.close()


def test_a_link_to_another_server_is_opened_there(page, browser):
    page.app.together.join(parse_link("elsewhere#KQ7M2X"))
    browser.go_to.assert_called_once_with("http://elsewhere:1994/#KQ7M2X")
    assert page.app.desktop.dialog is None


@pytest.mark.parametrize(("code", "asks"), [("kq7m2x", True), ("top", False), ("%%%", False)])
def test_a_code_in_the_address_asks_for_a_nickname_or_says_that_it_is_none(page, code, asks):
    page.visit(code)
    page.frame(1)
    assert page.app.desktop.dialog
    assert page.app.desktop.typing == asks
