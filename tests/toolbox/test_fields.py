import pytest

from remake.app.autopilot import click
from remake.toolbox.fields import BLINK_TICKS, TextField
from remake.toolbox.geometry import Rect
from remake.toolbox.input import Input


def open_field(mac, text="one two", **options):
    return mac.alert().buttons.add_field(
        TextField(mac.words, Rect(9, 30, 120, 22), text, **options)
    )


def press_keys(mac, strokes):
    """Press keys by name, with ⇧ or ⌘ as modifiers, and type any text that is in quotes."""
    for stroke in strokes.split():
        key = Input(key=stroke.lstrip("⇧⌘"), shift="⇧" in stroke, command="⌘" in stroke)
        mac.update(Input(text=stroke.strip("'")) if "'" in stroke else key)


def point_after(mac, text):
    return mac.dialog.rect.x + 13 + mac.words.width(text, bold=True), mac.dialog.rect.y + 40


@pytest.mark.parametrize(
    ("strokes", "text"),
    [
        ("'瓯江'", "瓯江"),
        ("left 'x' end 'y'", "xone twoy"),
        ("right backspace home delete backspace", "ne tw"),
        ("end ⇧left ⇧left ⇧right 'x' delete", "one twx"),
        ("home right ⇧end ⌘x home ⌘v ⌘v", "ne twone twoo"),
        ("⌘c right ⌘v", "one twoone two"),
        ("⌘v", "one two"),
        ("'a' 'b' backspace 'c' ⌘z", "one two"),
        ("'a' 'b' ⌘z ⌘z", "ab"),
        ("end tab tab tab 'x'", "x"),
        ("tab 'x'", "one two"),
        ("'e\u0301\x1b'", "é"),
    ],
)
def test_keys_edit_the_text(mac, strokes, text):
    field = open_field(mac)
    press_keys(mac, strokes)
    assert field.text == text


def test_dragging_shift_clicking_and_multiple_clicks_select_text(mac):
    field = open_field(mac)
    start, end = point_after(mac, "o"), point_after(mac, "one t")
    for inputs, selected in [
        ([Input(start, True, True), Input(end, down=True), Input(end, released=True)], "ne t"),
        ([Input(point_after(mac, "one"), True, released=True, shift=True)], "ne"),
        ([*click(end), *click(end)], "two"),
        ([*click(start)] * 3, "one two"),
    ]:
        mac.do(*inputs, then=40)
        assert field.selected == selected


def test_a_long_text_scrolls_to_keep_the_caret_in_view(mac):
    field = open_field(mac, "")
    press_keys(mac, f"'{'m' * 30}xyz'")
    mac.do(
        Input(
            (mac.dialog.rect.x + 9 + 115 - 24, mac.dialog.rect.y + 40),
            True,
            released=True,
            shift=True,
        )
    )
    assert field.selected == "xyz"


def test_a_refused_character_keeps_the_selection_and_a_paste_is_cut_to_fit(mac):
    field = open_field(mac, "12", limit=4, accepts=str.isdigit)
    press_keys(mac, "'x'")
    assert field.selected == "12"
    mac.clipboard.copy("3 4\n567890")
    press_keys(mac, "⌘v")
    assert field.text == "3456"


def test_the_edit_menu_works_by_mouse_in_a_dialog(mac):
    field = open_field(mac)
    for label, text in ("Cut", ""), ("Paste", "one two"), ("Select All", "one two"), ("Clear", ""):
        mac.choose(label)
        assert field.text == text


def test_letters_go_to_the_field_and_return_goes_to_the_default_button(mac):
    assert not mac.typing
    field = open_field(mac)
    mac.dialog.buttons[0].keys = ("n",)
    mac.do(Input(key="n", text="n"))
    assert (field.text, mac.typing) == ("n", True)
    mac.do(Input(key="return"))
    assert (mac.chosen, mac.typing) == (["ok"], False)


def test_the_caret_blinks(mac):
    open_field(mac, "")
    assert len({frame.tobytes() for frame in mac.watch(*[Input()] * (BLINK_TICKS + 1))}) == 2
