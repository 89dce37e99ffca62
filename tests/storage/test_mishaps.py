"""Nothing is lost when a file is deleted, replaced, unreadable, or from a later version."""

import errno
import json
import os
import shutil
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace

import pytest
from msgspec.structs import replace

from remake.erzhang import Coins, Round, Shuffle, Start
from remake.storage import files, read_record
from remake.storage.library import DEMO, Library
from remake.storage.recorder import Recorder
from remake.storage.settings import Preferences, Settings
from remake.storage.summaries import Summary
from remake.storage.wallet import Wallet
from tests.support import GOLDEN, START, write

EVENTS = read_record(GOLDEN / "match-random.jsonl").events
SESSION = read_record(GOLDEN / "erzhang-session.jsonl")
posix = pytest.mark.skipif(os.name != "posix", reason="Windows protects a file that is open")


@contextmanager
def failing(owner, name, code, times=10**9):
    real, left = getattr(owner, name), iter(range(times, 0, -1))

    def fail(*arguments, **keywords):
        if next(left, 0):
            raise OSError(code, os.strerror(code))
        return real(*arguments, **keywords)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(owner, name, fail)
        yield


def save_again(path, text):
    path.with_name("draft").write_bytes(text)
    path.with_name("draft").replace(path)


@pytest.mark.parametrize("moves_on", [True, False])
@pytest.mark.parametrize(
    "mishap",
    [
        pytest.param(lambda path: shutil.rmtree(path.parent), marks=posix),
        pytest.param(lambda path: save_again(path, path.read_bytes()), marks=posix),
        pytest.param(lambda path: save_again(path, path.read_bytes()[:300]), marks=posix),
        lambda path: path.write_bytes(b""),
    ],
)
def test_a_record_that_is_lost_in_play_is_written_again(tmp_path, mishap, moves_on):
    path = write(tmp_path / "data" / "r.jsonl", *EVENTS[:20])
    recorder, _ = Recorder.reopen(path, pytest.fail)
    mishap(path)
    if moves_on:
        recorder.append(EVENTS[20])
        assert read_record(path).events == EVENTS[:21]
    recorder.close()
    assert read_record(path).events == EVENTS[: 21 if moves_on else 20]
    assert list(path.parent.iterdir()) == [path]


