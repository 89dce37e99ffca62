import copy

import pytest

from remake.ayafuda import DRAW, KEEP, Card, Color, Keep, Refusal, Round, RuleError
from remake.ayafuda.view import Sighting
from tests.support import after, cards, deal, draw, play, position


def playable(round):
    return {move.card.code for move in round.legal_moves() if move.card}


def refused(round, event, why):
    before = copy.deepcopy(vars(round))
    with pytest.raises(RuleError, match=why):
        round.push(event)
    assert vars(round) == before


def test_the_dealer_moves_first_and_play_goes_clockwise():
    round = after(position("R1 B1", "R2 B2", "R3 B3", "R4 B4", dealer=3), play(3, "R4"))
    assert (round.turn, round.direction) == (0, 1)
    refused(round, play(1, "R2"), "turn of seat 0")


@pytest.mark.parametrize("field", ["RS", "GD", "WC"])
def test_the_first_field_card_is_a_number(field):
    with pytest.raises(RuleError, match="must be a number"):
        Round(deal(field=field))


def test_a_card_fits_by_colour_or_glyph_and_four_colours_always():
    round = position("R1 G7 G2 RS BS WC WD")
    assert playable(round) == {"R1", "G7", "RS", "WC", "WD"}
    refused(round, play(0, "G2"), "neither colour nor glyph")
    refused(round, play(0, "R2"), "does not hold")


def test_a_player_who_can_play_may_draw_instead():
    assert DRAW in position("R1 R2").legal_moves()


def test_a_drawn_card_that_does_not_fit_ends_the_turn():
    round = after(position("R1 R2"), draw(0, "Y9"))
    assert (round.turn, round.hands[0]) == (1, list(cards("R1 R2 Y9")))
    refused(round, Keep(1), "no drawn card")


def test_a_drawn_card_that_fits_is_played_or_kept_and_nothing_else():
    round = after(position("R1 R2"), draw(0, "R8"))
    assert (playable(round), round.legal_moves()[-1]) == ({"R8"}, KEEP)
    refused(round, play(0, "R1"), "not the card just drawn")
    refused(round, draw(0, "R9"), "one draw a turn")
    assert after(round.copy(), play(0, "R8")).hands[0] == list(cards("R1 R2"))
    assert after(round, Keep(0)).turn == 1


@pytest.mark.parametrize("last", ["RR", "RS", "RD", "WC", "WD"])
def test_the_last_card_must_be_a_number(last):
    round = position(last)
    assert round.legal_moves() == [DRAW]
    assert round.refusal(Card.parse(last)) is Refusal.LAST_CARD
    assert after(round, draw(0, "R9"), play(0, "R9")).winner is None


def test_the_first_with_no_cards_wins():
    round = after(position("R1"), play(0, "R1"))
    assert (round.winner, round.legal_moves()) == (0, [])
    refused(round, draw(1, "R9"), "round is over")


def test_a_reverse_changes_the_direction_of_play():
    round = after(position("RR R1", "B1 B2", "B3 B4", "GR G1"), play(0, "RR"))
    assert (round.turn, round.direction) == (3, -1)
    assert after(round, play(3, "GR")).turn == 0


def test_a_skip_passes_over_the_next_player():
    assert after(position("RS R1"), play(0, "RS")).turn == 2


def test_one_colour_gifts_of_any_colour_add_up_and_cost_the_turn():
    round = position("RD B1", "GD R1 WD WC", "BD R2", "R3 R4")
    after(round, play(0, "RD"))
    assert (round.owed, playable(round)) == (2, {"GD"})
    after(round, play(1, "GD"), play(2, "BD"))
    refused(round, draw(3, "R5 R6"), "must take 6, not 2")
    after(round, draw(3, "R5 R6 R8 R9 Y8 B9"))
    assert (round.turn, round.owed, len(round.hands[3])) == (0, 0, 8)


def test_adding_a_gift_is_optional():
    assert DRAW in after(position("RD B1", "GD R1"), play(0, "RD")).legal_moves()


def test_a_last_card_cannot_be_added():
    assert after(position("RD B1", "GD"), play(0, "RD")).legal_moves() == [DRAW]


def test_a_paid_gift_leaves_a_blank_card_that_only_its_colour_follows():
    round = after(position("RD B1", "G1 G2", "BD R2 WC"), play(0, "RD"), draw(1, "Y8 Y9"))
    assert (round.blank, round.color, playable(round)) == (True, "R", {"R2", "WC"})
    refused(round, play(2, "BD"), "blank card")


def test_change_names_the_colour():
    round = position("WC R1", "R2 G2 WC")
    refused(round, play(0, "WC"), "must name a colour")
    refused(round, play(0, "R1", "G"), "cannot name a colour")
    after(round, play(0, "WC", "G"))
    assert (round.blank, playable(round)) == (True, {"G2", "WC"})


def test_the_four_colour_gift_is_always_allowed_and_has_no_answer():
    round = after(position("WD R1", "WD GD G1", "G2 BD"), play(0, "WD", "G"))
    assert (round.must_take_four, round.legal_moves()) == (True, [DRAW])
    after(round, draw(1, "G9 G8 Y8 Y9"))
    assert (round.turn, playable(round)) == (2, {"G2"})


def test_the_discards_become_the_pile_in_the_middle_of_a_penalty():
    round = after(position("RD B1", "G1 G2", pile="Y9"), play(0, "RD"))
    refused(round, draw(1, "R7 Y9"), "R7 is not in the pile")
    refused(round, draw(1, "Y9 RD"), "RD is not in the pile")
    assert after(round, draw(1, "Y9 R7")).discards == []


def test_the_last_card_played_stays_out_under_a_blank_card():
    round = after(position("WD B1", "G1 G2", pile=""), play(0, "WD", "B"))
    assert round.draw_size == 1
    assert after(round, draw(1, "R7")).draw_size == 0


def test_with_nothing_to_draw_a_player_who_can_play_must_and_others_pass():
    round = position("R1 B1", pile="")
    assert DRAW not in round.legal_moves()
    refused(round, draw(0), "who can play must")
    assert after(position("B1 B2", pile=""), draw(0)).turn == 1


@pytest.mark.parametrize(("dealer", "deltas"), [(0, (116, -12, -40, -64)), (2, (78, -6, -40, -32))])
def test_payments_to_and_from_the_dealer_are_doubled(dealer, deltas):
    round = position("R1", "B2", "GR", "Y8", dealer=dealer)
    round.turn = 0
    assert after(round, play(0, "R1")).score().deltas == deltas


def test_a_view_shows_no_hidden_card():
    one = after(position("R1 B1", "G1 G2"), play(0, "R1"), draw(1, "R8"), Keep(1))
    other = after(position("R1 B1", "Y3 Y4"), play(0, "R1"), draw(1, "Y9"))
    assert one.view(0) == other.view(0)
    assert one.view(1) != other.view(1)


def test_a_view_has_what_everybody_saw():
    round = after(position("RD B1", "G1 G2"), play(0, "RD"), draw(1, "Y8 Y9"))
    assert round.view(2).history == (
        Sighting(0, Card.parse("RD"), Color.RED),
        Sighting(1, None, Color.RED, taken=2, owed=2),
    )


def test_a_draw_is_of_one_card():
    for cards_drawn in "", "Y8 Y9":
        refused(position("G1 G2"), draw(0, cards_drawn), "must take 1")
