"""These tests cover the title window and the guided round."""

from itertools import islice

import pytest

from remake.app.bench.autopilot import click, press
from remake.ayafuda import DRAW
from remake.scenes.ayafuda.color_dialog import ColorDialog
from remake.scenes.ayafuda.guided_table import GuidedTable
from remake.scenes.ayafuda.layout import FIELD, PILE
from remake.toolbox.input import TICKS, Input
from tests.support import Person, deal, match_events, play, write

READING_TICKS = 6 * TICKS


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


def pupil(person, color, lessons):
    """Yield the input of a beginner who reads each balloon and does as it says."""
    table = person.app.scene
    while person.app.scene is table:
        if person.dialog or table.step:
            yield from [Input()] * READING_TICKS
        if dialog := person.dialog:
            yield from press(dialog, color if isinstance(dialog, ColorDialog) else -1)
        elif lesson := table.step:
            lessons.append(lesson.key)
            if lesson.card in table.controls.hand:
                yield from click(person.card_point(lesson.card.code))
            else:
                yield from click((FIELD if lesson.card else PILE).center)
        yield Input()


@pytest.mark.parametrize(("color", "original"), [(0, True), (1, True), (2, True), (3, False)])
def test_the_guided_round_is_won_whatever_colour_is_named(tmp_path, color, original):
    person, lessons = Person(tmp_path, original=original, machine="iici"), []
    at_the_title(person).key("return", "return")
    guided = person.app.scene
    for input in islice(pupil(person, color, lessons), 120 * TICKS):
        assert person.app.services.library.records() == []
        person.do([input])
        if person.app.scene is not guided:
            break
    assert " ".join(lessons) == "color glyph draw turned gift skip change points out"
    assert (guided.view.score.winner, person.app.scene) == (0, person.table)


def test_the_guided_round_takes_only_the_move_that_it_asks_for(person):
    person.app.ayafuda.guided_round()
    table = person.app.scene
    person.until(lambda: table.step)
    person.sounds.clear()
    person.click_card("WC")
    person.click(PILE.center)
    person.wait(60)
    assert (person.sounds, table.step.key) == (["beep"] * 2, "color")
    assert DRAW in table.view.offers


def test_the_guided_round_is_in_the_help_menu_and_a_match_waits_behind_it(person):
    table = person.sit_at(deal()).table
    person.choose("menu.guided_round")
    assert isinstance(person.app.scene, GuidedTable)
    person.key("escape")
    assert person.app.scene is table
