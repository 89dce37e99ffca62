"""Back Up, Restore and Keep in the game itself, and the reminder that a browser's player gets."""

import errno
import os
import time
from itertools import islice

import pytest

from remake.ai.coach import review
from remake.app.autopilot import in_the_room
from remake.app.backups import STANDINGS_TICKS, WEEK
from remake.scenes.ayafuda.results import FinalStandings
from remake.scenes.dialogs.progress import ProgressDialog
from remake.scenes.services import RETRY_TICKS
from remake.scenes.title import STEPS_AT_ONCE
from remake.scenes.viewer import Viewer
from remake.storage import read_record
from remake.storage.settings import Preferences
from remake.toolbox.input import Input
from tests.app.coach.coached import finish, own_record, to_the_end
from tests.storage.histories import TODAY, backed_up, contents, match, totals, visit
from tests.storage.test_mishaps import failing
from tests.support import START, Person, deal, encode


def newcomer(folder, **flags):
    person = Person(folder, **flags)
    person.app.abilities.backup_folders = lambda: [folder.with_name("Documents")]
    person.app.navigator.show_title()
    return person


def said(person):
    person.until(lambda: hasattr(person.dialog, "text"))
    return person.dialog.text


def drop(person, path):
    person.do([Input(dropped=str(path))])


def test_a_backup_from_the_menu_is_found_by_restore_on_a_first_start(tmp_path):
    match(tmp_path / "old", 1)
    left = match(tmp_path / "old", 2, events=9)
    Preferences(tmp_path / "old", {}, pytest.fail).choose(volume=2)
    old = newcomer(tmp_path / "old")
    assert "title.restore" not in [b.label for b in old.desktop.front.buttons if b.shown]
    old.choose("menu.back_up")
    assert "as private as a password" in said(old)
    new = newcomer(tmp_path / "new")
    new.press("title.restore")
    new.press("button.restore")
    new.until(lambda: "Restored" in getattr(new.dialog, "text", ""))
    assert (said(new), new.app.services.settings.volume) == (
        "Restored 2 games and your settings.",
        2,
    )
    new.key("return", "return")
    assert new.record.path.name == left.name


def test_a_dropped_backup_restores_after_a_question_and_replaces_the_open_match(tmp_path):
    match(tmp_path / "far", 1, events=60)
    here = match(tmp_path / "here", 1, events=1)
    person, source = newcomer(tmp_path / "here"), backed_up(tmp_path / "far")
    person.key("return")
    drop(person, source)
    assert "Restore “far.zip”?" in said(person)
    person.key("escape")
    assert len(read_record(here).events) < 60
    drop(person, source)
    person.key("return")
    assert (person.app.services.library.records(), len(read_record(here).events)) == ([here], 60)


def test_a_record_that_is_dropped_on_the_restore_dialog_is_restored(tmp_path):
    person = newcomer(tmp_path / "data")
    person.choose("menu.restore")
    drop(person, match(tmp_path, 1))
    person.key("return")
    assert said(person) == "Restored 1 game."


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("cut.zip", b"PK", "「cut.zip」は壊れているか"),
        ("cat.jpg", b"\xff\xd8\xff\xe0\n", "「cat.jpg」には、彩札のバックアップも"),
    ],
)
def test_a_file_that_is_no_backup_gets_its_cause_in_the_persons_language(
    tmp_path, name, data, cause
):
    (tmp_path / name).write_bytes(data)
    person = newcomer(tmp_path / "data", lang="ja")
    person.app.backups.offer_restore()
    drop(person, tmp_path / name)
    person.key("return")
    assert cause in said(person)
    assert contents(tmp_path / "data") == {}


def test_an_opened_record_is_kept_and_goes_on_as_itself_against_its_own_opponents(tmp_path):
    source = match(tmp_path / "friend", 1, events=30)
    before, person = source.read_bytes(), newcomer(tmp_path / "data", opponents="expert")
    drop(person, source)
    person.choose("menu.keep")
    person.press("button.go_on")
    assert person.app.services.library.records() == [person.record.path]
    assert to_the_end(person).start == read_record(source).start
    person.app.close()
    assert (totals(tmp_path / "data")["matches"], source.read_bytes()) == (1, before)


def test_keeping_a_friends_game_changes_none_of_the_persons_results(tmp_path):
    match(tmp_path / "data", 5, daily=str(TODAY))
    theirs = match(tmp_path, 1, daily=str(TODAY), own_level="random"), match(tmp_path, 2)
    theirs[1].write_bytes(theirs[1].read_bytes().replace(b'"You"', b'"Bob"'))
    before, person = totals(tmp_path / "data"), newcomer(tmp_path / "data", name="Ann")
    for path in theirs:
        drop(person, path)
        person.choose("menu.keep")
        person.key("return")
    assert (len(person.app.services.library.records()), totals(tmp_path / "data")) == (3, before)


def test_play_from_here_keeps_the_opponents(tmp_path):
    person = Person(tmp_path / "data", opponents="expert")
    person.app.ayafuda.play_from(read_record(match(tmp_path, 1)), 2, 10)
    assert person.record.start.levels == ["greedy", "greedy", "person", "greedy"]


