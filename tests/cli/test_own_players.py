"""`simulate` plays a file that defines `think(view)`."""

import json
import re
import shlex
from pathlib import Path

import pytest

from remake.ayafuda import Move, View
from remake.storage import read_record
from tests.support import ROOT

PAGE = (ROOT / "docs/player/own-player.md").read_text("utf-8")
FIRST_MOVE = "def think(view):\n    yield view.moves[0]\n"


@pytest.fixture
def simulate(run):
    def simulate(code, *options, file="bot.py", others="greedy,greedy,expert"):
        Path(file).parent.mkdir(exist_ok=True)
        Path(file).write_text(code, "utf-8")
        return run("simulate", "--players", f"{file},{others}", "--laps", 1, "--jobs", 1, *options)

    return simulate


def shown(language):
    return re.search(rf"```{language}\n(.*?)```", PAGE, re.S)[1]


def without_figures(text):
    return re.sub(r"[-+ \d.]", "", text)


def test_the_manuals_example_is_measured_watched_and_graded(run):
    Path("mybot.py").write_text(shown("python"), "utf-8")
    measure, watch, grade = (shlex.split(line)[2:] for line in shown("sh").splitlines())
    status, printed, _ = run(*measure, "--matches", 5, "--jobs", 1)
    assert (status, without_figures(shown("text")) in without_figures(printed)) == (0, True)
    assert run(*watch, "--png", "seen.png")[0] == 0
    first_round = Path(grade[1]).read_bytes().splitlines(keepends=True)[:20]
    Path(grade[1]).write_bytes(b"".join(first_round))
    assert json.loads(run(*grade, "--json")[1])["grade"]


def test_the_manual_lists_every_field():
    assert [name for name in View._fields + Move.__struct_fields__ if f"`{name}`" not in PAGE] == []


def test_chance_and_globals_give_the_same_games_whatever_the_jobs(simulate):
    code = """
import random
seats, turns = set(), 0
def think(view):
    global turns
    turns += 1
    seats.add(view.seat)
    assert len(seats) == 1
    print("thinking")
    yield "not the last yield"
    yield random.choice(view.moves) if turns % 5 == 0 else view.moves[0]
"""
    one, two = (
        simulate(code, "--matches", 4, "--json", "--jobs", jobs, others="bot.py,greedy,expert")
        for jobs in (1, 2)
    )
    assert (one[0], one[1]) == (0, two[1])
    assert [seat["player"] for seat in json.loads(one[1])["seats"]][:3] == ["bot", "bot", "greedy"]


@pytest.mark.parametrize("helper", ["helper", "helpers.chosen"])
def test_each_seat_of_each_match_imports_its_own_files(simulate, helper):
    for folder in "old", "new":
        path = Path(folder, helper.replace(".", "/") + ".py")
        path.parent.mkdir(parents=True)
        path.write_text(f"folder, seats = {folder!r}, set()")
        code = f"""
import {helper} as first
assert not first.seats
def think(view):
    import {helper} as later
    later.seats.add(view.seat)
    assert (first.folder, first.seats) == ({folder!r}, {{view.seat}})
    yield view.moves[0]
"""
        Path(folder, "bot.py").write_text(code)
    others = "old/bot.py,new/bot.py,greedy"
    assert simulate(code, "--matches", 2, file="new/bot.py", others=others)[::2] == (0, "")


@pytest.mark.parametrize("name", ["person", "彩札" * 30])
def test_a_record_has_the_files_name_and_no_path(simulate, name):
    Path("secret").mkdir()
    Path("secret/beside_the_bot.py").write_text(FIRST_MOVE)
    code = "from beside_the_bot import think"
    assert simulate(code, "--matches", 1, "--record", "games", file=f"secret/{name}.py")[0] == 0
    (path,) = Path("games").iterdir()
    start = read_record(path).start
    assert (start.players[0], start.levels[0]) == (f"{name[:38]} 0", "own")
    assert "secret" not in path.read_text("utf-8")


@pytest.mark.parametrize(
    ("body", "said"),
    [
        ("yield 1 / 0", "bot.py:2: ZeroDivisionError: division by zero"),
        ("raise SystemExit('two\\nlines')", "bot.py:2: SystemExit: two"),
        ("yield type(view.moves[0])('keep')", "bot.py: keep is illegal here"),
        ("yield 'draw'", "bot.py: think yielded 'draw', which is not a Move"),
        ("yield from ()", "bot.py: think yielded no move"),
        ("return view.moves[0]", "bot.py: think yielded no move"),
        ("yield (", "bot.py: SyntaxError: '(' was never closed (bot.py, line 2)"),
        ("pass\ndel think", "bot.py: defines no function think(view)"),
    ],
)
def test_a_fault_is_one_line_with_the_file_the_cause_and_the_seed(simulate, body, said):
    status, printed, error = simulate(f"def think(view):\n    {body}", "--matches", 3, "--seed", 7)
    assert (status, printed, error.count("\n")) == (1, "", 1)
    assert error.startswith(said)
    assert error.endswith("; repeat with --seed 7 --matches 1\n")


def test_a_rare_fault_is_repeated_by_the_options_that_it_names(simulate):
    code = "def think(view):\n    assert len(view.hand) < 14\n    yield view.moves[0]"
    _, _, error = simulate(code, "--matches", 40, "--jobs", 2, "--record", "games")
    options = error.partition("repeat with ")[2].split()
    before = int(options[-1]) - 1
    assert len([*Path("games").iterdir()]) == before > 0
    assert simulate(code, *options) == (1, "", error)
    assert simulate(code, "--matches", before)[0] == 0


def test_a_missing_file_is_named(run):
    status, _, error = run("simulate", "--players", "gone.py,greedy,greedy,greedy", "--matches", 1)
    assert (status, error.startswith("gone.py: "), "repeat" in error) == (1, True, False)
