import json
import os
import subprocess
import sys

import pytest
from PIL import Image

from remake import __version__
from remake.storage import read_record
from tests.support import GOLDEN, ROOT, deal, draw, play, write

MATCH, SESSION = GOLDEN / "match-random.jsonl", GOLDEN / "erzhang-session.jsonl"


def test_version_and_help_are_printed(run):
    assert run("--version") == (0, f"ayafuda {__version__}\n", "")
    assert "examples:" in run("--help")[1]


@pytest.mark.parametrize(
    "words",
    [
        "dance",
        "--machine plus",
        "--scale 0",
        "verify",
        "--name 一二三四五六七八九",
        "erzhang --name a\x1b",
        "replay --gif x --line 3",
        "review x --seat 4",
        "simulate --matches 1",
        "simulate --players greedy --matches 1",
        "simulate --game erzhang --matches 1",
    ],
)
def test_bad_usage_is_one_line_and_status_2(run, words):
    status, out, error = run(*words.split())
    assert (status, out, error.count("\n")) == (2, "", 1)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["resume"], "no unfinished match"),
        (["resume", "missing"], "missing: no such file"),
        (["replay", "."], "folder"),
        (["review", SESSION], "only a match of Ayafuda"),
        (["replay", MATCH, "--png", "x", "--line", 9999], "no line 9999"),
        (["replay", MATCH, "--seat", 4], "no seat 4: the last is 3"),
        (["replay", MATCH, "--gif", "x", "--round", 99], "no round 99"),
        (["replay", MATCH, "--png", "no/where.png"], "where.png: no such file"),
    ],
)
def test_a_failure_is_one_line_and_status_1(run, words, cause):
    status, out, error = run(*words)
    assert (status, out, error.count("\n")) == (1, "", 1)
    assert cause in error


@pytest.mark.parametrize(("source", "cause"), [(MATCH, "finished"), (SESSION, "cannot be resumed")])
def test_what_cannot_be_resumed_is_left_as_it_is(run, tmp_path, source, cause):
    (tmp_path / "r").write_bytes(source.read_bytes())
    assert cause in run("resume", "r")[2]
    assert "not a PNG" in run("replay", "r", "--png", "r")[2]
    assert (tmp_path / "r").read_bytes() == source.read_bytes()


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_with_no_display_it_says_so_in_one_line(run, monkeypatch, tmp_path):
    for name in "DISPLAY", "WAYLAND_DISPLAY":
        monkeypatch.delenv(name, raising=False)
    status, _, error = run()
    assert (status, error.count("\n"), "no display" in error) == (1, 1, True)
    assert not (tmp_path / "data").exists()


def test_verify_goes_on_past_a_bad_file(run, tmp_path):
    write(tmp_path / "悪い 記録.jsonl", deal(), play(1, "R1"))
    (tmp_path / "cut").write_bytes(MATCH.read_bytes()[:-9])
    status, out, error = run("verify", "悪い 記録.jsonl", MATCH, "cut")
    assert status == 1
    assert error.splitlines()[0] == "悪い 記録.jsonl:3: it is the turn of seat 0, not of seat 1"
    assert "warning" in error.splitlines()[1]
    assert [" finished: You 455," in line for line in out.splitlines()] == [True, False]


def test_names_reach_any_console_and_control_characters_do_not(tmp_path):
    path = tmp_path / "r"
    path.write_bytes(MATCH.read_bytes().replace(b"Matsu", "松\\u001b[2J\\u009b\\u202e".encode()))
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    out = subprocess.check_output(
        [sys.executable, ROOT / "run.py", "verify", path], env=environment
    )
    assert r"松\x1b[2J\x9b\u202e" in out.decode()


def test_simulate_gives_the_same_games_whatever_the_jobs(run, tmp_path):
    def simulate(jobs):
        words = "simulate --players expert,random,greedy,greedy --matches 3 --seed 5 --think 64"
        out = run(*words.split(), "--json", "--jobs", jobs, "--record", jobs)[1]
        return json.loads(out), [path.read_bytes() for path in sorted(tmp_path.glob(f"{jobs}/*"))]

    report, files = simulate(1)
    assert (report, files) == simulate(2)
    records = list(map(read_record, tmp_path.glob("1/*.jsonl")))
    assert len(records) == 3
    assert report["rounds"] == sum(record.game.rounds for record in records)
    assert report["moves"] == sum(data.count(b'"seat"') for data in files)
    assert report["seats"][1]["total"] == sum(record.game.totals[1] for record in records)


def test_simulate_never_writes_over_another_game(run):
    words = ["simulate", "--matches", 1, "--record", "out", "--players"]
    assert "points a round" in run(*words, "greedy,greedy,greedy,greedy")[1]
    assert "another game is recorded here" in run(*words, "random,greedy,greedy,greedy")[2]


def test_a_simulated_room_verifies(run):
    assert run("simulate", "--game", "erzhang", "--rounds", 9, "--record", ".")[0] == 0
    assert "ok, erzhang, 9 rounds" in run("verify", "erzhang-0.jsonl")[1]


def test_review_names_the_best_move_in_json_and_in_its_table(run, tmp_path):
    gifts = play(0, "RD"), play(1, "RD"), play(2, "BD")
    events = deal("RD", "RD", "BD", "GD"), *gifts, draw(3, "R1 R2 R3 R4 R5 R6")
    path = write(tmp_path / "r", *events)
    (decision,) = json.loads(run("review", path, "--seat", 3, "--json")[1])["decisions"]
    assert (decision["line"], decision["played"]) == (6, {"type": "draw"})
    assert decision["best"] == {"type": "play", "card": "GD"}
    assert decision["loss"] > decision["margin"] > 0
    assert "play GD" in run("review", path, "--seat", 3)[1]


@pytest.mark.parametrize("record", [MATCH, SESSION])
def test_replay_saves_a_picture_of_a_line_and_a_film_of_a_round(run, record):
    for line in 3, 4:
        assert run("replay", record, "--png", f"{line}.png", "--line", line) == (0, "", "")
    assert run("replay", record, "--gif", "film.gif", "--round", 1, "--machine", "iici")[0] == 0
    with Image.open("3.png") as one, Image.open("4.png") as other, Image.open("film.gif") as film:
        assert one.size == film.size == (640, 480)
        assert one.tobytes() != other.tobytes()
        assert film.n_frames > 30
