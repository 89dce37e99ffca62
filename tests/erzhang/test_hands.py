from fractions import Fraction
from itertools import combinations, pairwise, product

import pytest

from remake.erzhang import DECK, DOORS, Area, Card, Round, chip_buttons, rank
from remake.erzhang.hands import beats, reason


def hand(codes):
    return tuple(map(Card.parse, codes.split()))


def test_the_deck_has_the_right_32_cards():
    red = {suit + n for suit in "HD" for n in "2 4 5 6 7 8 9 10 J Q".split()}  # noqa: SIM905
    black = {suit + str(n) for suit in "SC" for n in (4, 6, 7, 8, 10)}
    assert sorted(card.code for card in DECK) == sorted(red | black | {"JK", "H3"})


def test_all_possible_deals_give_the_known_counts_of_wins_and_ties():
    ranks = {frozenset(pair): rank(pair) for pair in combinations(DECK, 2)}
    deals = [(ranks[a], ranks[b]) for a in ranks for b in ranks if a.isdisjoint(b)]
    wins, ties = sum(a > b for a, b in deals), sum(a == b for a, b in deals)
    assert (len(ranks), len(set(ranks.values()))) == (496, 149)
    assert (len(deals), wins, ties) == (215_760, 107_654, 452)
    assert Fraction(len(deals) - 2 * wins, len(deals)) == Fraction(113, 53_940)


def test_each_named_hand_beats_the_next():
    order = (
        "JK H3,HQ D9,HQ DQ,H2 D2,H8 D8,H4 D4,H10 D10,S4 C4,H6 D6,S10 C10,S6 C6,HJ DJ,H7 D7,"
        "H9 D9,H5 D5,S8 C8,S7 C7,HQ S8,H2 H8,HQ H7,H4 S4"
    )
    assert all(beats(hand(a), hand(b)) for a, b in pairwise(order.split(",")))


@pytest.mark.parametrize(
    ("codes", "kind"),
    [("H2 H9", "points_1"), ("H8 S8", "points_6"), ("JK HJ", "points_7"), ("H3 HQ", "points_5")],
)
def test_an_unnamed_hand_counts_its_points_modulo_ten(codes, kind):
    assert rank(hand(codes)).kind == kind


@pytest.mark.parametrize(
    ("door", "banker", "wins", "why"),
    [
        ("HQ S7", "H2 H7", True, "high_card"),  # the example in the written rules
        ("HQ H7", "DQ S7", True, "low_card"),
        ("H4 H6", "S4 S6", True, "high_card"),  # at zero points too
        ("HQ H7", "DQ D7", False, "tie"),
        ("HQ H8", "DQ S8", False, "tie"),
        ("H5 H3", "S4 D5", False, "height"),
    ],
)
def test_points_decide_first_then_the_high_card_then_the_low_card(door, banker, wins, why):
    assert (beats(hand(door), hand(banker)), reason(hand(door), hand(banker))) == (wins, why)


@pytest.mark.parametrize("total", range(2, 13))
def test_the_dice_say_who_takes_first_and_the_rest_follow_counter_clockwise(total):
    first = {None: (5, 9), "shun": (2, 6, 10), "tian": (3, 7, 11), "di": (4, 8, 12)}
    takers = Round(None, (), (total // 2, total - total // 2), (), ()).takers
    assert total in first[takers[0]]
    start = takers.index(None)
    assert takers[start:] + takers[:start] == [None, "shun", "tian", "di"]


@pytest.mark.parametrize("results", list(product([True, False], repeat=3)))
def test_an_area_wins_or_loses_only_if_all_its_doors_do(results):
    shun, tian, di = results
    both = {(True, True): 1, (False, False): -1, (True, False): 0, (False, True): 0}
    pairs = [(shun, shun), (tian, tian), (di, di), (shun, tian), (tian, di), (shun, di)]
    won = dict(zip(DOORS, results, strict=True))
    assert [area.outcome(won) for area in Area] == [both[pair] for pair in pairs]


@pytest.mark.parametrize(
    ("coins", "chips"),
    [
        (0, (1,)),
        (49, (1,)),
        (50, (1,)),
        (100, (1, 2)),
        (2_500, (1, 2, 5, 10, 20, 50)),
        (499_999, (100, 200, 500, 1_000, 2_000, 5_000)),
        (500_000, (200, 500, 1_000, 2_000, 5_000, 10_000)),
        (10**9, (200, 500, 1_000, 2_000, 5_000, 10_000)),
    ],
)
def test_the_chips_on_offer_grow_with_the_players_coins(coins, chips):
    assert chip_buttons(coins) == chips
