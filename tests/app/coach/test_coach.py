"""These tests cover the review, Try It Again, the drills and the grade over time."""

from collections import Counter
from itertools import pairwise, repeat
from types import SimpleNamespace

import pytest
from msgspec.structs import replace

from remake.ai.budget import Task
from remake.ai.coach import review
from remake.ai.coach.reasons import Reason, Why
from remake.app.coach.drills import Drills
from remake.ayafuda import Color
from remake.referee.ayafuda.watched_match import LAST_MOVES
from remake.scenes.ayafuda.aids import last_moves_panel
from remake.scenes.ayafuda.art import draw_note
from remake.scenes.ayafuda.layout import IN_A_REPLAY, NOTE, REASON
from remake.scenes.ayafuda.replay import players_at
from remake.scenes.coach import move_comparison, totals_chart
from remake.scenes.coach.puzzle import PuzzleScene
from remake.scenes.coach.review_window import TRAY
from remake.storage import read_record
from remake.storage.settings import Settings
from remake.toolbox.canvas import Canvas
from remake.toolbox.geometry import Rect
from remake.toolbox.input import Input
from remake.toolbox.pad import Table
from remake.toolbox.palette import RED
from remake.toolbox.strings import LANGUAGES
from remake.toolbox.words import words_in
from tests.app.coach.coached import MATCH, finish, own_record, play_out, to_the_end
from tests.support import GOLDEN, START, Person, cards, deal, write


@pytest.fixture(autouse=True)
def hasty_coach(monkeypatch):
    monkeypatch.setattr(review, "PLAYOUTS", 2000)


def reviewed(person):
    record = own_record(person, 130)
    person.app.ayafuda.coach.review(record, 0)
    window = finish(person)
    assert len(window.mistakes) > 1
    return record, window


def gathered(person):
    drills = Drills(person.app.services, person.app.ayafuda.coach.reviews)
    list(drills.gather())
    return drills


def test_keys_go_round_the_mistakes_with_the_window_open_and_in_the_replay(person):
    _, window = reviewed(person)
    person.key("2")
    first, second, last = (window.mistakes[place] for place in (0, 1, -1))
    for key, shown in ("left", last), ("return", first), ("right", second), ("up", first):
        person.key(key)
        assert (person.desktop.front, window.mistake) == (window, shown)
    person.key("s", "space", "n")
    viewer = person.app.scene
    assert (viewer.replay.position, viewer.replay.playing) == (second.position, False)
    person.key("b", "b")
    assert (viewer.replay.position, person.sounds[-1]) == (first.position, "beep")


def test_a_review_opens_on_the_costliest_mistake_and_goes_by_cost_or_by_time(person, monkeypatch):
    monkeypatch.setattr(review, "PLAYOUTS", 0)
    person.app.ayafuda.coach.review(read_record(MATCH), 0)
    window = person.desktop.front
    while not window.review.ratings:
        next(window.work)
    found_first, by_cost = window.mistake, finish(person).review.mistakes
    by_time = sorted(by_cost)
    assert found_first == window.mistake == by_cost[0] != by_time[0]

    def click_mark(mistake):
        """Click a round's marks, and return the number of red pixels in them."""
        x = totals_chart._x_of_round(window.review, mistake.round)
        person.click_in(Rect(x, totals_chart._MARKS.y + 9, 1, 1))
        marks = totals_chart._MARKS.moved(*window.rect[:2])
        return (person.screen()[marks.y : marks.bottom, marks.x : marks.right] == RED).sum()

    for label, order in ("review.by_time", by_time), ("review.by_cost", by_cost):
        person.press(label)
        person.press("review.later")
        assert window.mistake == order[1]
    cheap = min({each.round: each for each in by_cost[::-1]}.values(), key=lambda each: each.loss)
    small, large = click_mark(cheap), click_mark(by_cost[0])
    assert (window.mistake, 0 < 2 * small < large) == (by_cost[0], True)


def test_the_hand_is_shown_and_the_two_cards_are_marked_in_it(person, monkeypatch):
    monkeypatch.setattr(review, "PLAYOUTS", 0)
    person.app.ayafuda.coach.review(own_record(person, 20), 0)
    window = finish(person)
    comparison, words = window._comparison(), words_in("en")
    hand = "Your hand: Red 壱 1, Red 捌 8, Green 陸 6, Blue 壱 1, Four-colour 贈 Gift"
    assert {hand, "Better: Green 陸 6"} <= {*person.desktop.pad().lines}
    tray = TRAY.moved(*window.rect[:2])
    shown = person.screen()[tray.y : tray.bottom, tray.x : tray.right]
    assert (shown == move_comparison.hand_tray(words, comparison, False).pixels).all()
    for other in (
        comparison._replace(worse=comparison.better, better=comparison.worse),
        comparison._replace(view=comparison.view._replace(hand=cards("R1 R2"))),
    ):
        assert (shown != move_comparison.hand_tray(words, other, False).pixels).any()


