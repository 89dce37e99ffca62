"""These tests check the players' moods and the computer characters' remarks."""

from collections import Counter

import pytest

from remake.ayafuda import Match, Score
from remake.referee.ayafuda.view import recorded_players
from remake.referee.ayafuda.watched_match import WatchedMatch
from remake.scenes.ayafuda.picture import Picture
from remake.scenes.ayafuda.plates import SHOWN, Faces, draw_speech
from remake.scenes.ayafuda.talk import CHARACTERS, Remark, mood, remarks, streak
from remake.scenes.portraits import Mood
from remake.storage import read_record
from remake.toolbox.canvas import Canvas
from remake.toolbox.palette import CLEAR
from remake.toolbox.strings import LANGUAGES
from remake.toolbox.words import words_in
from tests.support import START, Person, deal, draw, match_events, play, write

MATCH = match_events(3)


def views(events, seat=0):
    watched = WatchedMatch(Match())
    for event in events:
        watched.push(event)
        yield watched.view(seat, recorded_players(START))


def moods_and_remarks(view):
    return [mood(view, seat) for seat in range(4)], remarks(view)


def test_faces_and_remarks_do_not_depend_on_hidden_cards():
    def round_with(spare, drawn):
        hands = "R9", f"RD {spare}", "GD", f"GS {spare}"
        opening = deal(*hands), play(0, "R9"), play(1, "RD"), play(2, "GD"), draw(3, drawn)
        return [moods_and_remarks(view) for view in views(opening)]

    poor, rich = round_with("B1", "Y0 Y1 Y1 Y2"), round_with("WD WC", "G7 G7 YS YS")
    assert poor == rich
    assert any(said for _, said in poor)
    assert poor[3][0] == [Mood.CALM, Mood.CALM, Mood.PLEASED, Mood.HURT]


def test_a_greeting_that_a_gift_cut_short_does_not_come_back():
    opening = deal("RD"), play(0, "RD"), draw(1, "Y1 Y2")
    greeted = [any("hello" in said.key for said in remarks(view)) for view in views(opening)]
    assert greeted == [True, False, False]


def test_a_watcher_who_sees_no_hand_sees_the_same_faces_and_remarks():
    for seat in range(4):
        for own, watchers in zip(views(MATCH[:250], seat), views(MATCH[:250], None), strict=True):
            assert own.drawn or moods_and_remarks(own) == moods_and_remarks(watchers)


def test_only_a_player_with_one_card_is_tense_and_a_rounds_end_pleases_only_its_winner():
    moods = Counter()
    for view in views(MATCH):
        faces = moods_and_remarks(view)[0]
        moods.update(faces)
        if view.score:
            assert faces.index(Mood.PLEASED) == view.score.winner
            assert faces.count(Mood.HURT) == 3
        assert all(view.hand_sizes[s] == 1 for s in range(4) if faces[s] is Mood.TENSE)
    assert set(moods) == set(Mood)


def test_the_streak_counts_a_dealers_consecutive_wins():
    run, runs = 0, []
    for event, view in zip(MATCH, views(MATCH), strict=True):
        if view.phase == "playing":
            assert streak(view) == run
            runs.append(run)
        if isinstance(event, Score):
            run = run + 1 if event.winner == view.dealer else 0
    assert max(runs) > 0


def test_the_characters_speak_now_and_then_and_seldom_repeat_themselves():
    said = {each for view in views(MATCH) for each in remarks(view)}
    lines = Counter(each.text(words_in("en"), 999) for each in said)
    assert {each.seat for each in said} == {1, 2, 3}
    assert len(MATCH) / 15 < len(said) < len(MATCH) / 5
    assert len(lines) > 0.75 * len(said)


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_line_fits_a_balloon_of_three_lines(language):
    words = words_in(language)
    for key, lines in words.strings.items():
        for choice in range(lines.count("\n") + 1) if key.split(".")[0] in CHARACTERS else ():
            text = Remark(1, key, choice, color=MATCH[0].field.color).text(words, 108)
            assert len(words.wrap(text, 108, bold=True)) <= 3, text
            assert not text.isascii() or " ".join(text.split()) in lines or "{" in lines


def test_a_balloon_goes_away_and_talk_can_be_turned_off(tmp_path):
    talking, quiet = (Person(tmp_path / str(t), talk=t).sit_at(deal()) for t in (True, False))
    assert (talking.screen() != quiet.screen()).sum() > 2000
    for person in talking, quiet:
        person.wait(SHOWN)
    assert (talking.screen() == quiet.screen()).all()


def test_an_idle_table_is_drawn_again_only_for_a_blink(tmp_path):
    person, drawn = Person(tmp_path, talk=False).sit_at(deal()), 0
    person.wait(60)
    person.app.draw()
    for _ in range(600):
        person.wait(1)
        drawn += person.desktop.draw()
    assert 8 <= drawn <= 24


@pytest.mark.parametrize("seat", range(4))
def test_any_seat_can_have_a_balloon(seat):
    canvas = Canvas(640, 480, words_in("en"))
    draw_speech(canvas, Picture.of(next(views(MATCH))), Faces((Remark(seat, "button.ok"),)))
    assert (canvas.pixels != CLEAR).sum() > 800


def test_a_replay_shows_the_same_faces_and_remarks_however_it_got_there(person):
    record = read_record(write(person.folder / "match.jsonl", *MATCH[:40]))
    viewer, screens, spoke = person.app.games.replay(record, 0), [], 0
    viewer.pace = 8
    for _ in record.events:
        viewer.step()
        person.until(lambda: viewer.replay.at_rest)
        screens.append(person.screen())
        spoke += bool(viewer.replay.animation.picture.remarks)
    for position in range(len(screens), 0, -1):
        viewer.replay.jump(position)
        assert (person.screen() == screens[position - 1]).all(), position
    assert spoke > 5