def test_recording_goes_on_after_the_working_folder_changes(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    recorder, _ = Recorder.reopen(write(Path("r.jsonl")), pytest.fail)
    (tmp_path / "elsewhere").mkdir()
    monkeypatch.chdir("elsewhere")
    recorder.append(EVENTS[0])
    assert read_record(tmp_path / "r.jsonl").events == EVENTS[:1]


def test_another_file_that_replaces_a_record_in_play_is_not_overwritten(tmp_path):
    recorder = Recorder.create(tmp_path, [START, *EVENTS[:20]], pytest.fail)
    first = recorder.path
    first.write_bytes(DEMO.read_bytes())
    recorder.append(EVENTS[20])
    assert first.read_bytes() == DEMO.read_bytes()
    assert read_record(recorder.path).events == EVENTS[:21]


def test_only_a_record_of_ours_that_is_not_in_use_is_deleted(tmp_path):
    library = Library(tmp_path)
    recorder = Recorder.create(library.folder("ayafuda"), [START], pytest.fail)
    elsewhere = write(tmp_path / "elsewhere.jsonl")
    for path, cause in (recorder.path, "in use"), (elsewhere, "not a record of this"):
        with pytest.raises(OSError, match=cause):
            library.delete(path)
    recorder.close()
    assert library.records() == [recorder.path]
    library.delete(recorder.path)
    assert (library.records(), elsewhere.exists()) == ([], True)


def test_a_file_that_another_program_holds_for_a_moment_is_replaced(tmp_path):
    with failing(Path, "replace", errno.EACCES, times=2):
        files.write_atomically(tmp_path / "file", b"new")
    assert (tmp_path / "file").read_bytes() == b"new"


def test_settings_of_a_later_format_are_used_and_left_alone(tmp_path):
    text, complaints = '{"format":2,"lang":"zh","scale":{"x":1.5}}', []
    (tmp_path / "settings.json").write_text(text)
    preferences = Preferences(tmp_path, {}, complaints.append)
    preferences.choose(mute=True)
    assert (preferences.now, preferences.damaged) == (Settings(lang="zh", mute=True), None)
    assert (preferences.path.read_text(), "newer" in str(complaints)) == (text, True)


def test_a_choice_that_a_later_version_offers_is_kept(tmp_path):
    (tmp_path / "settings.json").write_text('{"format":1,"machine":"quadra","lang":"ja"}')
    preferences = Preferences(tmp_path, {}, pytest.fail)
    preferences.choose(mute=True)
    assert preferences.now == Settings(lang="ja", mute=True)
    assert json.loads(preferences.path.read_text())["machine"] == "quadra"


def test_settings_that_cannot_be_read_for_a_moment_are_not_replaced(tmp_path):
    (tmp_path / "settings.json").write_text('{"lang":"ja"}')
    complaints = []
    with failing(Path, "read_bytes", errno.EACCES):
        preferences = Preferences(tmp_path, {}, complaints.append)
        preferences.choose(mute=True)
    assert (preferences.path.read_text(), len(complaints)) == ('{"lang":"ja"}', 1)
    preferences.choose(speed="fast")
    assert Preferences(tmp_path, {}, pytest.fail).now == Settings(
        lang="ja", mute=True, speed="fast"
    )


def test_after_a_full_disk_the_wallet_is_written_on_closing(tmp_path):
    wallet = Wallet(tmp_path, lambda error: None)
    wallet.change(coins=5)
    with failing(os, "fsync", errno.ENOSPC):
        wallet.change(coins=7)
    wallet.close()
    assert Wallet(tmp_path, pytest.fail).now.coins == 7


@posix
def test_a_wallet_whose_folder_is_deleted_is_written_and_locked_again(tmp_path):
    wallet = Wallet(tmp_path / "data", pytest.fail)
    wallet.change(coins=7)
    shutil.rmtree(tmp_path / "data")
    wallet.catch_up()
    assert json.loads(wallet.path.read_text())["coins"] == 7
    with pytest.raises(files.InUseError):
        Wallet(tmp_path / "data", pytest.fail)


@pytest.mark.parametrize("damage", [None, "{"])
def test_a_lost_wallet_is_counted_from_the_persons_own_visits_in_their_order(tmp_path, damage):
    folder = Library(tmp_path).folder("erzhang")
    first = replace(SESSION.start, date="2026-01-02T00:30:00+09:00")
    last = Start(
        1, "erzhang", ("阿明", "阿松"), "2026-01-01T20:00:00+00:00", 7, coins=(90_000, 9000)
    )
    bought = Coins(0, -10_000, "shop", "cloth_red"), Coins(1, -2000, "shop", "cloth_green")
    sat_out = replace(SESSION.events[1], bets=(), deltas=(0, 0))
    written = [
        write(folder / "a.jsonl", Shuffle(), sat_out, *bought, start=last),
        write(folder / "b.jsonl", *SESSION.events, start=first),
        write(folder / "b, an early copy.jsonl", *SESSION.events[:5], start=first),
        write(folder / "shared.jsonl", start=replace(last, date="2027-01-01", seed=None, you=0)),
        shutil.copy(SESSION.path, folder / "simulated.jsonl"),
    ]
    for age, path in enumerate(written):
        os.utime(path, (0, 1000 + age))
    if damage:
        (tmp_path / "wallet.json").write_text(damage)
    wallet = Wallet(tmp_path, pytest.fail)
    assert (wallet.now.coins, wallet.now.rounds) == (80_000, 40)
    assert (wallet.now.items, wallet.now.regulars) == (("cloth_red",), {"阿松": 7000})
    assert (wallet.recounted, bool(wallet.damaged)) == (not damage, bool(damage))
    assert json.loads(wallet.path.read_text("utf-8"))["coins"] == 80_000


def test_somebody_who_only_watched_is_still_a_newcomer(tmp_path):
    start = Start(1, "erzhang", ("You", "阿松"), coins=(150_000, 9))
    write(Library(tmp_path).folder("erzhang") / "a.jsonl", start=start)
    assert not Wallet(tmp_path, pytest.fail).recounted


def test_a_fresh_start_is_not_winnings_nor_a_purchase_a_loss(tmp_path):
    gifts = Coins(0, 150_000, "start again"), Coins(0, -2000, "shop", "cloth_green")
    path = write(tmp_path / "r", *SESSION.events, *gifts, start=SESSION.start)
    won = sum(event.deltas[0] for event in SESSION.events if isinstance(event, Round))
    assert Summary.of(read_record(path)).score == won != 0


def test_after_a_full_disk_the_settings_are_written_later(tmp_path):
    preferences = Preferences(tmp_path, {}, lambda error: None)
    preferences.catch_up()
    assert not preferences.path.exists()
    with failing(os, "fsync", errno.ENOSPC):
        preferences.choose(volume=2)
    preferences.catch_up()
    assert Preferences(tmp_path, {}, pytest.fail).now.volume == 2


@pytest.mark.parametrize(
    "last", ['{"type":"end","totals":%s}', '{ "totals": %s, "type": "end" }\r\n\r\n']
)
def test_a_finished_match_is_not_offered_however_it_was_saved(tmp_path, last):
    library = Library(tmp_path)
    path = write(library.folder("ayafuda") / "a.jsonl", *EVENTS[:-1])
    assert library.last_match() == path
    path.write_bytes(path.read_bytes() + (last % list(EVENTS[-1].totals)).encode())
    assert read_record(path).game.finished
    assert library.last_match() is None


def test_an_unfinished_match_is_still_offered_after_one_at_a_shared_table(tmp_path):
    library = Library(tmp_path)
    own = write(library.folder("ayafuda") / "a.jsonl", *EVENTS[:5])
    write(
        library.folder("ayafuda") / "shared-0123-0.jsonl",
        *EVENTS,
        start=replace(START, shared="0123"),
    )
    assert library.last_match() == own


def test_in_a_page_which_has_no_file_locks_a_record_in_play_is_still_kept(tmp_path, monkeypatch):
    monkeypatch.setattr(files, "sys", SimpleNamespace(platform="emscripten"))
    library = Library(tmp_path)
    recorder = Recorder.create(library.folder("ayafuda"), [START, EVENTS[0]], pytest.fail)
    with pytest.raises(files.InUseError):
        library.delete(recorder.path)
    assert library.last_match() is None
    recorder.close()
    assert library.last_match() == recorder.path
    library.delete(recorder.path)
    assert library.records() == []


def test_a_deleted_record_takes_its_review_and_its_last_copy_takes_the_notes(tmp_path):
    folder = shutil.copytree(GOLDEN / "data-2.0", tmp_path / "data", copy_function=shutil.copyfile)
    library = Library(folder)
    noted, reviewed = sorted(library.records("ayafuda"))
    copy = shutil.copyfile(noted, noted.with_stem("[copy]"))
    (library.reviews / "[copy].json.damaged-1").touch()

    def left():
        return [len(list((folder / name).iterdir())) for name in ("reviews", "looked", "daily")]

    library.delete(shutil.copyfile(SESSION.path, library.folder("erzhang") / reviewed.name))
    assert left() == [2, 3, 1]
    for path, expected in (copy, [1, 3, 1]), (noted, [1, 0, 1]), (reviewed, [0, 0, 1]):
        library.delete(path)
        assert left() == expected
