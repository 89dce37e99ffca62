"""These tests use the mouse to check the controls that the 1994 ReadMe describes."""

from itertools import islice, product
from zlib import crc32

import pytest

from remake.app.autopilot import at_the_table
from remake.ayafuda import Card, Deal, Draw, Keep, Score
from remake.scenes.ayafuda.color_dialog import ColorDialog
from remake.scenes.ayafuda.layout import BOTTOM, FIELD, PILE, TRAYS, card_at, slots
from remake.scenes.ayafuda.results import FinalStandings, RoundResult
from remake.storage import read_record
from remake.toolbox.geometry import Rect
from remake.toolbox.input import DOUBLE_CLICK_TICKS, Input
from remake.toolbox.windows import Alert
from tests.support import Person, cards, deal, draw, play

HAND = "R9 RS G0 GR B2 YD WC"
EMPTY_CORNER = (600, 460)


def moves(person):
    return read_record(person.record.path).events[1:]


def holding(person, hand, pile=None):
    person.sit_at(deal())
    person.round.hands[BOTTOM] = list(cards(hand))
    if pile is not None:
        person.round.pile = sorted(cards(pile))
    person.look_again()
    return person


def test_a_click_plays_a_card_and_it_is_on_disk_before_it_lands(person):
    person.sit_at(deal(HAND)).click_card("R9")
    assert moves(person) == [play(0, "R9")]
    assert person.table.animation.picture.flights
    person.settle()
    assert "play" in person.sounds


def test_a_card_that_cannot_be_played_beeps_and_changes_nothing(person):
    before = person.sit_at(deal(HAND)).screen()
    person.click_card("B2")
    person.wait(30)
    assert (person.sounds, moves(person)) == (["beep"], [])
    assert (person.screen() == before).all()


@pytest.mark.parametrize("last", ["RS", "BS", "WC"])
def test_trying_to_go_out_on_an_action_card_shows_why_it_is_refused(person, last):
    holding(person, last).click_card(last)
    assert "last one must be a number" in person.dialog.text


def test_a_drawn_card_that_does_not_fit_joins_the_hand(person):
    holding(person, "B1 B2", pile="Y9").click(PILE.center)
    person.settle()
    assert (person.table.controls.hand, person.round.turn) == (list(cards("B1 B2 Y9")), 1)


@pytest.mark.parametrize(
    ("point", "move"),
    [(FIELD.center, play(0, "R8")), (EMPTY_CORNER, Keep(0)), ((320, 420), Keep(0))],
)
def test_a_drawn_card_that_fits_turns_over_and_is_played_or_kept(person, point, move):
    person.sit_at(deal(HAND), draw(0, "R8"))
    picture = person.table.animation.picture
    assert (picture.turned, len(picture.hands[BOTTOM])) == (Card.parse("R8"), 7)
    person.click(PILE.center)
    person.click(point)
    assert moves(person)[1:] == [move]


def test_only_a_second_click_on_the_drawn_card_says_where_to_click(person):
    person.sit_at(deal(HAND), draw(0, "R8"))
    notes = []
    for _ in range(2):
        person.click(PILE.center)
        notes.append(person.table._note())
    assert notes == ["", person.app.services.words("explain.turned")]


def test_a_pending_gift_waits_for_a_click_on_the_pile(person):
    person.sit_at(deal(HAND, "", "RD", "GD", dealer=2), play(2, "RD"), play(3, "GD"))
    person.wait(200)
    assert len(moves(person)) == 2
    person.click(PILE.center)
    assert (len(moves(person)[-1].cards), person.round.turn) == (4, 1)


def test_the_cards_owed_for_a_four_colour_gift_are_drawn_without_a_click(person):
    person.sit_at(deal(HAND, "", "", "WD", dealer=3), play(3, "WD", "B"))
    person.until(lambda: person.round.turn == 1)
    assert len(person.round.hands[BOTTOM]) == 11


def test_a_click_on_an_empty_pile_says_that_a_card_must_be_played(person):
    holding(person, "R1 B2", pile="").click(PILE.center)
    assert "must play" in person.dialog.text


def test_a_click_hurries_an_animation(tmp_path):
    def ticks_to_deal(hurry):
        person, ticks = Person(tmp_path), 0
        person.app.ayafuda.new_match()
        person.wait(2)
        while not person.table.animation.at_rest:
            person.do([Input(EMPTY_CORNER, pressed=hurry and not ticks)])
            ticks += 1
        return ticks

    assert ticks_to_deal(True) * 5 < ticks_to_deal(False)


def test_a_sorted_hand_keeps_its_order_after_a_move(person):
    person.sit_at(deal("WC Y1 R9 B2 R1 G0 GR")).choose("menu.sort")
    person.wait(1)
    person.click_card("R9")
    person.settle()
    assert person.table.controls.hand == list(cards("R1 G0 GR B2 Y1 WC"))


@pytest.mark.parametrize("count", range(1, 105))
def test_every_cards_corner_shows_and_can_be_clicked(count):
    for place, slot in enumerate(slots(BOTTOM, count, True)):
        corner = Rect(slot.x + 1, slot.y + 1, 14, 27)
        for point in corner[:2], (corner.right - 1, corner.bottom - 1):
            assert TRAYS[BOTTOM].inset(6).holds(point)
            assert card_at(point, count) == place


