"""These tests check how cards are played from the hand on a touch screen."""

from remake.ayafuda import Card
from remake.scenes.ayafuda.touch import RAISED
from remake.toolbox.input import Input
from tests.support import cards, deal

HAND = "R1 R2 R3 R4 R5 R6 R9"


def touch(person, *points):
    person.wait(40)
    person.do([Input(points[0], pressed=True, down=True, touch=True)])
    person.do(Input(point, down=True, touch=True) for point in points[1:])
    person.do([Input(points[-1], released=True, touch=True), Input(touch=True)])


def crowded(person):
    person.sit_at(deal(HAND)).round.hands[0] += cards("B1 B2 B3 B4 B5 B6")
    person.look_again()
    return person


def test_in_a_small_hand_a_touch_plays_at_once(person):
    touch(person, person.sit_at(deal(HAND)).card_point("R2"))
    assert person.round.field == Card.parse("R2")


def test_in_a_crowded_hand_one_touch_raises_a_card_and_a_second_plays_it(person):
    before = crowded(person).screen()
    x, y = person.card_point("R4")
    touch(person, person.card_point("R2"), (x, y))
    assert person.round.history == []
    assert (person.screen() != before)[y - RAISED, x : x + 45].mean() > 0.9
    touch(person, (x + 40, y - RAISED))
    assert person.round.field == Card.parse("R4")


def test_a_touch_elsewhere_lowers_the_raised_card_and_a_mouse_needs_only_one_click(person):
    touch(crowded(person), person.card_point("R2"))
    touch(person, (70, 200))
    touch(person, person.card_point("R2"))
    assert person.round.history == []
    person.wait(40)
    person.click_card("R5")
    assert person.round.field == Card.parse("R5")
