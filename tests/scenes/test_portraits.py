"""These tests check the portraits' pictures, and which portrait each player gets."""

import pytest

from remake.ai.regulars import HABITS
from remake.scenes.portraits import (
    PORTRAITS,
    Frame,
    Mood,
    frame_at,
    framed,
    portrait,
    portrait_for,
    portraits_for,
)


@pytest.mark.parametrize("who", PORTRAITS)
def test_every_mood_has_its_own_face_which_can_blink_and_talk(who):
    assert len({framed(who, mood).pixels.tobytes() for mood in Mood}) == len(Mood)
    for mood in Mood:
        still, blinking, talking = (portrait(who, mood, frame).pixels for frame in Frame)
        assert (still != talking).any()
        assert (still != blinking).any() or mood in (Mood.PLEASED, Mood.HURT)  # eyes shut already


def test_a_person_who_chose_no_portrait_never_gets_a_computer_players():
    opponents = {portrait_for(name) for name in ("Matsu", "Ume", "Take")}
    regulars = {portrait_for(habit.name) for habit in HABITS}
    people = {portrait_for(name) for name in ("You", "", "\ud800", *"abcdefgh", "江心屿上的老茶客")}
    assert (len(opponents), len(regulars), len(people)) == (3, 6, 3)
    assert not people & (opponents | regulars)


def test_a_chosen_portrait_is_used_unless_it_is_unknown():
    assert portrait_for("Matsu", "fox") == "fox"
    assert portrait_for("Matsu", "dragon") == "daruma"


def test_players_at_one_table_share_a_portrait_only_if_they_chose_it():
    assert portrait_for("Ann") == portrait_for("Bo") == "cat"
    together = [("Bo", None), ("Ann", None), ("Cy", "frog"), ("Di", "frog")]
    assert portraits_for(together) == ["owl", "cat", "frog", "frog"]


def test_faces_blink_briefly_and_not_at_the_same_time():
    blinks = [
        {tick for tick in range(600) if frame_at(tick, who) is Frame.BLINKING} for who in PORTRAITS
    ]
    assert all(0 < len(ticks) < 30 for ticks in blinks)
    assert not set.intersection(*blinks[:2])
