"""A backup holds everything, and restoring merges, refuses cleanly, and can be repeated."""

import json
import os
import shutil
import tempfile
import time
import zipfile
from contextlib import closing
from datetime import timedelta
from itertools import count, islice
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as some

from remake.storage import RecordError, backup, read_record
from remake.storage.backup import MANIFEST, back_up
from remake.storage.daily_results import DailyResults
from remake.storage.files import InUseError, finish
from remake.storage.library import Library
from remake.storage.recorder import Recorder
from remake.storage.restore import restore
from remake.storage.server_tokens import Identity, ServerTokens
from remake.storage.settings import Preferences
from remake.storage.wallet import Wallet
from tests.storage.histories import TODAY, backed_up, contents, match, merge, totals, visit
from tests.support import GOLDEN


@pytest.fixture
def phone(tmp_path):
    """A data folder with a file of every kind."""
    folder = shutil.copytree(GOLDEN / "data-2.0", tmp_path / "phone", copy_function=shutil.copyfile)
    match(folder, 1)
    Library(folder).note_played(read_record(match(folder, 2, seed=1, events=30)))
    give_token(folder, "phone", seen=1)
    return folder


@pytest.fixture
def desk(tmp_path):
    return tmp_path / "desk"


def give_token(folder, token, seen):
    with closing(ServerTokens(folder, pytest.fail)) as tokens:
        tokens.keep(Identity("http://home:1994/", "Ann", token, seen=seen))


