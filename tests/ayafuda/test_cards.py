import pickle
from collections import Counter

import pytest

from remake.ayafuda import CARDS, DECK, Card, Color, Glyph


def test_the_deck_has_108_cards():
    copies = Counter(card.code for card in DECK)
    assert len(DECK) == 108
    assert copies.pop("WC") == copies.pop("WD") == 4
    assert copies == {c + g: 1 if g == "0" else 2 for c in "RGBY" for g in "0123456789RSD"}


@pytest.mark.parametrize(("code", "points"), [("B2", 6), ("GR", 20), ("R9", 9), ("Y8", 32)])
def test_cards_are_worth_what_the_1994_readme_says(code, points):
    assert Card.parse(code).worth == points


def test_a_zero_is_worth_nothing_and_action_cards_10_to_50():
    worths = {code: Card.parse(code).worth for code in ("Y0", "RS", "YD", "WC", "WD")}
    assert worths == {"Y0": 0, "RS": 10, "YD": 40, "WC": 50, "WD": 50}


def test_each_glyph_has_its_kanji():
    assert "".join(glyph.kanji for glyph in Glyph) == "零壱弐参肆伍陸漆捌玖逆跳贈変"


def test_every_card_is_truthy_and_unpickles_as_the_same_object():
    assert all(card and pickle.loads(pickle.dumps(card)) is card for card in CARDS)


def test_a_colour_may_be_spelt_in_lower_case():
    assert list(map(Color, "rgby")) == list(Color)
