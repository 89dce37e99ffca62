import shutil

import pytest

from remake.scenes.coach.review_window import ReviewWindow
from remake.scenes.viewer import Viewer
from remake.storage import read_record
from remake.storage.library import DEMO
from remake.toolbox.canvas import Canvas
from remake.toolbox.input import Input
from remake.toolbox.words import words_in
from tests.support import GOLDEN, Person, deal

MATCH, SESSION = GOLDEN / "match-random.jsonl", GOLDEN / "erzhang-session.jsonl"


@pytest.mark.parametrize(("path", "end"), [(MATCH, 110), (SESSION, 9)])
@pytest.mark.parametrize("open_hands", [False, True])
def test_stepping_back_and_forth_gives_the_picture_of_straight_play(
    tmp_path, path, end, open_hands
):
    person = Person(tmp_path, original=not open_hands)
    viewer = person.app.games.replay(read_record(path))
    replay, straight = viewer.replay, [None]
    viewer.pace = 8
    if open_hands:
        person.key("a")
    for _ in range(end):
        person.key("right")
        person.until(lambda: replay.at_rest)
        straight.append(person.screen())
    for position in range(end - 1, 0, -1):
        person.key("left")
        assert replay.position == position
        assert (person.screen() == straight[position]).all()


def test_the_controller_works_by_mouse_and_keys(person):
    viewer = person.app.games.replay(read_record(MATCH))
    replay, starts = viewer.replay, viewer.replay.timeline.round_starts
    for button, position in (
        (4, starts[0]),
        (4, starts[1]),
        (3, starts[1] + 1),
        (1, starts[1]),
        (0, 1),
    ):
        person.click(viewer.keys[button].rect.center)
        assert replay.position == position
    person.do([Input(viewer.bar.center, True, True)])
    assert abs(replay.position - replay.timeline.end / 2) < 3
    person.do([Input((639, 0), down=True), Input(released=True)])
    assert replay.position == replay.timeline.end
    person.key("home", "=", "=", "=", "=", "space")
    person.until(lambda: not viewer.replay.playing)
    assert (viewer.pace, replay.view.phase) == (8, "ended")
    person.do([Input(key="6", text="-")])  # as on a French keyboard
    assert viewer.pace == 4


def test_hidden_hands_show_only_when_asked_for(person):
    animation = person.app.games.replay(read_record(MATCH), 5).replay.animation
    assert [animation.picture.face_up(seat) for seat in range(4)] == [True, False, False, False]
    person.choose("button.all_hands")
    assert all(map(animation.picture.face_up, range(4)))


def test_play_from_here_goes_on_in_a_new_record(person):
    before, record = MATCH.read_bytes(), read_record(MATCH)
    person.app.games.replay(record, 40)
    person.key("p")
    person.wait(200)
    (path,) = person.app.services.library.records()
    branch = read_record(path)
    assert branch.events[:40] == record.events[:40]
    assert branch.start.branched == {"from": MATCH.name, "events": 40}
    assert (person.app.scene, MATCH.read_bytes()) == (person.table, before)


def test_a_live_match_waits_behind_the_viewer(person):
    person.app.ayafuda.start()
    table = person.table
    person.do([Input(dropped=str(MATCH))])
    assert isinstance(person.app.scene, Viewer)
    person.choose("menu.close")
    assert person.app.scene is table


@pytest.mark.parametrize("data", [None, b"", b"\x00\xff\n", b'{"type":"start","format":9}\n'])
def test_a_bad_file_dropped_on_the_window_is_an_alert(person, data):
    person.app.ayafuda.start()
    path = person.folder / "bad\u202e.jsonl"
    if data is not None:
        path.write_bytes(data)
    person.do([Input(dropped=str(path))])
    assert "bad□.jsonl" in person.dialog.text
    assert person.app.scene is person.table


def test_a_file_can_be_dropped_on_the_open_dialog(person):
    person.choose("menu.open")
    person.do([Input(dropped=str(MATCH))])
    assert isinstance(person.app.scene, Viewer)