def test_a_long_record_is_read_in_spare_time_with_a_progress_bar(person, tmp_path):
    (tmp_path / "long.jsonl").write_bytes(encode(START) + b"\n" * 400_000 + encode(deal()))
    drop(person, tmp_path / "long.jsonl")
    person.wait(3)
    assert isinstance(person.dialog, ProgressDialog)
    assert 0 < person.dialog.part < 1
    person.until(lambda: isinstance(person.app.scene, Viewer))
    assert (person.app.scene.replay.timeline.end, person.dialog) == (1, None)


def test_the_title_looks_through_a_long_history_in_spare_time(tmp_path):
    for hour in range(STEPS_AT_ONCE + 1):
        match(tmp_path, hour, events=1)
    person = newcomer(tmp_path)
    title = person.desktop.front
    assert title.progress is None
    person.until(lambda: title.progress)
    assert "button.go_on" in [button.label for button in title.buttons]


def test_a_stored_review_is_shown_without_rating_a_move_again(person, monkeypatch):
    monkeypatch.setattr(review, "PLAYOUTS", 60)
    record = own_record(person, 130)
    person.app.ayafuda.coach.review(record, 0)
    ratings = finish(person).review.ratings
    monkeypatch.setattr(review, "_rate", pytest.fail)
    later = Person(person.folder)
    later.app.ayafuda.coach.review(read_record(record.path), 0)
    assert finish(later).review.ratings == ratings
    assert len({(each.is_mistake, each.best == each.played) for each in ratings}) == 3


@pytest.mark.parametrize("then", ["wait", "quit", "return"])
def test_coins_won_on_a_full_disk_are_written_once_there_is_room(person, then):
    visit(person.folder, 1, 90_000)
    person.app.games.erzhang.start()
    wallet = person.own_room.wallet
    with failing(os, "fsync", errno.ENOSPC):
        person.app.services.report_save_failure(OSError())
        person.wait(1)
        person.key("return")
        while wallet.now.coins == 90_000:
            person.do(islice(in_the_room(person.room_table), 500))
        person.app.navigator.show_title()
        if then == "return":
            person.app.games.erzhang.start()
            assert person.room.coins[0] == wallet.now.coins
    person.wait(RETRY_TICKS) if then == "wait" else person.app.close()
    assert totals(person.folder)["coins"] == wallet.now.coins


def test_a_match_left_on_a_full_disk_is_written_once_there_is_room(person):
    (obstacle := person.folder / "records").touch()
    person.app.ayafuda.new_match()
    record = person.record
    person.app.navigator.close_all()
    obstacle.unlink()
    person.wait(RETRY_TICKS)
    assert read_record(*person.app.services.library.records()).events == record.events


def in_a_browser(folder, kept=False, way=""):
    person = newcomer(folder, laps=1)
    can = person.app.abilities
    can.may_lose_data, can.data_is_kept, can.way_to_install = True, lambda: kept, lambda: way
    return person


def reminder(person):
    """Return the labels of the reminder's buttons and dismiss it, or None if there is none."""
    if "may clear" not in getattr(person.dialog, "text", ""):
        return None
    labels = [button.label for button in person.dialog.buttons]
    person.key("escape")
    return labels


def show_standings(person):
    person.until(lambda: person.key("return") or isinstance(person.dialog, FinalStandings), 99)


def leave_a_match(person):
    person.app.ayafuda.new_match()
    person.wait(STANDINGS_TICKS + 9)
    assert not reminder(person)
    person.app.navigator.show_title()
    person.wait(1)


@pytest.mark.parametrize(
    ("kept", "way", "buttons"),
    [
        (False, "", ["button.later", "menu.back_up"]),
        (False, "install", ["button.later", "button.install", "menu.back_up"]),
        (True, "install", None),
    ],
)
def test_a_backup_is_suggested_over_the_first_final_standings(tmp_path, kept, way, buttons):
    person = in_a_browser(tmp_path, kept, way)
    person.app.ayafuda.resume(match(tmp_path, 1))
    show_standings(person)
    person.wait(STANDINGS_TICKS - 30)
    assert not reminder(person)
    person.wait(40)
    assert reminder(person) == buttons


@pytest.mark.parametrize(("button", "is_asked"), [(-3, True), (-1, False)], ids=["review", "again"])
def test_someone_who_leaves_the_standings_early_is_asked_unless_a_match_begins(
    tmp_path, button, is_asked
):
    person = in_a_browser(tmp_path)
    person.app.ayafuda.resume(match(tmp_path, 1))
    show_standings(person)
    person.wait(100)
    person.dialog.buttons[button].action()
    person.wait(2)
    assert bool(reminder(person)) == is_asked


def test_the_reminder_waits_for_something_to_lose_and_then_for_a_week_of_play(tmp_path):
    person = in_a_browser(tmp_path)
    now = [time.time() - 9]
    person.app.backups.clock = lambda: now[0]
    leave_a_match(person)
    assert not reminder(person)
    visit(tmp_path, 1, 9000, "cloth_green")
    person.wait(9)
    assert not reminder(person)  # it never stands between the title and a game
    for days, due in (0, True), (6, False), (2, True), (1, False):
        now[0] += days * WEEK / 7
        leave_a_match(person)
        assert bool(reminder(person)) == due
