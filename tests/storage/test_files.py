import errno
import json
import os
import shutil

import pytest

from remake.erzhang import Coins, Start
from remake.storage import RecordError, read_record
from remake.storage.files import InUseError, write_atomically
from remake.storage.library import Library
from remake.storage.recorder import Recorder
from remake.storage.settings import Preferences, Settings
from remake.storage.statistics import Statistics
from remake.storage.wallet import Wallet
from tests.support import GOLDEN, START, Person, deal, match_events, write


def test_two_recorders_never_share_a_file(tmp_path):
    recorders = [Recorder.create(tmp_path, [START], pytest.fail) for _ in range(3)]
    assert len({recorder.path for recorder in recorders}) == 3
    with pytest.raises(RecordError, match="another running copy"):
        Recorder.reopen(recorders[0].path, pytest.fail)
    recorders[0].close()
    assert Recorder.reopen(recorders[0].path, pytest.fail)[1].start.players == START.players


class FillingDisk:
    def __init__(self, file, space):
        self.file, self.space = file, space

    def __getattr__(self, name):
        return getattr(self.file, name)

    def write(self, data):
        if not self.space:
            raise OSError(errno.ENOSPC, "No space left on device")
        written = self.file.write(data[: self.space])
        self.space -= written
        return written


def test_on_a_full_disk_a_record_stays_readable_and_is_completed_later(tmp_path):
    complaints, events = [], match_events(1)
    recorder = Recorder.create(tmp_path, [START, events[0]], complaints.append)
    recorder._file = disk = FillingDisk(recorder._file, space=10)
    for event in events[1:5]:
        recorder.append(event)
    assert (len(complaints), read_record(recorder.path).events) == (4, events[:1])
    disk.space = 10**6
    recorder.append(events[5])
    assert read_record(recorder.path).events == events[:6]


def test_a_choice_is_remembered_and_a_flag_is_not(tmp_path):
    preferences = Preferences(tmp_path, {"mute": True, "machine": "iici"}, pytest.fail)
    preferences.choose(original=False)
    assert preferences.now == Settings(original=False, mute=True, machine="iici")
    assert Preferences(tmp_path, {}, pytest.fail).now == Settings(original=False)


def test_saving_settings_keeps_what_another_program_stored(tmp_path):
    preferences = Preferences(tmp_path, {}, pytest.fail)
    preferences.path.write_bytes(b'\xef\xbb\xbf{"lang": "zh",\r\n"later": 1}')
    preferences.choose(mute=True)
    stored = json.loads(preferences.path.read_text())
    assert stored == {"format": 1, "lang": "zh", "later": 1, "mute": True}


def test_a_failed_write_leaves_the_old_settings_whole(tmp_path, monkeypatch):
    complaints = []
    preferences = Preferences(tmp_path, {}, complaints.append)
    preferences.choose(lang="ja")

    def fail(handle):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", fail)
    preferences.choose(lang="zh")
    assert (len(complaints), preferences.now.lang) == (1, "zh")
    assert Preferences(tmp_path, {}, pytest.fail).now.lang == "ja"
    assert list(tmp_path.iterdir()) == [preferences.path]


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (b"", "truncated"),
        (b'{"mute":true,}', "trailing comma"),
        (b"[]", "Expected `object`"),
        ("{}".encode("utf-16"), "not UTF-8"),
        ('{"name":"花子"}'.encode("cp932"), "not UTF-8"),
        (b'{"a":' + b"[" * 9999, "nested"),
    ],
    ids=range(6),
)
def test_damaged_settings_are_kept_aside_and_the_cause_is_named(tmp_path, damage, cause):
    for number in 1, 2:
        (tmp_path / "settings.json").write_bytes(damage)
        preferences = Preferences(tmp_path, {}, pytest.fail)
        assert preferences.now == Settings()
        assert preferences.damaged.name == f"settings.json.damaged-{number}"
        assert preferences.damaged.read_bytes() == damage
        assert cause in preferences.cause