def zipped(path, files, compression=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(path, "w", compression) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return path


def test_everything_moves_to_an_empty_folder_and_a_second_restore_changes_nothing(phone, desk):
    for name in "server/ledger.sqlite", "index.json", "wallet.lock", "records/ayafuda/._a.jsonl":
        (phone / name).parent.mkdir(exist_ok=True)
        (phone / name).write_text("not the person's")
    with zipfile.ZipFile(source := backed_up(phone)) as archive:
        assert not any(b"not the person's" in archive.read(name) for name in archive.namelist())
    assert os.name != "posix" or source.stat().st_mode & 0o077 == 0
    assert merge(desk, source) == {
        **{"games": 5, "days": 1, "reviews": 1, "marks": 3},
        **{"coins": 1, "settings": 1, "servers": 1},
    }
    assert totals(desk) == totals(phone)
    before = contents(desk)
    assert (merge(desk, source), contents(desk)) == ({}, before)
    assert merge(phone, backed_up(desk)) == merge(phone, phone) == {}


@pytest.mark.parametrize("part", ["", "records", "records/ayafuda"])
@pytest.mark.parametrize("packing", ["none", "zip", "mac", "windows"])
def test_a_folder_restores_as_it_is_or_zipped_by_hand(phone, desk, tmp_path, part, packing):
    source = phone / part
    files = {f"{source.name}/{name}": data for name, data in contents(source).items()}
    if packing == "mac":
        files |= {f"__MACOSX/{Path(n).parent.as_posix()}/._{Path(n).name}": b"\0" for n in files}
    if packing == "windows":
        files = {name.replace("/", "\\"): data for name, data in files.items()}
    merge(desk, source if packing == "none" else zipped(tmp_path / "by hand.ZIP", files))
    expected = totals(phone)
    if part:  # the note of which match was played last is not among the records
        expected["go_on"] = totals(desk)["go_on"]
    if part == "records/ayafuda":
        expected |= {"coins": 150_000, "items": []}
    assert totals(desk) == expected


@pytest.mark.parametrize(
    "resave", [bytes, lambda text: b"\xef\xbb\xbf" + text.replace(b"\n", b"\r\n")]
)
def test_the_longer_copy_of_a_game_replaces_the_shorter(tmp_path, desk, resave):
    here, longer = match(desk, 1, events=10), match(tmp_path / "far", 1, name="renamed.jsonl")
    shorter = match(tmp_path / "near", 1, events=5)
    for path in longer, shorter:
        path.write_bytes(resave(path.read_bytes()))
    assert (merge(desk, shorter), merge(desk, longer)) == ({}, {"games": 1})
    assert (Library(desk).records(), read_record(here).game.finished) == ([here], True)


@pytest.mark.parametrize("good_first", [True, False])
def test_a_copy_with_a_damaged_ending_never_stands_in_for_a_good_one(tmp_path, desk, good_first):
    good, bad = match(tmp_path / "good", 1), match(tmp_path / "bad", 1)
    bad.write_bytes(bad.read_bytes() + b"my best game\n")
    sources = [good.parents[2], bad.parents[2]][:: 1 if good_first else -1]
    merge(desk, *sources)
    assert (totals(desk)["matches"], totals(desk)["go_on"], merge(desk, *sources)) == (1, None, {})


@pytest.mark.parametrize("order", [1, -1])
def test_go_on_is_the_copy_last_played_whichever_device_came_first(tmp_path, desk, order):
    for name, level, events in ("early", "greedy", 90), ("late", "random", 60):
        path = match(tmp_path / name, 1, events=events, own_level=level)
        Library(tmp_path / name).note_played(read_record(path))
        time.sleep(0.02)  # Windows' clock is coarse
    merge(desk, *[tmp_path / "early", tmp_path / "late"][::order])
    assert len(read_record(Library(desk).last_match()).events) == 60


def test_one_finished_record_changes_neither_go_on_nor_a_result_from_another_seat(tmp_path, desk):
    left = match(desk, 1, events=9)
    match(desk, 2, shared="ab")
    merge(desk, match(tmp_path, 2, shared="ab", you=1), match(tmp_path, 3))
    assert (len(Library(desk).records()), totals(desk)["go_on"]) == (3, left.name)


def test_records_alone_leave_the_chosen_cloth(tmp_path, desk):
    visit(desk, 1, 9000, "cloth_green")
    with closing(Wallet(desk, pytest.fail)) as wallet:
        wallet.change(cloth="cloth_green")
    visit(tmp_path / "far", 2, 500, wallet=False)
    merge(desk, tmp_path / "far")
    with closing(Wallet(desk, pytest.fail)) as wallet:
        assert (wallet.now.coins, wallet.now.cloth) == (500, "cloth_green")


def test_a_data_folder_of_a_newer_version_is_not_merged_into(phone, desk):
    desk.mkdir()
    (desk / "settings.json").write_text('{"format":2}')
    with pytest.raises(OSError, match="newer"):
        merge(desk, phone)
    assert list(contents(desk)) == ["settings.json"]


def test_a_copy_that_is_being_played_is_not_replaced(tmp_path, desk):
    here = match(desk, 1, events=10)
    with closing(Recorder.reopen(here, pytest.fail)[0]):
        merge(desk, match(tmp_path / "far", 1))
    assert sorted(len(read_record(path).events) > 10 for path in Library(desk).records()) == [0, 1]


@pytest.mark.parametrize(("here", "there"), [("greedy", "random"), ("random", "greedy")])
def test_of_copies_played_to_different_ends_the_lower_counts(tmp_path, desk, here, there):
    paths = match(desk, 1, own_level=here), match(tmp_path / "far", 1, own_level=there)
    merge(desk, tmp_path / "far")
    scores = [read_record(path).game.totals[0] for path in paths]
    assert (len(Library(desk).records()), len(set(scores))) == (2, 2)
    assert (totals(desk)["matches"], totals(desk)["points"]) == (1, min(scores))


def test_a_review_follows_its_record_to_a_new_name(phone, desk):
    (review,) = (phone / "reviews").iterdir()
    match(desk, 9, name=f"{review.stem}.jsonl")
    merge(desk, phone)
    assert [path.name for path in (desk / "reviews").iterdir()] == [f"{review.stem}_2.json"]


@pytest.mark.parametrize("deleted", [False, True])
def test_the_try_that_was_begun_first_is_the_days_result(tmp_path, desk, deleted):
    far = tmp_path / "far"
    paths = match(far, 1, own_level="random", daily=str(TODAY)), match(desk, 2, daily=str(TODAY))
    records = [*map(read_record, paths)]
    for folder, record in zip((far, desk), records, strict=True):
        DailyResults(Library(folder), pytest.fail).note(record)
    if deleted:
        paths[0].unlink()
    merge(desk, far)
    merge(far, desk)
    result = {TODAY: (records[0].game.totals[0], False)}
    assert (totals(desk)["days"], totals(far)["days"], paths[1].exists()) == (result, result, True)


def test_a_mark_of_help_from_either_side_holds(tmp_path, desk):
    match(desk, 1)
    Library(tmp_path / "far").note_hint(read_record(match(tmp_path / "far", 1, events=9)))
    assert totals(desk)["matches"] == 1
    merge(desk, tmp_path / "far")
    assert totals(desk)["matches"] == 0


@pytest.mark.parametrize("wallets", [True, False])
@pytest.mark.parametrize(("far_hour", "coins"), [(1, 58_000), (3, 8000)])
def test_coins_are_those_of_the_later_visit_and_items_add_up(
    tmp_path, desk, wallets, far_hour, coins
):
    visit(desk, 2, 60_000, "cloth_green", wallets)
    visit(tmp_path / "far", far_hour, 10_000, "back_gold", wallets)
    merge(desk, tmp_path / "far")
    assert (totals(desk)["coins"], totals(desk)["items"]) == (coins, ["back_gold", "cloth_green"])


@pytest.mark.parametrize("wallet", [True, False])
def test_a_wallet_that_was_never_used_yields(tmp_path, desk, wallet):
    visit(desk, 9, 150_000, wallet=wallet)
    visit(tmp_path / "far", 1, 500)
    merge(desk, tmp_path / "far")
    merge(tmp_path / "far", desk)
    assert totals(desk)["coins"] == totals(tmp_path / "far")["coins"] == 500


@pytest.mark.parametrize("coins", [500, 150_000])
def test_one_record_which_may_be_a_friends_does_not_change_the_coins(tmp_path, desk, coins):
    if coins == 500:
        visit(desk, 1, coins)
    assert merge(desk, visit(tmp_path / "friend", 9, 900_000)) == {"games": 1}
    assert totals(desk)["coins"] == coins
    visit(tmp_path / "far", 5, 7000)
    merge(desk, tmp_path / "far")
    assert totals(desk)["coins"] == 7000


def test_settings_chosen_here_win_and_a_windows_size_stays_behind(tmp_path, desk):
    far = match(tmp_path / "far", 1).parents[2]
    Preferences(desk, {}, pytest.fail).choose(volume=2)
    Preferences(far, {}, pytest.fail).choose(volume=7, lang="ja", scale=3, places={"a": (1, 2)})
    merge(desk, far)
    stored = json.loads((desk / "settings.json").read_text())
    assert stored == {"format": 1, "volume": 2, "lang": "ja"}


def test_both_tokens_for_a_server_are_kept_and_the_last_used_is_tried_first(phone, desk):
    give_token(desk, "desk", seen=0.5)
    merge(desk, backed_up(phone))
    tried = ServerTokens(desk, pytest.fail).identities("http://home:1994/", "Ann")
    assert [each.token for each in tried] == ["phone", "desk"]


def flip(path):
    data = bytearray(path.read_bytes())
    data[len(data) // 2] ^= 1
    path.write_bytes(data)


def rewrite(path, changes, **options):
    with zipfile.ZipFile(path) as archive:
        files = {name: archive.read(name) for name in archive.namelist()} | changes
    zipped(path, {name: data for name, data in files.items() if data is not None}, **options)


REFUSALS = {
    "cut off": (lambda path: path.write_bytes(path.read_bytes()[:-40]), "cut off"),
    "empty": (lambda path: path.write_bytes(b""), "cut off"),
    "one bit": (flip, "damaged"),
    "a file lost": (lambda path: rewrite(path, {"wallet.json": None}), "files are missing"),
    "newer": (lambda path: rewrite(path, {MANIFEST: '{"format":2}'}), "newer"),
    "newer wallet": (lambda path: rewrite(path, {"wallet.json": '{"format":2}'}), "newer"),
    "newer record": (
        lambda path: rewrite(path, {"z.jsonl": '{"type":"start","format":9}\n'}),
        "newer",
    ),
    "foreign": (
        lambda path: zipped(path, {"settings.json": "{}", "log.jsonl": '{"a":1}\n'}),
        "holds no backup",
    ),
    "bzip2": (lambda path: rewrite(path, {}, compression=zipfile.ZIP_BZIP2), "unusual way"),
    "huge file": (lambda path: rewrite(path, {"wallet.json": " " * 2**21}), "larger than 1 MB"),
}


@pytest.mark.parametrize(("spoil", "cause"), REFUSALS.values(), ids=REFUSALS)
def test_a_bad_backup_is_refused_with_its_cause_and_changes_nothing(phone, desk, spoil, cause):
    spoil(source := backed_up(phone))
    with pytest.raises(OSError, match=cause):
        merge(desk, source)
    assert not desk.exists()


@pytest.mark.parametrize(
    ("limit", "value", "cause"),
    [
        ("MOST_FILES", 5, "more than"),
        ("_LARGEST_LISTING", 200, "more than"),
        ("LARGEST_CONTENTS", 9999, "more than 1 GB"),
        ("LARGEST_ZIP", 999, "larger than 256 MB"),
    ],
)
def test_a_backup_past_a_limit_is_refused(phone, desk, monkeypatch, limit, value, cause):
    source = backed_up(phone)
    monkeypatch.setattr(backup, limit, value)
    with pytest.raises(OSError, match=cause):
        merge(desk, source)
    assert not desk.exists()


def test_a_bad_record_or_a_wallet_in_use_refuses_the_restore(phone, desk, tmp_path):
    (tmp_path / "bad.jsonl").write_bytes(match(tmp_path, 1, events=5).read_bytes() + b"junk\n")
    with pytest.raises(RecordError, match=r"bad\.jsonl:7"):
        merge(desk, tmp_path / "bad.jsonl")
    with closing(Wallet(desk, pytest.fail)), pytest.raises(InUseError):
        merge(desk, phone)
    assert contents(desk) == {}


def test_no_name_in_a_zip_leads_outside_the_data_folder(tmp_path):
    names = ["../../a", "/b", "C:\\c", "records/ayafuda/../../../d", "con", "e:f", "g" * 300]
    files = {f"{name}.jsonl": match(tmp_path, n).read_bytes() for n, name in enumerate(names)}
    source, desk = zipped(tmp_path / "odd.zip", files), tmp_path / "a/b/c/desk"
    assert merge(desk, source) == {"games": len(names)}
    stems = [Path(name).stem[:8] for name in sorted(contents(tmp_path / "a"))]
    assert stems == ["a", "b", "c", "d", *["restored"] * 3]
    assert len(Library(desk).records()) == len(names)


@pytest.mark.parametrize("has_wallet", [True, False])
def test_a_restore_that_stops_after_any_write_is_completed_by_the_next(phone, tmp_path, has_wallet):
    with closing(Wallet(phone, pytest.fail)) as wallet:
        wallet.change(cloth="cloth_red")  # which no record tells
    source, finished = backed_up(phone), tmp_path / "finished"
    visit(finished, 1, 500, "back_gold") if has_wallet else finished.mkdir()
    start = shutil.copytree(finished, tmp_path / "start")
    merge(finished, source)
    states = []
    for steps in count():
        desk = shutil.copytree(start, tmp_path / str(steps))
        with closing(restore(desk, source)) as restoring:
            if len(list(islice(restoring, steps))) < steps:
                break
            left = shutil.copytree(desk, tmp_path / f"{steps} killed")  # with no tidying up
        if contents(left) not in states:
            states.append(contents(left))
            merge(left, source)
            assert contents(left) == contents(finished)
    assert len(states) > 10


def test_a_backup_overwrites_only_an_earlier_backup_and_never_with_nothing(phone, tmp_path):
    other, earlier = zipped(tmp_path / "photos.zip", {"a.png": "x"}), backed_up(phone)
    before = contents(tmp_path)
    for folder, out, cause in (phone, other, "left alone"), (tmp_path / "typo", earlier, "nothing"):
        with pytest.raises(OSError, match=cause):
            finish(back_up(folder, out))
    assert contents(tmp_path) == before
    match(phone, 3)
    assert finish(back_up(phone, earlier)) == 6


HOURS = some.integers(0, 3)
MATCHES = some.fixed_dictionaries(
    {
        "hour": HOURS,
        "events": some.sampled_from([None, None, 1, 40]),
        "own_level": some.sampled_from(["greedy", "random"]),
        "daily": some.sampled_from([None, str(TODAY), str(TODAY - timedelta(1))]),
    }
)
VISITS = some.tuples(
    HOURS, some.sampled_from([5000, 150_000]), some.sampled_from([None, "a", "b"]), some.booleans()
)
PLAYED = some.tuples(MATCHES, some.sampled_from(["", "", "hint", "delete"]))
DEVICES = some.tuples(some.lists(PLAYED, max_size=3), some.none() | VISITS)


@settings(max_examples=25)
@given(some.lists(DEVICES, min_size=2, max_size=3), some.data())
def test_histories_merge_to_the_same_totals_in_any_order_and_any_number_of_times(devices, data):
    with tempfile.TemporaryDirectory() as top:
        folders = [Path(top, f"device {n}") for n in range(len(devices))]
        for folder, (played, visited) in zip(folders, devices, strict=True):
            library = Library(folder)
            match(folder, -1, events=1)
            for number, (facts, then) in enumerate(played):
                record = read_record(match(folder, name=f"{number}.jsonl", **facts))
                DailyResults(library, pytest.fail).note(record)
                if then:
                    library.note_hint(record) if then == "hint" else record.path.unlink()
            if visited:
                visit(folder, *visited)
        merge(Path(top, "all"), *map(backed_up, folders))
        pairs = some.permutations(folders).map(lambda order: order[:2])
        for here, there in data.draw(some.lists(pairs, max_size=3)):
            merge(here, backed_up(there))
        last, *others = data.draw(some.permutations(folders))
        merge(last, *others)
        expected, found = totals(Path(top, "all")), totals(last)
        assert found | {"go_on": None} == expected | {"go_on": None}  # names may differ
