import pytest

from remake.app.autopilot import click, press
from remake.scenes.ayafuda.color_dialog import ColorDialog
from remake.toolbox.backdrop import Backdrop
from remake.toolbox.buttons import Button
from remake.toolbox.geometry import DESK, Rect
from remake.toolbox.input import Input
from remake.toolbox.windows import Window
from remake.toolbox.zoom import ZOOM_TICKS
from tests.support import deal
from tests.toolbox.rig import Mac, Table

ON_TABLE = 600, 450


class Score(Window):
    takes_keys = False

    def __init__(self):
        super().__init__("review.show", 100, 60, at=(20, 60))


class Help(Window):
    def __init__(self, mac):
        super().__init__("button.review", 200, 100)
        self.buttons.append(
            Button(Rect(9, 9, 60, 20), "button.ok", lambda: mac.chosen.append("ok"))
        )


def ok_point(mac):
    point = next(press(mac.alert(), 1)).pointer
    mac.windows.clear()
    return point


@pytest.mark.parametrize(("ticks", "chosen"), [(15, []), (30, []), (40, ["ok"])])
def test_a_new_dialog_ignores_the_rest_of_a_double_click(mac, ticks, chosen):
    point = ok_point(mac)
    mac.do(*click(point), then=ticks - 2)
    mac.alert()
    mac.do(*click((point[0] + 2, point[1])))
    assert mac.chosen == chosen


def test_a_new_dialog_accepts_a_third_click_or_one_that_follows_a_click_elsewhere(mac):
    point = ok_point(mac)
    for first, clicks in (ON_TABLE, 1), (point, 2):
        mac.do(*click(first), then=0)
        mac.alert()
        mac.do(*[*click(point)] * clicks, then=40)
    assert mac.chosen == ["ok", "ok"]


def test_a_double_click_on_a_dialog_or_a_menu_does_not_reach_the_scene_behind(mac):
    mac.do(*[*press(mac.alert(), 1)] * 2)
    mac.do(*click(mac.title), *click(mac.items[3]), then=22)
    mac.do(*click(mac.items[3]))
    assert (mac.chosen, mac.backdrop.presses) == (["ok", "two"], 0)


@pytest.mark.parametrize(
    ("change", "presses"),
    [
        (lambda mac: None, 2),
        (lambda mac: mac.ignore_second_click(), 1),
        (lambda mac: mac.show(Table()), 0),
    ],
)
def test_a_new_or_changed_scene_ignores_the_rest_of_a_double_click(mac, change, presses):
    mac.do(*click(ON_TABLE), then=15)
    change(mac)
    mac.do(*click(ON_TABLE))
    assert mac.backdrop.presses == presses


@pytest.mark.parametrize("can_wait", [True, False])
@pytest.mark.parametrize(
    "cover", [lambda m: m.open(Score()), lambda m: m.alert(), lambda m: m.menu_bar.pull_down(1)]
)
def test_a_window_dialog_or_menu_pauses_only_a_scene_that_can_wait(mac, cover, can_wait):
    mac.backdrop.can_wait = can_wait
    cover(mac)
    mac.do(Input(), then=9)
    assert mac.backdrop.ticks == (0 if can_wait else 10)


def test_a_click_on_another_window_only_brings_it_forward(mac):
    mac.open(help := Help(mac))
    mac.open(Score())
    mac.do(*press(help, 0), then=40)
    assert (mac.front, mac.chosen) == (help, [])
    mac.do(*press(help, 0))
    assert mac.chosen == ["ok"]


def test_a_click_on_the_table_only_brings_it_forward_and_the_score_stays_in_sight(mac):
    mac.open(Help(mac))
    mac.open(score := Score())
    active = mac.watch(Input())[0]
    mac.do(*click(ON_TABLE))
    assert (mac.windows, mac.waiting, mac.backdrop.presses) == ([score], False, 0)
    x, y = score.close_box.center
    assert mac.watch(Input())[0][y, x] != active[y, x]


def test_the_game_goes_on_when_a_later_window_closes_over_an_inactive_score(mac):
    mac.open(Score())
    mac.do(*click(ON_TABLE))
    mac.open(Help(mac))
    assert mac.waiting
    mac.do(Input(key="escape"))
    assert (len(mac.windows), mac.waiting) == (1, False)


def test_the_bare_desktop_never_comes_forward(mac):
    mac.show(Backdrop())
    mac.open(help := Help(mac))
    mac.do(*click(ON_TABLE))
    assert mac.front is help


def test_a_key_reaches_the_table_behind_the_score_window_but_not_behind_help(mac):
    for window, key in (Help(mac), "x"), (Score(), "y"):
        mac.open(window)
        mac.do(Input(key=key))
    assert mac.backdrop.keys == ["y"]


def test_a_window_follows_its_outline_on_release_and_remembers_the_place():
    mac = Mac(on_move=lambda: mac.chosen.append(dict(mac.places)))
    mac.open(score := Score())
    mac.watch(Input((70, 50), True, True), Input((170, 90), down=True))
    assert score.rect[:2] == (20, 60)
    mac.watch(Input((170, 90), released=True))
    assert mac.chosen == [{score.title: (120, 100)}]
    mac.open(again := Score())
    assert again.rect[:2] == (120, 100)


def test_a_window_remembered_off_the_screen_opens_on_the_screen():
    mac = Mac(places={"review.show": (5000, -70)})
    mac.open(score := Score())
    assert (score.outline.right, score.outline.y) == (DESK.right, DESK.y)


def test_releasing_the_mouse_outside_the_close_box_leaves_the_window_open(mac):
    mac.open(score := Score())
    mac.do(Input(score.close_box.center, True, True), Input(ON_TABLE, released=True))
    assert mac.windows == [score]


def test_a_window_zooms_takes_input_at_once_and_leaves_nothing_behind(mac):
    rest = [Input()] * ZOOM_TICKS
    bare = mac.watch(*rest, *rest)[-1]
    mac.open(help := Help(mac))
    frames = mac.watch(*press(help, 0), *rest, Input(key="escape"), *rest)
    assert mac.chosen == ["ok"]
    assert len({frame.tobytes() for frame in frames}) > ZOOM_TICKS
    assert (frames[-1] == bare).all()


def test_a_dialog_opens_without_animation(mac):
    mac.watch(*[Input()] * 2 * ZOOM_TICKS)
    mac.alert()
    first, *_, last = mac.watch(*[Input()] * 2 * ZOOM_TICKS)
    assert (first == last).all()


@pytest.mark.parametrize("ticks", [15, 30])
def test_a_double_click_on_a_wild_card_does_not_name_a_colour(person, ticks):
    person.sit_at(deal("R1 R2 WC WC WC WC R3")).click((256, 422))
    person.wait(ticks - 2)
    person.click((256, 422))
    person.wait(60)
    assert isinstance(person.dialog, ColorDialog)
