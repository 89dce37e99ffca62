"""These tests press keys in a real window, on many keyboard layouts."""

import json

import pytest
import pyxel

from remake.shells.window.keyboard import paired
from tests.shells.window.real_window import echo, eventually, needs_xvfb, xvfb

# X's numbers for places, named as on an American keyboard.
ONE, SIX, SEVEN, Q, R, A, SEMICOLON, COMMA, PERIOD, SLASH = 10, 15, 16, 24, 27, 38, 47, 59, 60, 61
RIGHT_BRACKET, SHIFT, CAPS_LOCK, KEYPAD_1, KEYPAD_PLUS, ALT_GR = 35, 50, 66, 87, 86, 108


@pytest.fixture(scope="module")
def window(tmp_path_factory):
    with xvfb("640x480") as display, echo(display, tmp_path_factory.mktemp("keys")) as window:
        yield window


def use(window, layout):
    window.run("setxkbmap", layout)
    window.strike(str(SHIFT))


@needs_xvfb
@pytest.mark.parametrize(
    ("layout", "meant"),
    [
        ("us", {KEYPAD_1: "1", KEYPAD_PLUS: "=", f"ctrl+{SLASH}": "⌘/", f"shift+{A}": "a"}),
        ("jp", {f"shift+{SEMICOLON}": "="}),
        ("de", {f"ctrl+shift+{SEVEN}": "⌘/", RIGHT_BRACKET: "="}),
        ("fr", {ONE: "1", SIX: "6", Q: "a", f"ctrl+shift+{PERIOD}": "⌘/"}),
        ("fr", {f"shift+{SIX}": "6", f"ctrl+shift+{COMMA}": "⌘."}),
        ("cz", {ONE: "1"}),
        ("ru", {A: "a", f"ctrl+{Q}": "⌘q", f"ctrl+{SLASH}": "⌘/"}),
        ("gr", {A: "a", f"ctrl+{Q}": "⌘q"}),
        ("il", {A: "a", Q: "q"}),
    ],
)
def test_a_key_means_the_same_on_every_layout(window, layout, meant):
    use(window, layout)
    assert {chord: window.strike(str(chord))[0][0] for chord in meant} == meant


@needs_xvfb
def test_caps_lock_and_other_scripts_change_the_text_and_not_the_key(window):
    use(window, "ru")
    assert window.strike(*map(str, (CAPS_LOCK, A, CAPS_LOCK, A))) == [("a", "Ф"), ("a", "ф")]


@needs_xvfb
def test_alt_gr_types_and_does_not_restart_the_program(window):
    use(window, "de")
    before = len(window.printed())
    window.run("xdotool", "keydown", str(ALT_GR), "key", str(Q))
    eventually(lambda: '"@"' in window.printed()[before:])
    window.run("xdotool", "key", str(R), "keyup", str(ALT_GR), "sleep", "0.3")
    assert window.since(before) == [("", "@"), ("", "¶")]


@needs_xvfb
def test_backspace_repeats_in_a_text_field_only(window):
    use(window, "us")
    before = len(window.printed())
    window.run("xdotool", "keydown", "BackSpace", "sleep", "0.6", "keyup", "BackSpace")
    assert window.since(before) == [("backspace", "")]
    window.run("xdotool", "key", "F10", "keydown", "BackSpace")
    eventually(lambda: window.printed()[before:].count("backspace") > 3)
    window.run("xdotool", "keyup", "BackSpace", "key", "F10")
    window.strike(str(SHIFT))


@needs_xvfb
def test_alt_return_keeps_the_setting_in_step(window):
    settings = window.folder / "settings.json"
    for full_screen in True, False:
        window.run("xdotool", "key", "alt+Return")
        eventually(
            lambda now=full_screen: (
                settings.exists() and json.loads(settings.read_bytes())["full_screen"] is now
            )
        )


@needs_xvfb
def test_an_input_method_gets_the_keys_in_a_text_field_only(tmp_path):
    with xvfb("640x480") as display, echo(display, tmp_path, XMODIFIERS="@im=none") as window:
        use(window, "jp")
        assert window.strike(f"shift+{SEMICOLON}") == [("=", "")]
        window.strike("F10")
        assert window.strike(str(A)) == [("a", "a")]


def test_keys_and_text_of_one_frame_keep_their_order():
    a, b, rub = pyxel.KEY_A, pyxel.KEY_B, pyxel.KEY_BACKSPACE
    assert list(paired([a, rub, b], "Ab")) == [(a, "A"), (rub, ""), (b, "b")]
    assert list(paired([rub], "你好")) == [(pyxel.KEY_UNKNOWN, "你好"), (rub, "")]
