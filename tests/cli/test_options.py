from pathlib import Path

import pytest

from remake.cli.arguments import parse
from remake.cli.play import make_app


@pytest.mark.parametrize(
    ("options", "command"),
    [
        ("--seed 5", "simulate --game erzhang --rounds 1"),
        ("--seed=-5 --json --game erzhang --rounds 1", "simulate"),
        ("--seed 5", "train out"),
        ("--json --seat 2 --data-dir here", "review file"),
        ("--data-dir verify --mute", "resume"),
        ("--all-hands --png bench --no-original", "replay file"),
        ("--mut", "erzhang"),
    ],
)
def test_an_option_before_the_command_counts_as_after_it(options, command):
    before, after = f"{options} {command}", f"{command} {options}"
    assert parse(before.split()) == parse(after.split())


def test_of_an_option_given_twice_the_later_wins():
    assert parse(["--seed", "5", "train", "out", "--seed", "6"]).seed == 6


@pytest.mark.parametrize(
    ("words", "name", "value"),
    [
        ("--mute --lang ja verify file", "files", [Path("file")]),
        ("--data-dir replay", "command", "play"),
        ("--1994 replay", "monitor", "1994"),
        ("--1994", "machine", "iici"),
        ("--1994 --no-original", "original", False),
    ],
)
def test_options_are_read_in_the_order_given(words, name, value):
    assert getattr(parse(words.split()), name) == value


def test_a_nickname_given_as_an_option_is_used_but_not_stored(tmp_path):
    app = make_app(parse(["--name", " 阿明 ", "erzhang", "--data-dir", str(tmp_path)]))
    assert (app.services.settings.name, list(tmp_path.iterdir())) == ("阿明", [])
