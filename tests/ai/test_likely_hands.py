from collections import deque

import numpy as np

from remake.ai.expert.encoding import COPIES, IN_COLOR, tally
from remake.ai.expert.likely_hands import likely_hands
from remake.ayafuda import Round
from tests.support import after, cards, deal, draw, play, position

RED, GREEN, BLUE = range(3)


def guessed(view, count=400):
    def guessing():
        yield (yield from likely_hands(view, count, np.random.default_rng(1)))

    table = deque(guessing(), maxlen=1)[0]
    return table.hands, table.pile


def test_each_guess_has_the_whole_deck_and_the_hand_sizes_that_were_seen():
    view = after(Round(deal("R1")), play(0, "R1"), draw(1, "Y9")).view(0)
    for hands, pile in zip(*guessed(view, 20), strict=True):
        assert (tuple(hands.sum(1)), list(hands[0])) == (view.hand_sizes, list(tally(view.hand)))
        assert (hands.sum(0) + tally([*pile, *view.discards, view.field]) == COPIES).all()


def test_somebody_who_drew_is_seldom_given_a_card_that_fitted():
    hands, _ = guessed(after(Round(deal("R1")), play(0, "R1"), draw(1, "Y9")).view(0))
    reds = (hands @ IN_COLOR)[:, :, RED].mean(0)
    assert 0.05 < reds[1] < 0.3 < 1.3 < reds[2]


def test_somebody_who_named_a_colour_is_given_more_of_it():
    hands, _ = guessed(after(position("WC G1"), play(0, "WC", "B")).view(1))
    colors = (hands[:, 0] @ IN_COLOR).mean(0)
    assert colors[BLUE] > 0.6 > 0.15 > colors[GREEN]


def test_somebody_who_has_held_a_dearer_card_back_is_expected_to_do_so_again():
    def dearer_reds(first, second):
        round = Round(deal("R2 R3 R5", "R4 R0", "R4 R1", "R6 R6"))
        for turn in (first, "R4", "R4", "R6"), (second, "R0", "R1", "R6"):
            after(round, *(play(seat, card) for seat, card in enumerate(turn)))
        hands, _ = guessed(round.view(1))
        return hands[:, 0, list(cards("R8 R9 RR RS RD"))].sum(1).mean()

    assert dearer_reds("R2", "R3") > 2 * dearer_reds("R3", "R2") > 0
