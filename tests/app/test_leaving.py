"""Leaving a game asks first if that would cost anything, and Quit works at any time."""

import pytest

from remake.app.app import SUMMARY_TICKS
from remake.erzhang import Area
from remake.erzhang.commands import PlaceBet
from remake.storage import read_record
from tests.support import GOLDEN, Person, cards, deal, match_events, write

MATCH = GOLDEN / "match-random.jsonl"


def new_match(person):
    person.key("n", command=True)


def go_on_with_another(person):
    person.app.ayafuda.ask_to_resume(write(person.folder / "other.jsonl", deal()))


def play_from_here(person):
    person.app.games.replay(read_record(MATCH), 5)
    person.key("p")


@pytest.mark.parametrize("leave", [new_match, go_on_with_another, play_from_here])
def test_leaving_a_match_in_the_middle_asks_first(person, leave):
    table = person.sit_at(deal()).table
    leave(person)
    assert "Leave this match" in person.dialog.text
    person.key("escape")
    assert person.table is table
    leave(person)
    person.key("return")
    assert person.table is not table


def test_a_match_that_is_over_is_left_without_a_warning(person):
    person.sit_at(*match_events(1)).app.ayafuda.ask_new_match()
    assert person.dialog.text == ""


def with_a_stake(person):
    person.app.games.erzhang.start()
    table = person.room_table
    person.until(lambda: not table.view.waiting)
    table.send(PlaceBet(Area.DI, 500))
    return table


@pytest.mark.parametrize(("phase", "said"), [("betting", "come back"), ("showing", "win or lose")])
def test_leaving_the_room_says_what_becomes_of_the_stakes(person, phase, said):
    table = with_a_stake(person)
    person.until(lambda: table.view.phase == phase)
    person.choose("menu.leave_room")
    assert said in person.dialog.text
    person.key("escape")
    person.choose("games.ayafuda")
    assert said in person.dialog.text
    person.key("return")
    assert (person.app.scene, person.room_table) == (person.table, None)
    assert bool(person.dialog) == (phase == "showing")  # the visit's tally


def test_the_application_menu_switches_games_and_the_match_waits(person):
    table = person.sit_at(deal()).table
    for game, scene in ("erzhang", "room_table"), ("ayafuda", "table"):
        person.choose(f"games.{game}")
        person.key("return")
        assert person.app.scene is getattr(person, scene)
    assert person.table is table


def test_quit_works_under_the_colour_dialog(person):
    person.sit_at(deal("WC")).click_card("WC")
    person.until(lambda: person.dialog)
    person.key("q", command=True)
    assert person.app.quitting.done


def test_quit_shows_a_visits_summary_and_then_needs_no_answer(person):
    table = with_a_stake(person)
    person.until(lambda: table.view.showing)
    person.key("q", command=True)
    assert (bool(person.dialog), person.app.quitting.done) == (True, False)
    person.wait(SUMMARY_TICKS)
    assert person.app.quitting.done


@pytest.mark.parametrize("window", ["menu.score", "menu.how_to_play"])
def test_the_game_waits_for_a_window(person, window):
    person.sit_at(deal(dealer=1)).choose(window)
    person.wait(300)
    assert len(person.record.events) == 1
    person.key("escape")
    person.until(lambda: len(person.record.events) > 1)


@pytest.mark.parametrize("sorting", [True, False])
def test_a_sorted_hand_is_still_sorted_after_a_resume(person, sorting):
    dealt = "WC Y1 R9 B2 R1 G0 GR"
    path = person.sit_at(deal(dealt)).record.path
    person.key(*"s" * sorting, command=True)
    person.app.close()
    later = Person(person.folder)
    later.app.ayafuda.resume(path)
    later.wait(1)
    assert later.table.controls.hand == list(cards("R1 R9 G0 GR B2 Y1 WC" if sorting else dealt))
