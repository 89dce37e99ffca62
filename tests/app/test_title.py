"""These tests cover the title window and the guided round."""

import os
from contextlib import closing
from itertools import islice

import pytest

from remake.app.bench.autopilot import click, press
from remake.referee.messages import Ready
from remake.scenes.ayafuda.color_dialog import ColorDialog
from remake.scenes.ayafuda.guided_table import NUMERALS, GuidedTable
from remake.scenes.ayafuda.layout import FIELD, PILE
from remake.scenes.behaviour import ORIGINAL
from remake.storage.settings import Preferences
from remake.storage.wallet import Wallet
from remake.toolbox.input import TICKS, Input
from tests.support import Person, deal, match_events, play, write

READING_SECONDS = 9  # for each balloon and dialog


def at_the_title(person, *events):
    if events:
        write(person.app.services.library.folder("ayafuda") / "a.jsonl", *events)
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


def test_on_the_very_first_start_esc_declines_the_guided_round(person):
    at_the_title(person).key("return", "escape")
    assert (person.app.scene, person.dialog) == (person.table, None)


def test_a_visit_to_erzhang_does_not_cost_a_newcomer_the_guided_round(person):
    person.app.games.erzhang.start()
    at_the_title(person).key("return", "return")
    assert isinstance(person.app.scene, GuidedTable)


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
    at_the_title(person).press(button)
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
    at_the_title(person).key("return", "return")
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
    assert (guided.view.score.winner, person.app.scene) == (0, person.table)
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


@pytest.mark.parametrize(("flags", "level"), [({}, "random"), ({"opponents": "casual"}, "casual")])
def test_the_guided_round_ends_by_offering_numerals_and_a_level(person, flags, level):
    person.app.services.preferences = Preferences(person.folder, flags, print)
    person.app.games.erzhang.start()  # a record of the other game says nothing about the level
    at_the_title(person).app.ayafuda.guided_round()
    person.app.scene._seat.send(Ready())
    person.press("menu.numerals")
    person.key("return")
    assert person.record.start.levels[1:] == [level] * 3
    assert person.app.services.behaviour == ORIGINAL._replace(corner_marks=True)


def test_the_guided_round_offers_numerals_until_they_are_on(person):
    person.app.ayafuda.guided_round()
    person.until(lambda: person.app.scene.step)
    person.click(NUMERALS.center)
    assert person.app.services.behaviour == ORIGINAL._replace(corner_marks=True)
    assert [button.label for button in person.app.scene.buttons if button.shown] == ["button.skip"]


def test_the_guided_round_is_in_the_help_menu_and_a_match_waits_behind_it(person):
    table = person.sit_at(deal()).table
    person.choose("menu.guided_round")
    assert isinstance(person.app.scene, GuidedTable)
    person.key("escape")
    assert person.app.scene is table
