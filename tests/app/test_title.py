"""These tests cover the title window, the welcome and the guided round."""

import os
from contextlib import closing
from datetime import timedelta
from itertools import islice

import pytest

from remake.app.autopilot import click, press
from remake.scenes.ayafuda.color_dialog import ColorDialog
from remake.scenes.ayafuda.guided_scene import NUMERALS, GuidedScene
from remake.scenes.ayafuda.layout import FIELD, PILE
from remake.scenes.ayafuda.new_match import WelcomeDialog
from remake.scenes.behaviour import ORIGINAL
from remake.storage.settings import Preferences
from remake.storage.wallet import Wallet
from remake.toolbox.input import TICKS, Input
from tests.app.coach.coached import TODAY, first_try
from tests.support import Person, deal, match_events, play, write

READING_SECONDS = 9  # for each balloon and dialog


def at_the_title(person, *events):
    if events:
        write(person.app.services.library.folder("ayafuda") / "a.jsonl", *events)
    person.app.ayafuda.welcomed = False
    person.app.navigator.show_title()
    person.wait(1)
    return person


def test_the_title_stores_nothing(person):
    at_the_title(person).wait(300)
    assert list(person.folder.iterdir()) == []


def test_one_return_begins(person):
    at_the_title(person, *match_events(1)).key("return")
    assert (person.app.scene, person.dialog, person.match.rounds) == (person.table, None, 1)


def test_one_return_goes_on(person):
    at_the_title(person, deal("R1"), play(0, "R1")).key("return")
    assert (person.record.path.name, person.dialog) == ("a.jsonl", None)


def test_esc_leaves_the_welcome_for_the_title_and_stores_nothing(person):
    at_the_title(person).key("return", "right", "escape")
    assert (person.app.navigator.at_title, person.dialog) == (True, None)
    assert list(person.folder.iterdir()) == []
    person.key("return")
    assert isinstance(person.dialog, WelcomeDialog)


@pytest.mark.parametrize(
    ("on_a_phone", "flags", "keys", "original", "level"),
    [
        (False, {}, [], True, "random"),
        (True, {}, [], False, "random"),
        (False, {}, ["right", "down"], False, "greedy"),
        (True, {"original": True, "opponents": "expert"}, [], True, "expert"),
    ],
)
def test_the_welcome_suits_the_device_unless_a_flag_says_otherwise(
    person, on_a_phone, flags, keys, original, level
):
    services = person.app.services
    services.preferences, services.on_a_phone = Preferences(person.folder, flags, print), on_a_phone
    at_the_title(person).key("return", *keys, "return")
    assert (services.settings.original, person.record.start.levels[1]) == (original, level)
    stored = Preferences(person.folder, {}, print)
    assert stored.chosen == {"original", "opponents"} - flags.keys()


def test_the_welcome_comes_before_a_first_day_and_the_lesson_leads_on_to_that_day(person):
    at_the_title(person).press("title.daily")
    person.key("return")
    person.press("welcome.teach")
    person.key("escape")
    assert (bool(person.record.day), person.dialog) == (True, None)


@pytest.mark.parametrize("on_a_phone", [True, False])
def test_a_guest_at_a_friends_table_is_asked_nothing_and_gets_help_on_a_phone(
    person, monkeypatch, on_a_phone
):
    monkeypatch.setattr("remake.app.ayafuda.launcher.RemoteMatch", lambda *_: None)
    at_the_title(person).app.services.on_a_phone = on_a_phone
    person.app.ayafuda.shared_game(None)
    assert (person.app.services.behaviour.prompts, person.dialog) == (on_a_phone, None)


def test_the_title_gives_the_streak_the_days_state_and_a_slow_machine(person):
    days = [TODAY]
    person.app.ayafuda.daily.today = lambda: days[-1]
    for back in range(3):
        first_try(person, TODAY - timedelta(back), 50)
    pad = at_the_title(person).desktop.pad()
    assert (pad.title, pad.lines[:2]) == ("Ayafuda", ["Today's deal is done.", "3 days in a row"])
    days.append(TODAY + timedelta(1))
    person.choose("machine.iici")
    person.wait(1)
    person.screen()
    pad = person.desktop.pad()
    assert pad.lines[:2] == ["Today's deal is waiting.", "3 days in a row"]
    assert "Macintosh IIci" in pad.title


def test_a_visit_to_erzhang_does_not_cost_a_newcomer_the_guided_round(person):
    person.app.games.erzhang.start()
    at_the_title(person).key("return")
    person.press("welcome.teach")
    assert isinstance(person.app.scene, GuidedScene)


@pytest.mark.parametrize(
    ("button", "opens"),
    [
        ("title.how_to_play", "Pages"),
        ("title.daily", "DailyWindow"),
        ("title.replays", "OpenDialog"),
        ("menu.new_match", "NewMatchDialog"),
    ],
)
def test_the_title_leads_to_the_rest(person, button, opens):
    at_the_title(person, *match_events(1)).press(button)
    assert type(person.desktop.front).__name__ == opens