def test_moves_are_rated_during_the_match_after_the_computers_have_thought(tmp_path, monkeypatch):
    monkeypatch.setattr(review, "PLAYOUTS", 0)
    person, rated, rate = Person(tmp_path), [], review._rate
    del person.app.ayafuda.coach.ahead.tasks
    monkeypatch.setattr(review, "_rate", lambda *each: rated.append(each[0]) or rate(*each))
    short = read_record(GOLDEN / "format-2-short-match.jsonl")
    path = person.app.services.library.folder("ayafuda") / "own.jsonl"
    start = replace(short.start, levels=["greedy", "person", "greedy", "greedy"], seed=1)
    person.app.ayafuda.resume(write(path, *short.events[:-20], start=start))
    with monkeypatch.context() as patch:
        patch.setattr(person.table, "tasks", lambda: [Task(repeat(None))])
        person.wait(60)
        assert rated == []
    person.until(lambda: person.table.controls.to_move)
    person.until(lambda: person.app.ayafuda.coach.ahead.tasks()[0].done)
    in_play = len(rated)
    record, reports = to_the_end(person), person.app.ayafuda.coach.reviews.reports
    person.until(lambda: reports.get("own"))
    person.app.ayafuda.coach.review(record, 1)
    ratings = person.app.ayafuda.coach.ratings(record, 1)
    assert sorted(rated) == [each.position for each in ratings]  # each one only once
    assert (reports.get("own").finished, in_play > len(rated) / 2) == (True, True)


def test_try_it_again_rates_the_new_choice_and_leaves_the_live_match_alone(person):
    live = person.sit_at(deal("R9")).record.path
    before = live.read_bytes()
    record, window = reviewed(person)
    first, second = window.mistakes[:2]
    person.key("t")
    table = person.app.scene
    assert (table.view.hand, table.view.hands) == (first.view.hand, None)
    assert play_out(person, first.played).answer.is_mistake
    person.key("return")
    verdict = play_out(person, first.best)
    assert not verdict.answer.is_mistake
    assert verdict.comparison[2:5] == (first.played, first.best, first.reason)
    person.key("return")
    assert person.app.scene.puzzle.mistake == second
    person.key("escape")
    assert (person.app.scene, person.desktop.front) == (person.table, window)
    assert (live.read_bytes(), person.app.services.library.records()) == (before, [record.path])


def test_any_other_move_gets_a_verdict_of_its_own(helped):
    record, window = reviewed(helped)
    mistake = next(each for each in window.mistakes if len(each.view.moves) > 2)
    other = next(m for m in mistake.view.moves if m not in (mistake.played, mistake.best))
    helped.app.ayafuda.coach.try_again(record, mistake)
    helped.key("h")
    assert not helped.app.scene.controls.awaiting_hint
    assert play_out(helped, other).answer == [*review.try_again(mistake, other)][-1]


def test_drills_find_past_mistakes_by_themselves_and_remember_the_answers(person):
    own_record(person, 130)
    person.app.navigator.show_title()
    person.choose("menu.drills")
    finish(person)
    person.key("return")
    missed = person.app.scene.puzzle.mistake
    play_out(person, missed.played)
    person.key("return")
    solved = person.app.scene.puzzle.mistake
    assert play_out(person, solved.best).remark == "1 of 2 right so far"
    person.key("escape")
    assert not isinstance(person.app.scene, PuzzleScene)
    weights = {m.position: m.weight for m in gathered(Person(person.folder)).mistakes.values()}
    assert (weights.pop(missed.position), weights.pop(solved.position)) == (2, 0.5)
    assert set(weights.values()) <= {1}


def test_a_missed_drill_comes_more_often_but_never_twice_running(person):
    own_record(person, 330)
    drills, served = gathered(person), []
    hard = drills.next.place
    assert len(drills.mistakes) > 3
    for _ in range(60):
        list(drills.set_up_next())
        served.append(drills.take().place)
        drills.note_answer(served[-1], right=served[-1] != hard)
    assert Counter(served)[hard] > 22
    assert all(one != other for one, other in pairwise(served))