def test_a_newcomer_can_open_the_demo(person):
    person.choose("menu.open")
    person.press("button.open")
    assert person.app.scene.replay.timeline.record.path == DEMO


def test_the_list_reads_only_what_is_in_view_and_a_damaged_file_hides_nothing(person):
    folder = person.app.services.library.folder("ayafuda")
    folder.mkdir(parents=True)
    for number in range(60):
        shutil.copy(MATCH, folder / f"{number:02}.jsonl")
    (folder / "2027-01-01_000000.jsonl").write_text("oops\n")
    person.choose("menu.open")
    person.wait(300)
    damaged, *rest = filter(None, map(person.dialog.summary, range(62)))
    assert damaged.damaged
    assert len(rest) == 13
    assert {(s.date, s.place, s.score) for s in rest} == {("2026-12-25 20:00", 1, 455)}


def test_a_review_fills_in_can_be_stopped_and_leads_to_its_mistakes(person):
    person.app.games.replay(read_record(MATCH))
    person.key("r")
    (window,) = person.desktop.windows
    assert isinstance(window, ReviewWindow)
    person.until(lambda: len(window.review.mistakes) > 1)
    person.press("button.stop")
    rated = len(window.review.ratings)
    person.wait(300)
    assert len(window.review.ratings) == rated
    second = window.mistakes[1]
    person.key("right", "s")
    assert person.app.scene.replay.position == second.position
    person.key("p")
    assert person.round.view(0) == second.view


def test_after_a_review_each_decision_shows_its_rating(person, monkeypatch):
    record = read_record(MATCH)
    del record.events[130:]
    person.app.services.choose(talk=False)
    person.app.games.replay(record)
    person.key("r")
    (window,) = person.desktop.windows
    for _ in window.work:
        pass
    person.key("escape")
    replay, notes = person.app.scene.replay, []
    monkeypatch.setattr(Canvas, "paragraph", lambda _, x, y, width, text: notes.append(text))
    verdicts = set()
    for rating in window.review.ratings:
        notes.clear()
        replay.seek(rating.position)
        replay.draw_over_controls(Canvas(640, 480, words_in("en")))
        note, *reason = notes
        assert bool(reason) == rating.is_mistake
        verdict, _, figure = note.splitlines()[-1].partition(": ")
        verdicts.add(verdict)
        assert (verdict == "Lost") == rating.is_mistake
        if figure:  # not rounded up, or the losses would not add up to the review's total
            assert [float(part) for part in figure.split(" ± ")] == [rating.loss, rating.margin]
    assert verdicts == {"Lost", "Too close", "Nothing looks better."}


@pytest.mark.parametrize("leaving", ["s", "escape"])
def test_a_review_comes_back_at_the_mistake_where_it_was_left(person, leaving):
    person.app.games.replay(read_record(MATCH))
    person.key("r")
    (window,) = person.desktop.windows
    person.until(lambda: len(window.review.mistakes) > 2)
    person.press("button.stop")
    person.key("down", leaving)
    assert not person.desktop.windows
    person.key("r", "return", "s")
    assert person.app.scene.replay.position == window.mistakes[2].position


def test_a_window_does_no_work_under_a_dialog_where_it_could_not_show_it(person):
    person.app.ayafuda.coach.review(read_record(MATCH), 0)
    (window,) = person.desktop.windows
    person.app.services.alert("Well?")
    person.wait(200)
    assert len(window.review.totals) == 1


@pytest.mark.parametrize("record", ["match-random.jsonl", "erzhang-session.jsonl"])
def test_the_close_button_and_esc_leave_the_viewer(person, record):
    table = person.sit_at(deal()).table
    viewer = person.app.games.replay(read_record(GOLDEN / record))
    person.click(viewer.keys[-1].rect.center)
    assert person.app.scene is table
    person.app.games.replay(read_record(GOLDEN / record))
    person.key("escape")
    assert person.app.scene is table