@pytest.mark.parametrize(("rounds", "windows"), [(0, ["Pages"]), (1, [])])
def test_the_title_leads_to_erzhang_and_to_its_rules_for_a_newcomer(person, rounds, windows):
    with closing(Wallet(person.app.services.data_folder, pytest.fail)) as wallet:
        wallet.change(rounds=rounds)
    at_the_title(person).press("title.erzhang")
    assert person.app.scene is person.room_table
    assert [type(each).__name__ for each in person.desktop.windows] == windows


@pytest.mark.parametrize(("can_host", "opens"), [(True, "NewTableDialog"), (False, "JoinDialog")])
def test_the_title_leads_to_friends(person, can_host, opens):
    person.app.abilities.can_host = can_host
    at_the_title(person).press("title.friends")
    if can_host:
        person.key("return")
    assert type(person.dialog).__name__ == opens


def test_the_title_stops_offering_a_match_that_was_deleted(person):
    title = at_the_title(person, deal()).desktop.front
    assert title.buttons[1].label == "button.go_on"
    person.press("title.replays")
    person.screen()
    (path,) = person.app.services.library.records()
    path.unlink()
    person.key("escape")
    person.screen()
    person.wait(1)
    assert title.buttons[1].label == "button.begin"


def test_close_goes_to_the_title_and_return_goes_back(person):
    table = person.sit_at(deal()).table
    person.choose("menu.close")
    assert person.app.navigator.at_title
    person.key("return")
    assert person.app.scene is table


def test_close_lets_go_of_a_finished_match(person):
    library = person.app.services.library
    os.utime(write(library.folder("ayafuda") / "abandoned.jsonl", deal()), (1, 1))
    finished = write(library.folder("ayafuda") / "finished.jsonl", *match_events(1))
    person.app.ayafuda.resume(finished)
    person.app.navigator.go_back()
    assert person.desktop.front.buttons[1].label == "button.begin"
    library.delete(finished)
    person.app.close()
    assert not finished.exists()


def pupil(person, color, lessons):
    """Yield the input of a beginner who does as each balloon says."""
    table = person.app.scene
    while person.app.scene is table:
        if person.dialog or table.step:
            yield from [Input()] * 30
        if isinstance(person.dialog, ColorDialog):
            yield from press(person.dialog, color)
        elif person.dialog:
            yield Input(key="return")
            yield from [Input()] * 9
        elif lesson := table.step:
            lessons.append(lesson.key)
            if lesson.card in table.controls.hand:
                yield from click(person.card_point(lesson.card.code))
            else:
                yield from click((FIELD if lesson.card else PILE).center)
        yield Input()


@pytest.mark.parametrize(("color", "original"), [(0, True), (1, True), (2, True), (3, False)])
def test_the_guided_round_is_won_in_three_minutes_whatever_colour_is_named(
    tmp_path, color, original
):
    person, lessons = Person(tmp_path, original=original, machine="iici"), []
    at_the_title(person).key("return")
    person.press("welcome.teach")
    guided = person.app.scene
    playing_seconds = 180 - 12 * READING_SECONDS
    for input in islice(pupil(person, color, lessons), playing_seconds * TICKS):
        person.do([input])
        if guided.animation.picture.winner is not None:
            assert not guided.buttons[0].shown  # Skip would lie on the scroll
        if person.app.scene is not guided:
            break
    last = "lucky" if color else "out"
    assert " ".join(lessons) == f"color glyph draw turned gift blank yellow four {last}"
    assert (guided.view.score.winner, person.app.scene, person.dialog) == (0, person.table, None)
    assert person.app.services.library.records() == [person.record.path]


def test_the_guided_round_says_why_it_does_not_take_another_move(person):
    person.app.ayafuda.guided_round()
    table = person.app.scene
    person.until(lambda: table.step)
    clicks = person.card_point("WD"), person.card_point("G2"), PILE.center
    for point, objection in zip(clicks, ("allowed", "no_fit", "allowed"), strict=True):
        before = person.screen()
        person.click(point)
        person.wait(30)
        assert (table.step.key, table.objection) == ("color", objection)
        assert (person.screen() != before).any()
    person.click_card("B3")
    assert table.objection == ""


def test_the_guided_round_offers_numerals_until_they_are_on(person):
    person.app.ayafuda.guided_round()
    person.until(lambda: person.app.scene.step)
    person.click(NUMERALS.center)
    assert person.app.services.behaviour == ORIGINAL._replace(corner_marks=True)
    assert [button.label for button in person.app.scene.buttons if button.shown] == ["button.skip"]


def test_the_guided_round_is_in_the_help_menu_and_a_match_waits_behind_it(person):
    table = person.sit_at(deal()).table
    person.choose("menu.guided_round")
    assert isinstance(person.app.scene, GuidedScene)
    person.key("escape")
    assert person.app.scene is table


def test_restore_comes_last_on_the_pad(person):
    person.app.navigator.show_title()
    person.wait(2)
    *others, last = (row.parts for row in person.desktop.pad().rows)
    assert [control.key.label for control in last] == ["title.restore"]
    assert others
