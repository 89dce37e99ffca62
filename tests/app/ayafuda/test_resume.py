"""No game is lost to a crash, a full disk or a read-only file."""

import errno
import subprocess
import sys
from io import FileIO
from itertools import islice

import pytest

from remake.app.autopilot import at_the_table
from remake.ayafuda import Card
from remake.scenes.ayafuda.layout import PILE
from remake.storage import read_record
from tests.support import ROOT, Person, deal, draw, match_events, play, write

PLAY_FOR_EVER = """
import sys
from remake.app.autopilot import at_the_table
from remake.app.autopilot import in_the_room
from tests.support import Person

person = Person(sys.argv[1])
app = person.app
app.games.erzhang.start() if sys.argv[2] == "room" else app.ayafuda.start()
for input in in_the_room(app.scene) if person.own_room else at_the_table(app, app.scene):
    person.do([input])
    progress = person.room.session.rounds if person.own_room else len(person.record.events)
    print(progress, flush=True)
"""


def kill_at(folder, game, progress):
    command = [sys.executable, "-c", PLAY_FOR_EVER, folder, game]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE) as child:
        next(line for line in child.stdout if int(line) >= progress)
        child.kill()
        return max([progress, *(int(line) for line in child.stdout if line.strip())])


def test_a_killed_match_goes_on_at_the_same_move(tmp_path):
    made = kill_at(tmp_path, "table", 20)
    person = Person(tmp_path)
    person.app.ayafuda.start()
    record = person.record
    assert len(record.events) in (made, made + 1)
    person.do(islice(at_the_table(person.app, person.table), 1500))
    assert len(read_record(record.path).events) > made + 5
    assert len(person.app.services.library.records()) == 1


def test_a_kill_in_the_room_neither_makes_nor_loses_a_coin(tmp_path):
    kill_at(tmp_path, "room", 3)
    person = Person(tmp_path)
    (path,) = person.app.services.library.records()
    session = read_record(path).game
    person.app.games.erzhang.start()
    wallet = person.own_room.wallet.now
    # The wallet is written just before the record, so it may be one round ahead.
    assert (wallet.rounds, wallet.coins) == (session.rounds - 1, session.totals[0]) or (
        wallet.rounds == session.rounds
    )
    assert wallet.rounds >= 2


@pytest.mark.parametrize(
    ("events", "turned", "owed"),
    [
        ([deal(), draw(0, "R8")], "R8", 0),
        ([deal("", "", "", "RD", dealer=3), play(3, "RD")], None, 2),
    ],
)
def test_a_turned_card_and_a_pending_gift_are_still_there(person, events, turned, owed):
    write(person.app.services.library.folder("ayafuda") / "a.jsonl", *events)
    person.app.ayafuda.start()
    picture = person.table.animation.picture
    assert (picture.turned, picture.owed) == (turned and Card.parse(turned), owed)


def test_quitting_does_not_change_the_next_card(tmp_path):
    def drawn(folder, restart):
        person = Person(folder, seed=4)
        person.app.ayafuda.start()
        person.do(islice(at_the_table(person.app, person.table), 900))
        person.until(lambda: person.table.controls.to_move and not person.dialog)
        if restart:
            person.app.close()
            person = Person(folder, seed=99)
            person.app.ayafuda.start()
        person.click(PILE.center)
        return person.record.events

    assert drawn(tmp_path / "a", restart=False) == drawn(tmp_path / "b", restart=True)


def test_a_new_match_keeps_the_unfinished_record(person):
    old = write(person.app.services.library.folder("ayafuda") / "a.jsonl", deal())
    before = old.read_bytes()
    person.app.navigator.show_title()
    person.key("n", command=True)
    person.key("return")
    assert (old.read_bytes(), len(person.app.services.library.records())) == (before, 2)


def test_a_second_copy_begins_its_own_match(person):
    person.app.ayafuda.start()
    second = Person(person.folder)
    second.app.ayafuda.start()
    assert second.dialog is None
    assert second.record.path != person.record.path


def test_a_folder_that_cannot_be_written_gives_one_notice_and_the_game_goes_on(tmp_path):
    (tmp_path / "file").touch()
    person = Person(tmp_path / "file" / "data")
    person.app.ayafuda.start()
    person.wait(1)
    assert "Saving has failed" in person.dialog.text
    person.press("button.ok")
    person.choose("menu.mute")
    for input in islice(at_the_table(person.app, person.table), 900):
        person.do([input])
        assert not hasattr(person.dialog, "text")
    assert len(person.record.events) > 10


@pytest.fixture
def read_only(monkeypatch):
    """Make every existing file read-only by patching, since permissions would not stop root."""

    def open_file(path, mode):
        if mode != "x":
            raise PermissionError(errno.EACCES, "Permission denied")
        return FileIO(path, mode)

    monkeypatch.setattr("remake.storage.recorder.FileIO", open_file)


def test_a_read_only_record_goes_on_in_a_copy(person, read_only):
    original = write(person.folder / "gift.jsonl", deal("R1"))
    before = original.read_bytes()
    person.app.ayafuda.resume(original)
    person.wait(1)
    (copy,) = person.app.services.library.records()
    assert copy.name in person.dialog.text
    person.press("button.ok")
    person.click_card("R1")
    assert read_record(copy).events == [deal("R1"), play(0, "R1")]
    assert original.read_bytes() == before


def test_a_finished_read_only_record_is_not_copied(person, read_only):
    person.sit_at(*match_events(1))
    person.app.close()
    assert person.app.services.library.records() == []


def test_a_copy_that_cannot_be_saved_gives_one_notice_and_catches_up(person, read_only):
    (obstacle := person.folder / "records").touch()
    person.sit_at(deal("R1"))
    (notice,) = person.desktop.windows
    assert "Saving has failed" in notice.text
    person.press("button.ok")
    obstacle.unlink()
    person.click_card("R1")
    assert read_record(*person.app.services.library.records()).events == [deal("R1"), play(0, "R1")]


def test_damaged_settings_are_reported(tmp_path):
    (tmp_path / "settings.json").write_text("{")
    person = Person(tmp_path)
    person.app.ayafuda.start()
    person.wait(1)
    assert "settings.json.damaged-1" in person.dialog.text


def test_an_older_match_goes_on_from_the_open_dialog(person):
    old = write(person.app.services.library.folder("ayafuda") / "a.jsonl", deal())
    person.app.ayafuda.new_match()
    person.choose("menu.open")
    person.key("down")
    person.press("button.go_on")
    person.key("return")  # yes, leave the new one
    assert person.record.path == old


@pytest.mark.parametrize(
    ("tail", "said", "resumed"), [("junk\n", "a.jsonl:3", False), ("{", "is incomplete", True)]
)
def test_damage_to_the_last_match_is_reported(person, tail, said, resumed):
    path = write(person.app.services.library.folder("ayafuda") / "a.jsonl", deal())
    path.write_text(path.read_text() + tail)
    person.app.ayafuda.start()
    person.wait(1)
    assert said in person.dialog.text
    assert (person.record.path == path) == resumed