@pytest.mark.parametrize("bad", ['"volume":8', '"volume":3.0', '"volume":"3"', '"machine":7'])
def test_a_bad_value_costs_only_its_own_setting_and_is_reported_once(tmp_path, bad):
    (tmp_path / "settings.json").write_text(f'{{"name":"花子",{bad}}}', "utf-8")
    person = Person(tmp_path)
    person.wait(1)
    assert f"“{bad.split(chr(34))[1]}”" in person.dialog.text
    later = Preferences(tmp_path, {}, pytest.fail)
    assert (later.now, later.rejected) == (Settings(name="花子"), {})


def test_only_one_copy_holds_the_wallet(tmp_path):
    wallet = Wallet(tmp_path, pytest.fail)
    assert wallet.now.coins == 150_000
    wallet.change(coins=7)
    with pytest.raises(InUseError):
        Wallet(tmp_path, pytest.fail)
    wallet.close()
    assert Wallet(tmp_path, pytest.fail).now.coins == 7


def test_a_damaged_wallet_is_counted_again_from_the_records(tmp_path):
    start = Start(1, "erzhang", ("You",), coins=(90_000,))
    bought = Coins(0, -10_000, "shop", "cloth_red")
    write(Library(tmp_path).folder("erzhang") / "a.jsonl", bought, start=start)
    (tmp_path / "wallet.json").write_text('{"format":1,"coi')
    wallet = Wallet(tmp_path, pytest.fail)
    assert (wallet.now.coins, wallet.now.items) == (80_000, ("cloth_red",))
    assert wallet.damaged.read_text() == '{"format":1,"coi'


@pytest.mark.parametrize(("meanwhile", "kept"), [(None, 7), (99, 99)])
def test_an_unsaved_wallet_is_written_later_unless_another_copy_has_used_it(
    tmp_path, meanwhile, kept
):
    folder, complaints = tmp_path / "data", []
    folder.touch()
    wallet = Wallet(folder, complaints.append)
    folder.unlink()
    if meanwhile:
        other = Wallet(folder, pytest.fail)
        other.change(coins=meanwhile)
        other.close()
    wallet.change(coins=7)
    wallet.close()
    assert complaints
    assert Wallet(folder, pytest.fail).now.coins == kept


def test_a_newer_wallet_is_left_alone(tmp_path):
    (tmp_path / "wallet.json").write_text('{"format":2}')
    with pytest.raises(OSError, match="newer version"):
        Wallet(tmp_path, pytest.fail)
    assert (tmp_path / "wallet.json").read_text() == '{"format":2}'


def test_the_library_finds_an_unfinished_match_that_is_older_than_other_records(tmp_path):
    library = Library(tmp_path)
    folder = library.folder("ayafuda")
    old = write(folder / "old.jsonl", deal())
    done = shutil.copy(GOLDEN / "match-random.jsonl", folder / "done.jsonl")
    (folder / "bad.jsonl").write_text("oops\n")
    assert [path.stem for path in library.records()] == ["done", "old", "bad"]
    assert (library.unfinished(), library.last_match(), library.latest()) == (old, None, done)


def test_statistics_count_finished_matches_played_from_the_start(tmp_path):
    text = (GOLDEN / "match-random.jsonl").read_text()
    for name, variant in {
        "one": text,
        "two": text.replace('"greedy"', '"expert"'),
        "branched": text.replace('"levels"', '"branched":{"events":3},"levels"'),
        "simulated": text.replace('"person"', '"greedy"'),
        "unfinished": text[:3000],
        "damaged": "oops\n",
    }.items():
        own = variant.replace('"You"', f'"{name}"')  # so that each is another match
        write_atomically(tmp_path / f"records/ayafuda/{name}.jsonl", own.encode())
    statistics = Statistics(Library(tmp_path))
    assert all(statistics.overall.matches + statistics.unread <= 6 for _ in statistics.run())
    assert statistics.unread == 0
    greedy = statistics.by_level["greedy"]
    assert (statistics.overall.matches, set(statistics.by_level)) == (2, {"greedy", "expert"})
    assert (greedy.places, greedy.points, greedy.rounds) == ([1, 0, 0, 0], 455, 10)
    scores = read_record(tmp_path / "records/ayafuda/one.jsonl").game.scores
    assert greedy.best_round == max(score.deltas[0] for score in scores)
