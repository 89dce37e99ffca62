"""These tests feed a browser's events to the page's shell, without a browser."""

import re
from contextlib import closing
from itertools import count
from operator import attrgetter
from unittest.mock import Mock

import pytest

from remake.ayafuda import DRAW, Move
from remake.erzhang import Area
from remake.erzhang.commands import PlaceBet
from remake.net.links import parse_link
from remake.scenes.ayafuda.results import FinalStandings, RoundResult
from remake.shells.page.events import Events, key_name
from remake.shells.page.page import PageShell
from remake.storage import read_record
from remake.storage.library import DEMO
from remake.toolbox.geometry import NOWHERE
from remake.toolbox.input import Input
from tests.support import match_events, write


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
        ("-", "Digit6", "6"),
        ("-", "Minus", "-"),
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
    with reloaded(page, browser, tmp_path) as app:
        assert type(app.scene) is type(page.app.scene)


def reloaded(page, browser, folder):
    page.frame(1)
    page.app.close()
    again = PageShell(folder, browser)
    again.begin("", *browser.note_scene.call_args.args)
    return closing(again.app)


def run_until(page, condition):
    for _ in range(300):
        if condition():
            return
        page.frame(30)
    raise AssertionError("it never happened")


@pytest.fixture
def room(page):
    """The scene of a room in which the person has a stake on the third round."""
    page.app.games.erzhang.seeds = count(3)
    page.app.games.erzhang.start()
    room = page.app.scene
    for round in 2, 3:
        while room.view.round < round:
            room.seat.pass_time(5)
            room.tick()
        room.send(PlaceBet(Area.TIAN, 500))
    return room


def test_a_reload_returns_to_the_same_room_with_its_stakes(page, browser, tmp_path, room):
    same = attrgetter("round", "banker", "results", "stacks_left", "can_repeat", "waiting")
    with reloaded(page, browser, tmp_path) as app:
        assert same(app.scene.view) == same(room.view)
        assert app.scene.picture.own_stakes == {Area.TIAN: 500}
        app.scene.seat.pass_time(31)
        app.scene.seat.pass_time(31)
        (path,) = app.services.library.folder("erzhang").glob("*.jsonl")
    assert read_record(path).game.rounds == 3


def test_a_room_whose_coins_have_since_changed_is_entered_afresh(page, browser, tmp_path, room):
    page.app.navigator.current.wallet.change(coins=7000)
    with reloaded(page, browser, tmp_path) as app:
        assert (app.scene.view.round, app.scene.picture.coins(0)) == (1, 7000)


def test_a_reload_keeps_the_step_of_the_guided_round(page, browser, tmp_path):
    page.app.ayafuda.guided_round()
    table = page.app.scene
    for _ in range(3):
        run_until(page, lambda: table.step)
        table.choose(Move.play(table.step.card) if table.step.card else DRAW, None)
    run_until(page, lambda: table.step)
    with reloaded(page, browser, tmp_path) as app:
        assert (app.scene.step, app.scene.view.hand) == (table.step, table.view.hand)
        assert table.step.key == "turned"


def test_alone_the_clock_waits_for_the_list_of_facts_and_escape_closes_it(page, browser, room):
    page.pad.turn_on()
    page.frame(1)
    page.pad.press(re.search(r'"facts", "key": "(.+?)"', browser.show_pad.call_args.args[0])[1])
    before = room.countdown.seconds_left
    page.frame(60)
    assert room.countdown.seconds_left == before
    page.press_key("Escape", "Escape", False, False, False)
    page.frame(60)
    assert room.countdown.seconds_left < before


def test_back_closes_a_menu_a_dialog_and_a_replay_and_then_nothing(page, browser):
    app = page.app
    app.games.open_record(DEMO)
    app.services.alert("Wait")
    for closable in 2, 1:
        page.frame(20)
        browser.allow_back.assert_called_with(closable)
        assert page.go_back()
    page.frame(20)
    app.desktop.open_menus()
    assert page.go_back()
    page.frame(20)
    assert app.navigator.at_title
    assert not page.go_back()


def test_tab_is_left_to_the_browser_at_either_end_of_a_window(page):
    def tab(shift):
        taken = page.press_key("Tab", "Tab", False, shift, False)
        page.frame(1)
        return taken

    page.app.services.alert("Sure?", ("button.cancel", None), ("button.ok", None))
    assert [*map(tab, (True, False, False, False, True, True))] == [0, 1, 1, 0, 1, 0]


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


def test_back_closes_the_last_result_and_then_the_standings(page, browser):
    app, events = page.app, match_events(1)
    app.ayafuda.resume(write(app.services.data_folder / "match.jsonl", *events[:-1]))
    page.frame(1)
    for dialog in RoundResult, FinalStandings:
        assert isinstance(app.desktop.dialog, dialog)
        browser.allow_back.assert_called_with(1)
        browser.allow_back.reset_mock()  # Back uses up the step, so it must be allowed anew
        assert page.go_back()
        page.frame(20)
    assert app.desktop.dialog is None


def test_back_presses_the_only_button_of_a_dialog(page):
    then = Mock()
    page.app.services.alert("Your visit", ("button.ok", then))
    page.frame(1)
    assert page.go_back()
    page.frame(20)
    then.assert_called_once()