def test_only_ones_own_mistakes_are_drilled_each_once_and_while_their_record_is_there(person):
    folder, events = person.app.services.library.folder("ayafuda"), read_record(MATCH).events[:130]
    write(folder / "computers.jsonl", *events, start=replace(START, levels=["random"] * 4))
    write(folder / "branch.jsonl", *events, start=replace(START, branched={"events": 130}))
    person.app.ayafuda.coach.review(read_record(write(person.folder / "friends.jsonl", *events)), 0)
    count = len(finish(person).mistakes)
    assert gathered(person).supply() == (0, False, 1)
    paths = [own_record(person, 130, name).path for name in ("one", "copy")]
    assert gathered(person).supply() == (count, True, 1)
    write(paths[0], deal())
    paths[1].unlink()
    assert gathered(person).supply() == (0, False, 1)


@pytest.mark.parametrize("by_menu", [False, True])
@pytest.mark.parametrize("button", ["review.show", "review.try_again"])
def test_esc_and_close_come_back_to_the_review_from_a_mistake(person, button, by_menu):
    scene = person.sit_at(deal()).table
    person.app.ayafuda.coach.review(own_record(person, 130), 0)
    window = finish(person)
    person.press(button)
    assert person.app.scene is not scene
    if by_menu:
        person.choose("menu.close")
    else:
        person.key("escape")
    assert (person.app.scene, person.desktop.front) == (scene, window)


def test_statistics_grades_a_match_once_and_best_scores_leave_out_the_helped(tmp_path, monkeypatch):
    monkeypatch.setattr(review, "PLAYOUTS", 60)
    person, totals = Person(tmp_path, laps=1, original=False), []
    for hinted in False, True:
        person.app.ayafuda.new_match()
        if hinted:
            person.until(lambda: person.table.controls.to_move)
            person.key("h")
        totals.append(to_the_end(person).game.totals[0])
    person.app.ayafuda.coach.statistics()
    (mark,) = finish(person).marks
    person.press("best.title")

    def listed():
        tables = (row for row in person.desktop.pad().rows if isinstance(row, Table))
        return [int(row[-1]) for table in tables for row in table.rows]

    assert listed() == totals[:1]
    person.key("2")
    assert listed() == []
    assert mark.loss is not None
    monkeypatch.setattr(review.Review, "run", pytest.fail)
    later = Person(tmp_path)
    later.app.ayafuda.coach.statistics()
    assert finish(later).marks == [mark]


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_cards_balloon_covers_the_owls_reason(tmp_path, language):
    person = Person(tmp_path, lang=language, original=False).sit_at(deal("R9 YD WD GS WC R1 RS"))
    person.until(lambda: person.table.controls.to_move)
    person.key("h")
    person.until(lambda: person.table.coach_speaks)
    plain, note = person.screen(), (slice(140, NOTE.y), slice(NOTE.x, NOTE.right))
    for code in "R9", "YD", "WD":
        person.table.controls.handle(Input(person.card_point(code)))
        screen = person.screen()
        assert (screen[note] == plain[note]).all()
        assert (screen[NOTE.y + 8] != plain[NOTE.y + 8]).any()  # the balloon is just below


def test_a_seat_that_changed_hands_has_the_name_of_that_moment():
    record = read_record(GOLDEN / "format-2-short-match.jsonl")
    early, late = (players_at(record, Settings(), position)[2] for position in (1, None))
    assert (early.name, early.computer) == (record.start.players[2], True)
    assert (late.name, late.computer) == ("阿明", False)


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_reason_fits_the_owls_balloon_and_covers_no_aid_in_a_replay(language):
    longest_list = last_moves_panel(SimpleNamespace(last_moves=range(LAST_MOVES)), IN_A_REPLAY)
    words = words_in(language)
    players = players_at(read_record(MATCH), Settings(), 0)
    for name in "江心屿上的老茶客", "Wilhelmina Moore":
        for why in Why:
            text = move_comparison.reason_sentence(
                words, Reason(why, 0, 12, Color.YELLOW, 50), (replace(players[0], name=name),)
            )
            assert (
                len(words.wrap(text, move_comparison.BALLOON_WIDTH))
                <= move_comparison.BALLOON_LINES
            ), text
            slip = draw_note(Canvas(640, 480, words), REASON, text)
            assert slip.y >= max(longest_list.bottom, IN_A_REPLAY.owed.bottom), text
