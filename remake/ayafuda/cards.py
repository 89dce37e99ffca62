"""The 108 cards, what each is worth, and what fits on what."""

from __future__ import annotations

from collections.abc import Iterable
from enum import IntEnum, StrEnum

from remake.events import card_with_code


class Color(StrEnum):
    """The four colours, from the cheapest to the dearest."""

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
    """One of the 54 kinds of card. As a number it is its place in `CARDS`."""

    color: Color | None  # None on a four-colour card
    glyph: Glyph
    code: str
    worth: int
    is_number: bool

    def __new__(cls, index: int, color: Color | None, glyph: Glyph) -> Card:
        card = super().__new__(cls, index)
        card.color = color
        card.glyph = glyph
        card.code = (color or "W") + "0123456789RSDC"[glyph]
        card.worth = min(glyph, 10) * color.factor if color else 50
        card.is_number = glyph <= Glyph.NINE
        return card

    @staticmethod
    def parse(code: str) -> Card:
        """The card with this code in a record, such as `B2` or `WC`."""
        return card_with_code(code, _BY_CODE)

    def __repr__(self) -> str:
        return self.code

    def __bool__(self) -> bool:
        return True  # the red 零 is number 0, and a card all the same

    def __reduce__(self) -> tuple[object, tuple[str]]:
        return Card.parse, (self.code,)


_KINDS: list[tuple[Color | None, Glyph]] = [
    *((color, glyph) for color in Color for glyph in Glyph if glyph is not Glyph.CHANGE),
    (None, Glyph.CHANGE),
    (None, Glyph.GIFT),
]
CARDS = tuple(Card(index, *kind) for index, kind in enumerate(_KINDS))
_BY_CODE = {card.code: card for card in CARDS}
CHANGE, GIFT_OF_FOUR = CARDS[-2:]


def copies(card: Card) -> int:
    return 4 if card.color is None else 1 if card.glyph is Glyph.ZERO else 2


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


def worth(hand: Iterable[Card]) -> int:
    return sum(card.worth for card in hand)
