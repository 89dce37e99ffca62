"""The 108 Ayafuda cards, the points that each is worth, and which may be played on which."""

from __future__ import annotations

from collections.abc import Iterable
from enum import IntEnum, StrEnum

from remake.ayafuda import rulings
from remake.events import card_with_code


class Color(StrEnum):
    """The four colours, in rising order of the factor by which they multiply a card's worth."""

    RED = "R"
    GREEN = "G"
    BLUE = "B"
    YELLOW = "Y"

    @classmethod
    def _missing_(cls, value: object) -> Color | None:
        return next((color for color in cls if color.lower() == value), None)

    @property
    def factor(self) -> int:
        return COLORS.index(self) + 1


COLORS = tuple(Color)


class Glyph(IntEnum):
    ZERO, ONE, TWO, THREE, FOUR, FIVE, SIX, SEVEN, EIGHT, NINE = range(10)
    REVERSE, SKIP, GIFT, CHANGE = range(10, 14)

    @property
    def kanji(self) -> str:
        return "零壱弐参肆伍陸漆捌玖逆跳贈変"[self]


class Card(int):
    """One of the 54 kinds of card, whose integer value is its index in `CARDS`.

    There is one object for each kind, so `is` compares cards.
    """

    color: Color | None  # None on a four-colour card
    glyph: Glyph
    code: str
    worth: int
    is_number: bool  # only a number may be played as the last card of a hand
    gives: int  # how many cards it makes the next player take
    steps: int  # how many seats the turn moves on after it
    turns: int  # -1 if it reverses the order, or else 1

    @staticmethod
    def parse(code: str) -> Card:
        """Return the card that has this code in a record, such as `B2` or `WC`."""
        return card_with_code(code, _BY_CODE)

    def __repr__(self) -> str:
        return self.code

    def __bool__(self) -> bool:
        return True  # otherwise the red 零, whose integer value is 0, would be false

    def __reduce__(self) -> tuple[object, tuple[str]]:
        return Card.parse, (self.code,)


def _make(index: int, color: Color | None, glyph: Glyph) -> Card:
    card = Card(index)
    card.color = color
    card.glyph = glyph
    card.code = (color or "W") + "0123456789RSDC"[glyph]
    card.is_number = glyph <= Glyph.NINE
    face = glyph.value if card.is_number else rulings.ACTION_WORTH
    card.worth = face * color.factor if color else rulings.FOUR_COLOR_WORTH
    penalty = rulings.ONE_COLOR_PENALTY if color else rulings.FOUR_COLOR_PENALTY
    card.gives = penalty if glyph is Glyph.GIFT else 0
    card.steps = 2 if glyph is Glyph.SKIP else 1
    card.turns = -1 if glyph is Glyph.REVERSE else 1
    return card


_KINDS: list[tuple[Color | None, Glyph]] = [
    *((color, glyph) for color in Color for glyph in Glyph if glyph is not Glyph.CHANGE),
    (None, Glyph.CHANGE),
    (None, Glyph.GIFT),
]
CARDS = tuple(_make(index, *kind) for index, kind in enumerate(_KINDS))
_BY_CODE = {card.code: card for card in CARDS}
CHANGE, GIFT_OF_FOUR = CARDS[-2:]


def copies(card: Card) -> int:
    if card.color is None:
        return rulings.COPIES_OF_FOUR_COLORS
    return rulings.COPIES_OF_ZERO if card.glyph is Glyph.ZERO else rulings.COPIES_OF_OTHER_GLYPHS


DECK = tuple(card for card in CARDS for _ in range(copies(card)))

FITS_BLANK = {
    color: frozenset(card for card in CARDS if card.color in (color, None)) for color in Color
}
FITS_CARD = {
    field: FITS_BLANK[field.color] | {card for card in CARDS if card.glyph is field.glyph}
    for field in CARDS
    if field.color
}
ONE_COLOR_GIFTS = frozenset(card for card in CARDS if card.color and card.glyph is Glyph.GIFT)


def followers(card: Card, color: Color) -> frozenset[Card]:
    """Return the cards that may be played directly after `card`, when `color` is in force."""
    if card.gives:
        return ONE_COLOR_GIFTS if card.color else frozenset()
    return FITS_CARD[card] if card.color else FITS_BLANK[color]


def worth(hand: Iterable[Card]) -> int:
    return sum(card.worth for card in hand)
