"""The history comes from the records alone: not from file times, and not from the index."""

import errno
import json
import os
import shutil
from datetime import timedelta

import pytest

from remake.storage import RecordError, index, read_record
from remake.storage.library import Library
from remake.storage.recorder import Recorder
from remake.storage.statistics import Statistics
from tests.storage.histories import TODAY, events_of, match, totals, visit
from tests.support import GOLDEN, START, encode

RELEASED = json.loads((GOLDEN / "histories/totals.json").read_text())


@pytest.fixture
def history(tmp_path):
    folder = tmp_path / "data"
    match(folder, 1, events=9, name="z-abandoned.jsonl")
    match(folder, 2, seed=1)
    match(folder, 3, events=20, name="a-left.jsonl")
    match(folder, 4, seed=2, daily=str(TODAY))
    visit(folder, 5, 70_000, "cloth_green", wallet=False)
    return folder


@pytest.fixture
def replays(monkeypatch):
    """List the name of each record that the index reads whole."""
    names, reading = [], index.reading
    monkeypatch.setattr(index, "reading", lambda path: names.append(path.name) or reading(path))
    return names


@pytest.mark.parametrize("release", RELEASED)
def test_a_released_data_folder_gives_the_totals_that_its_release_gave(tmp_path, release):
    """Each release wrote its folder by playing, and then worked out these totals itself."""
    folder = shutil.copytree(GOLDEN / "histories" / release, tmp_path / "data")
    assert RELEASED[release].items() <= totals(folder).items()


@pytest.mark.parametrize("latest_first", [True, False])
def test_file_times_change_nothing_and_cost_no_replay(history, replays, latest_first):
    before, order = totals(history), Library(history).records()
    assert (before["matches"], before["streak"], before["go_on"]) == (2, 1, "a-left.jsonl")
    replays.clear()
    for age, path in enumerate(order if latest_first else reversed(order)):
        os.utime(path, (0, 10**9 + age))
    assert (totals(history), Library(history).records()) == (before, order)
    assert set(replays) <= {order[0].name}  # the visit was read after the index was last saved


@pytest.mark.parametrize("text", [None, b"", b"[]", b'{"version":"0","entries":[]}'])
def test_a_lost_index_costs_only_time(history, replays, text):
    before = totals(history)
    (history / "index.json").unlink() if text is None else (history / "index.json").write_bytes(
        text
    )
    replays.clear()
    assert totals(history) == before
    assert replays[:2] == ["2026-12-20_040000.jsonl", "a-left.jsonl"]  # the latest come first


def test_a_record_that_changes_is_read_again_even_if_its_size_stays(history):
    path = history / "records/ayafuda/2026-12-20_020000.jsonl"
    assert totals(history)["matches"] == 2
    path.write_bytes(path.read_bytes().replace(b'"person"', b'"random"'))
    os.utime(path, (0, 5))
    assert totals(history)["matches"] == 1


def test_a_record_that_could_not_be_read_for_a_moment_counts_afterwards(history, monkeypatch):
    def refuse(path):
        raise OSError(errno.EIO, "Input/output error")

    with monkeypatch.context() as patch:
        patch.setattr("remake.storage.records.open_record", refuse)
        list(Statistics(Library(history)).run())
    assert totals(history)["matches"] == 2


def test_hidden_files_and_folders_are_not_records(history):
    before, order = totals(history), Library(history).records()
    (history / "records/ayafuda/._2027-01-01_000000.jsonl").write_bytes(b"\0\5\26\7Mac OS X")
    (history / "records/ayafuda/2027-01-02_000000.jsonl").mkdir()
    assert (totals(history), Library(history).records()) == (before, order)


def test_the_title_goes_on_with_the_match_last_left_until_a_new_one_is_begun(history):
    library = Library(history)
    old = library.folder("ayafuda") / "z-abandoned.jsonl"
    library.note_played(read_record(old))
    assert totals(history)["go_on"] == old.name
    match(history, 1, name=old.name)  # once it is finished, the other is the last one left
    assert totals(history)["go_on"] == "a-left.jsonl"
    library.note_played(read_record(match(history, 6, seed=3, events=5)))
    match(history, 6, seed=3)
    assert totals(history)["go_on"] is None


def test_a_record_dated_in_the_future_does_not_take_over_the_title(history):
    match(history, 10**6, events=5)
    (library := Library(history)).scan()
    library.note_played(read_record(left := match(history, 7, events=5)))
    assert totals(history)["go_on"] == left.name


def test_a_practice_try_is_not_a_days_result(tmp_path):
    match(tmp_path, 1, daily=str(TODAY), branched={"from": "x.jsonl", "events": 0})
    match(tmp_path, 2, daily=str(TODAY - timedelta(1)))
    assert list(totals(tmp_path)["days"]) == [TODAY - timedelta(1)]


@pytest.mark.skipif(os.name != "posix", reason="it imitates a POSIX network share")
def test_a_share_that_has_no_locks_gets_one_whole_file(tmp_path, monkeypatch):
    def no_locks(*_):
        raise OSError(errno.ENOLCK, "No locks available")

    monkeypatch.setattr("fcntl.flock", no_locks)
    recorder = Recorder.create(Library(tmp_path).folder("ayafuda"), [START], pytest.fail)
    for event in events_of(0)[:9]:
        recorder.append(event)
    assert Library(tmp_path).records() == [Library(tmp_path).last_match()] == [recorder.path]
    assert len(read_record(recorder.path).events) == 9


@pytest.mark.parametrize("depth", [32, 500, 992, 5000])
def test_a_deeply_nested_value_is_refused(tmp_path, depth):
    line = encode(START)[:-2] + b',"seed":%b}\n'
    (tmp_path / "r").write_bytes(line % (b"[" * 31 + b"]" * 31))
    assert read_record(tmp_path / "r").identity
    (tmp_path / "r").write_bytes(line % (b"[" * depth + b"]" * depth))
    with pytest.raises(RecordError, match="r:1: the JSON is nested too deeply"):
        read_record(tmp_path / "r")


def test_any_position_of_a_long_record_is_found_from_its_snapshots(monkeypatch):
    monkeypatch.setattr("remake.storage.records.MOST_SNAPSHOTS", 4)
    record = read_record(GOLDEN / "match-random.jsonl")
    game = record.begin()
    for position, event in enumerate(record.events):
        found = record.game_at(position)
        assert (found.totals, found.round and found.round.hands) == (
            game.totals,
            game.round and game.round.hands,
        )
        game.push(event)
    assert len(record.snapshots) <= 4 < len(record.events) // 64
