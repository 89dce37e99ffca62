import pytest

from remake.app.autopilot import click, press
from remake.toolbox.buttons import Button, Buttons
from remake.toolbox.controls import CheckBox
from remake.toolbox.geometry import DESK, Rect
from remake.toolbox.input import Input
from remake.toolbox.lists import ListBox
from remake.toolbox.palette import PALETTE
from remake.toolbox.windows import Window


def test_the_palette_is_the_macintosh_8_bit_palette():
    assert len(set(PALETTE)) == len(PALETTE) == 256
    picked = [PALETTE[index] for index in (0, 36 * 1 + 6 * 2 + 3, 215, 225, 235, 254, 255)]
    assert picked == [0xFFFFFF, 0xCC9966, 0xEE0000, 0x00EE00, 0x0000EE, 0x111111, 0]


def test_a_menu_works_by_press_drag_and_release_and_acts_after_blinking(mac):
    drag = Input(mac.title, True, True), Input(mac.items[3], down=True)
    mac.do(*drag, Input(mac.items[3], released=True), then=17)
    assert mac.chosen == []
    mac.do(Input(), then=0)
    assert (mac.chosen, mac.menu_bar.open) == (["two"], None)


def test_a_click_within_one_tick_holds_a_menu_open(mac):
    mac.do(Input(mac.title, pressed=True, released=True))
    assert mac.menu_bar.open == 1
    mac.do(Input(mac.items[0], pressed=True, released=True))
    assert mac.chosen == ["one"]


def test_a_click_elsewhere_on_the_title_or_on_a_disabled_item_closes_a_menu(mac):
    for point in (400, 300), mac.title, mac.items[1], mac.items[2]:
        mac.do(*click(mac.title), *click(point))
        assert (mac.chosen, mac.menu_bar.open) == ([], None)


def test_enabled_menu_items_can_be_chosen_by_arrow_keys_and_shortcuts(mac):
    mac.do(*(Input(key=key) for key in ("f10", "down", "down", "return")))
    mac.do(Input(key="a", command=True), Input(key="b", command=True), Input(key="a"))
    assert mac.chosen == ["two", "one"]


def test_a_dialog_disables_menus_and_their_shortcuts(mac):
    mac.alert()
    mac.do(Input(key="a", command=True), *click(mac.title))
    assert (mac.chosen, mac.menu_bar.open) == ([], None)
    mac.do(*press(mac.dialog, 1))
    assert (mac.chosen, mac.dialog) == (["ok"], None)


@pytest.mark.parametrize(
    ("keys", "chosen"), [(["return"], ["ok"]), (["escape"], []), (["tab", "space"], [])]
)
def test_a_dialogs_buttons_can_be_pressed_by_keys(mac, keys, chosen):
    mac.alert()
    mac.do(*(Input(key=key) for key in keys))
    assert (mac.chosen, mac.dialog) == (chosen, None)


def test_a_button_released_elsewhere_does_nothing(mac):
    mac.alert()
    mac.do(next(press(mac.dialog, 1)), Input((5, 300), released=True))
    assert mac.dialog


def test_a_dragged_window_keeps_its_title_bar_and_close_box_on_the_screen(mac):
    mac.open(window := Window("menu.score", 200, 100))
    x, y = window.rect.center[0], window.rect.y - 8
    mac.do(Input((x, y), True, True), Input((x - 30, -500), down=True), Input(released=True))
    assert (window.rect.center[0], window.outline.y) == (x - 30, DESK.y)
    mac.do(*click(window.close_box.center))
    assert mac.windows == []


def test_an_idle_screen_is_not_drawn_again(mac):
    mac.do(Input((9, 99)))
    assert mac.draw()
    mac.do(Input((9, 99)))
    assert not mac.draw()


