"""The commands write their files safely, and never overwrite a file of another kind."""

import json
import os
import shutil
import zipfile

import pytest
from PIL import Image

from remake import RESOURCES
from remake.app.app import App
from remake.app.export import pictures
from remake.storage import files, read_record
from remake.storage.library import Library
from tests.support import GOLDEN, deal, play, write

MATCH = GOLDEN / "match-random.jsonl"
WRITERS = {
    "train": ["train", "--lessons", 1],
    "png": ["replay", MATCH, "--png"],
    "gif": ["replay", MATCH, "--gif"],
}


@pytest.mark.parametrize("writer", WRITERS)
@pytest.mark.parametrize("name", ["game.jsonl", "game.png", "letter.npz", "folder"])
def test_no_output_replaces_a_file_of_another_kind(run, tmp_path, writer, name):
    for copy in "game.jsonl", "game.png":
        shutil.copy(MATCH, copy)
    with zipfile.ZipFile("letter.npz", "w") as letter:
        letter.writestr("word/document.xml", "Dear Matsu")
    (tmp_path / "folder").mkdir()
    before = {path: path.is_dir() or path.read_bytes() for path in tmp_path.iterdir()}
    status, _, error = run(*WRITERS[writer], name)
    assert (status, error.count("\n"), error.startswith(f"{name}: ")) == (1, 1, True)
    assert before == {path: path.is_dir() or path.read_bytes() for path in tmp_path.iterdir()}


def test_a_file_of_the_same_kind_or_an_empty_one_is_replaced(run, tmp_path):
    (tmp_path / "out").touch()
    seen = set()
    for line in 2, 3:
        assert run("replay", MATCH, "--png", "out", "--line", line)[0] == 0
        seen.add((tmp_path / "out").read_bytes())
    assert len(seen) == 2
    shutil.copy(RESOURCES / "weights.npz", "weights")
    files.check_output(tmp_path / "weights", files.WEIGHTS)


@pytest.mark.skipif(os.name != "posix", reason="needs links and devices")
def test_a_link_stays_a_link_and_a_pipe_a_pipe(run, tmp_path):
    (tmp_path / "link").symlink_to("picture")
    assert run("replay", MATCH, "--png", "link")[0] == 0
    assert (tmp_path / "link").is_symlink() and (tmp_path / "picture").stat().st_size
    os.mkfifo("pipe")
    with files.exporting(tmp_path / "pipe", files.PICTURE) as draft:
        assert draft.is_fifo()


def filming(tmp_path, last):
    app = App(tmp_path / "data", {})
    record = read_record(MATCH)
    viewer = app.games.replay(record.branch(record.start, last))
    return app, pictures.film_round(app.services, viewer, 1, tmp_path / "film.gif")


def test_a_film_is_written_as_it_goes_and_shows_what_the_screen_did(tmp_path):
    app, film = filming(tmp_path, 4)
    progress = list(film)
    assert progress == sorted(progress) and progress[0] < 0.5 < progress[-2] < progress[-1] == 1
    with Image.open(tmp_path / "film.gif") as gif:
        assert (gif.n_frames, gif.info["loop"]) == (len(progress) - 1, 0)
        gif.seek(gif.n_frames - 1)
        assert gif.info["duration"] == pictures.LAST_FRAME_MS
        screen = pictures.snapshot(app.services)
        assert gif.convert("RGB").tobytes() == screen.convert("RGB").tobytes()


def test_a_film_that_is_given_up_leaves_the_old_one_whole(tmp_path):
    (tmp_path / "film.gif").write_bytes(b"GIF89a, the old one")
    _, film = filming(tmp_path, 50)
    next(film)
    (draft,) = tmp_path.glob("*.tmp")
    film.close()
    assert ((tmp_path / "film.gif").read_bytes(), draft.exists()) == (b"GIF89a, the old one", False)


def test_each_new_picture_gets_an_unused_name(tmp_path, monkeypatch):
    monkeypatch.setattr(pictures, "user_pictures_path", lambda: tmp_path / "Pictures")
    for _ in range(3):
        pictures.fresh_name(".png").touch(exist_ok=False)
    assert len(list(tmp_path.glob("Pictures/Ayafuda *.png"))) == 3


def test_a_half_written_folder_does_not_block_the_retry(run, tmp_path):
    words = ["simulate", "--players", "greedy," * 3 + "greedy", "--matches", 2, "--jobs", 1]
    run(*words, "--record", ".")
    whole = {path: path.read_bytes() for path in tmp_path.iterdir()}
    for size, path in zip((0, 5000), whole, strict=True):
        os.truncate(path, size)
    assert run(*words, "--record", ".")[0] == 0
    assert whole == {path: path.read_bytes() for path in tmp_path.iterdir()}


def test_verify_expands_a_pattern_that_the_shell_did_not(run, tmp_path):
    for name in "a[1].jsonl", "b.jsonl":
        shutil.copy(MATCH, name)
    for pattern, found in ("*.jsonl", 2), ("a[1].*", 1), ("?.jsonl", 1):
        assert run("verify", pattern)[1].count(": ok") == found
    assert run("verify", "*.none")[0] == 1


def test_replay_with_no_file_skips_records_that_cannot_be_read(run, tmp_path):
    folder = Library(tmp_path / "data").folder("ayafuda")
    os.utime(write(folder / "old.jsonl", deal("R1"), play(0, "R1")), (0, 1000))
    (folder / "empty.jsonl").touch()
    assert "old.jsonl: there is no line 9" in run("replay", "--line", 9)[2]


@pytest.mark.parametrize(
    ("words", "looked"),
    [
        ("replay r --png p --all-hands", True),
        ("replay r --png p --all-hands --line 99", False),
        ("replay r --png p", False),
        ("replay r --png p --seat 0", True),
        ("replay r --png p --seat 2", False),
        ("review r --seat 0", True),
        ("review r --seat 2", False),
    ],
)
def test_a_look_at_another_seats_cards_is_noted(run, tmp_path, words, looked):
    path = write(tmp_path / "r", deal())
    path.write_bytes(path.read_bytes().replace(b'"game"', b'"you":2,"game"'))
    run(*words.split())
    assert (tmp_path / "data" / "looked" / read_record(path).identity).exists() == looked
    assert json.loads(run("review", "r", "--json")[1])["seat"] == 2


def test_a_short_match_is_recorded_in_format_2(run):
    run(
        "simulate",
        "--players",
        "greedy," * 3 + "greedy",
        "--matches",
        1,
        "--laps",
        1,
        "--record",
        ".",
    )
    record = read_record("ayafuda-0-00001.jsonl")
    assert (record.start.format, record.game.finished, record.game.deals_passed) == (2, True, 4)


@pytest.mark.parametrize(("name", "own"), [("short-match", 1), ("shared-room", 2)])
def test_a_replay_is_from_the_records_own_seat_or_the_one_given(run, tmp_path, name, own):
    def picture(*words):
        record = GOLDEN / f"format-2-{name}.jsonl"
        assert run("replay", record, "--png", "p", "--line", 5, *words) == (0, "", "")
        return (tmp_path / "p").read_bytes()

    assert picture() == picture("--seat", own) != picture("--seat", 0)
