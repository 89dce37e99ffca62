import pytest

from remake.app.bench.autopilot import click
from remake.toolbox.fields import BLINK_TICKS, TextField
from remake.toolbox.geometry import Rect
from remake.toolbox.input import Input


def ask(mac, text="one two", **options):
    return mac.alert().buttons.add_field(
        TextField(mac.words, Rect(9, 30, 120, 22), text, **options)
    )


def strike(mac, strokes):
    """Keys by name, with ⇧ or ⌘; anything in quotes is typed."""
    for stroke in strokes.split():
        key = Input(key=stroke.lstrip("⇧⌘"), shift="⇧" in stroke, command="⌘" in stroke)
        mac.update(Input(text=stroke.strip("'")) if "'" in stroke else key)


def after(mac, text):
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
def test_editing_by_keys(mac, strokes, text):
    field = ask(mac)
    strike(mac, strokes)
    assert field.text == text


def test_selecting_by_mouse(mac):
    field = ask(mac)
    start, end = after(mac, "o"), after(mac, "one t")
    for inputs, selected in [
        ([Input(start, True, True), Input(end, down=True), Input(end, released=True)], "ne t"),
        ([Input(after(mac, "one"), True, released=True, shift=True)], "ne"),
        ([*click(end), *click(end)], "two"),
        ([*click(start)] * 3, "one two"),
    ]:
        mac.do(*inputs, then=40)
        assert field.selected == selected


def test_a_long_text_scrolls_to_keep_the_caret_in_view(mac):
    field = ask(mac, "")
    strike(mac, f"'{'m' * 30}xyz'")
    mac.do(
        Input(
            (mac.dialog.rect.x + 9 + 115 - 24, mac.dialog.rect.y + 40),
            True,
            released=True,
            shift=True,
        )
    )
    assert field.selected == "xyz"


def test_what_is_refused_costs_nothing_and_a_paste_is_cut_to_fit(mac):
    field = ask(mac, "12", limit=4, accepts=str.isdigit)
    strike(mac, "'x'")
    assert field.selected == "12"
    mac.clipboard.copy("3 4\n567890")
    strike(mac, "⌘v")
    assert field.text == "3456"


def test_the_edit_menu_works_by_mouse_in_a_dialog(mac):
    field = ask(mac)
    for label, text in ("Cut", ""), ("Paste", "one two"), ("Select All", "one two"), ("Clear", ""):
        mac.choose(label)
        assert field.text == text


def test_letters_are_typed_and_not_taken_by_buttons_but_return_is(mac):
    assert not mac.typing
    field = ask(mac)
    mac.dialog.buttons[0].keys = ("n",)
    mac.do(Input(key="n", text="n"))
    assert (field.text, mac.typing) == ("n", True)
    mac.do(Input(key="return"))
    assert (mac.chosen, mac.typing) == (["ok"], False)


def test_the_caret_blinks(mac):
    ask(mac, "")
    assert len({frame.tobytes() for frame in mac.watch(*[Input()] * (BLINK_TICKS + 1))}) == 2