def test_a_list_scrolls_by_keys_wheel_and_thumb_and_opens_on_a_double_click():
    chosen, box = [], ListBox(Rect(0, 0, 100, 102), 10, print, lambda row: chosen.append(row))
    box.count = 5000
    for inputs, top in [
        ([Input(key="end")], 4990),
        ([Input(wheel=1)], 4987),
        ([Input(key="home"), *click((92, 95))], 1),
        ([Input((92, 20), True, True), Input((92, 999), down=True)], 4990),
    ]:
        for input in inputs:
            box.handle(input)
        assert box.top == top
    for input in *click((9, 25)), *click((9, 25)):
        box.handle(input)
    assert chosen == [4992]


def test_only_the_items_marked_for_it_work_under_a_dialog(mac):
    alert = mac.alert()
    for label in "about", "quit":
        mac.choose(label)
    mac.do(Input(key="q", command=True), Input(key="4", command=True))
    assert (mac.chosen, mac.dialog) == (["quit", "quit"], alert)


def test_a_submenu_item_can_be_chosen_by_mouse_arrow_keys_or_shortcut(mac):
    mac.choose("three")
    mac.do(
        *(
            Input(key=key)
            for key in ("f10", "right", "right", "down", "down", "right", "down", "return")
        )
    )
    mac.do(Input(key="4", command=True))
    assert mac.chosen == ["three", "four", "four"]


def test_a_submenu_stays_open_while_the_pointer_moves_diagonally_to_it(mac):
    title, more, (x, y) = mac.menu_bar.route_to("four")
    path = [(more[0] + (x - more[0]) * n // 9, more[1] + (y - more[1]) * n // 9) for n in range(10)]
    mac.do(
        Input(title, True, True), *(Input(p, down=True) for p in path), Input((x, y), released=True)
    )
    assert mac.chosen == ["four"]


def test_menus_at_the_right_stay_on_the_screen(mac):
    assert mac.menu_bar.title_rect(3).x > 580
    assert all(rect.right < DESK.right for rect in mac.menu_bar.item_rects(3))
    assert mac.menu_bar.route_to("four")[-1][0] < mac.menu_bar.item_rects(3)[0].x


@pytest.mark.parametrize(
    ("repeats", "held", "times"), [(False, 60, 1), (True, 10, 1), (True, 60, 15)]
)
def test_a_step_button_repeats_while_it_is_held(repeats, held, times):
    steps = []
    buttons = Buttons(Button(Rect(0, 0, 20, 20), "", lambda: steps.append(1), repeats=repeats))
    for input in (
        Input((5, 5), True, True),
        *[Input((5, 5), down=True)] * held,
        Input((5, 5), released=True),
    ):
        buttons.handle(input)
    assert len(steps) == times


def test_space_ticks_a_check_box_and_return_still_presses_ok(mac):
    box = CheckBox(
        Rect(9, 9, 99, 16),
        "review.show",
        lambda: mac.chosen.append("tick"),
        checked=lambda: bool(mac.chosen),
    )
    mac.alert().buttons.insert(0, box)
    before = mac.watch(Input(key="tab"))[0]
    after = mac.watch(Input(key="space"), *[Input()] * 9)[-1]
    mac.do(Input(key="return"))
    assert mac.chosen == ["tick", "ok"]
    assert (before != after).any()


def test_a_list_that_shrinks_keeps_its_selection_and_view_in_range():
    box = ListBox(Rect(0, 0, 100, 102), 10, print, print)
    box.count = 30
    box.handle(Input(key="end"))
    box.count = 12
    assert (box.selected, box.in_view) == (11, range(2, 12))


def test_a_picture_has_no_cursor_balloon_or_flashing_title(mac):
    bare = mac.watch(Input())[0]
    mac.balloons = True
    mac.watch(*[Input((300, 300))] * 9, Input((300, 300), key="a", command=True))
    with mac.taking_picture():
        assert mac.draw()
        assert (mac.screen.pixels == bare).all()
    assert mac.draw()
    assert (mac.screen.pixels != bare).any()