@pytest.mark.parametrize("seat", [1, 2, 3])
@pytest.mark.parametrize("face_up", [True, False])
def test_an_opponents_cards_each_have_a_place_on_the_tray(seat, face_up):
    for count in range(100):
        corners = {slot[:2] for slot in slots(seat, count, face_up)}
        assert len(corners) == count
        assert all(map(TRAYS[seat].holds, corners))


def at_colour_dialog(folder, hand, original):
    person = holding(Person(folder, original=original), hand)
    person.click_card("WC")
    person.until(lambda: person.dialog)
    person.wait(1)
    return person


def test_the_colour_dialog_hides_the_hand_only_with_original_behaviour(tmp_path):
    hands = "WC R1 R2", "WC Y8 GD", "WC " + "B3 YS G0 " * 33
    for original, different in (True, 1), (False, 3):
        people = [
            at_colour_dialog(tmp_path / f"{original}{n}", h, original) for n, h in enumerate(hands)
        ]
        assert len({person.screen().tobytes() for person in people}) == different


def test_no_blink_remark_or_balloon_reveals_the_hand_under_the_colour_dialog(tmp_path):
    recordings = []
    for hand in "WC R1 R2", "WC WD GD":
        person = at_colour_dialog(tmp_path / hand, hand, original=True)
        person.desktop.balloons, recording = True, []
        for point in product(range(8, 640, 156), (8, 80, 180, 290, 360, 420)):
            for input in [Input(point)] * 10:
                person.do([input])
                recording.append(
                    person.app.draw() and crc32(person.desktop.screen.pixels.tobytes())
                )
        recordings.append(recording)
    assert recordings[0] == recordings[1]
    assert len(set(recordings[0])) > 20


def test_a_double_click_that_hurries_the_last_opponent_makes_no_move(person):
    person.sit_at(deal(HAND, "", "", "R1", dealer=3))
    person.until(lambda: moves(person) and not person.table.animation.at_rest)
    person.click(PILE.center)
    person.until(lambda: person.table.controls.to_move, DOUBLE_CLICK_TICKS - 8)
    person.click(PILE.center)
    assert len(moves(person)) == 1
    person.click(PILE.center)
    assert len(moves(person)) == 2


def test_with_original_behaviour_only_choosing_a_colour_closes_the_colour_dialog(tmp_path):
    person = at_colour_dialog(tmp_path, "WC R1 R2", original=True)
    before = person.screen()
    person.key("escape", "f10", "return")
    person.key("b", ".", "w", "n", "t", command=True)
    person.do([Input((30, 346), True, True), Input((30, 99), down=True), Input(released=True)])
    person.do([Input(dropped=str(person.record.path))])
    assert isinstance(person.dialog, ColorDialog)
    assert (person.screen() == before).all()
    person.press("color.blue")
    assert (person.round.color, person.round.blank) == ("B", True)


def test_without_original_behaviour_cancelling_the_colour_dialog_returns_the_card(tmp_path):
    person = at_colour_dialog(tmp_path, "R1 WC R2", original=False)
    person.press("button.cancel")
    person.settle()
    assert (person.table.controls.hand, moves(person)) == (list(cards("R1 WC R2")), [])
    assert person.table.animation.picture.top == Card.parse("R7")


def test_switching_original_behaviour_takes_effect_at_once_and_is_remembered(person):
    before = person.sit_at(deal(HAND)).screen()
    person.choose("menu.original")
    assert (person.screen() != before).any()
    assert not Person(person.folder).app.services.settings.original


@pytest.mark.parametrize("machine", ["modern", "iici"])
def test_a_computer_player_pauses_as_long_for_a_forced_move_as_for_a_free_one(tmp_path, machine):
    def ticks(name, hand):
        person = Person(tmp_path / name, opponents="expert", machine=machine)
        person.sit_at(deal("", hand, dealer=1))
        busy = []
        while not moves(person):
            busy.append(person.app.scene.busy)
            person.wait(1)
        return busy

    forced, free = ticks("forced", ""), ticks("free", "R1 R2 R3 WC")
    assert forced == free
    assert set(forced) == {machine == "iici"}


def test_cards_move_in_coarser_steps_on_the_iici(tmp_path):
    def pictures(machine):
        person = Person(tmp_path / machine, machine=machine).sit_at(deal(HAND))
        person.click_card("R9")
        seen = set()
        while not person.table.animation.at_rest:
            person.wait(1)
            seen.add(person.screen().tobytes())
        return len(seen)

    assert pictures("iici") * 3 <= pictures("modern")


def test_a_whole_match_can_be_played_by_mouse(person):
    person.app.ayafuda.start()
    table, results = person.table, set()
    for input in islice(at_the_table(person.app, table), 200_000):
        person.do([input])
        assert not isinstance(person.dialog, Alert)
        if isinstance(person.dialog, RoundResult):
            results.add(table.view.round)
            assert all(map(table.animation.picture.face_up, range(4)))
    person.until(lambda: person.dialog)
    person.press("button.ok")
    person.wait(1)
    record = read_record(person.record.path)
    assert record.game.finished
    assert len(results) == record.game.rounds
    assert {type(event) for event in record.events} >= {Deal, Draw, Score}
    assert isinstance(person.dialog, FinalStandings)
    person.press("button.again")
    assert person.table is not table
