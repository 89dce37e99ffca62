"""The 32 cards of Erzhang, and their order of strength."""

from __future__ import annotations

from remake.events import card_with_code

RED, BLACK = "HD", "SC"

# From high to low: 主, 长, 短, 杂. Each row is a number, its suits, and the name of its pair.
ORDER = (
    ("Q", RED, "heaven"),
    ("2", RED, "earth"),
    ("8", RED, "man"),
    ("4", RED, "goose"),
    ("10", RED, "nest"),
    ("4", BLACK, "bench"),
    ("6", RED, "hammer"),
    ("10", BLACK, "flat_ten"),
    ("6", BLACK, "long_three"),
    ("J", RED, "axe"),
    ("7", RED, "high_seven"),
    ("9", RED, "mixed_nine"),
    ("5", RED, "mixed_five"),
    ("8", BLACK, "mixed_eight"),
    ("7", BLACK, "mixed_seven"),
    ("K", "J", None),  # the joker, whose code is JK
    ("3", "H", None),
)
_PIPS = {"Q": 2, "J": 1, "K": 6}


class Card:
    """An Erzhang card. There is one object for each card, so `is` compares cards."""

    def __init__(self, suit: str, number: str, strength: int, pair: str | None) -> None:
        self.suit, self.number, self.strength, self.pair = suit, number, strength, pair
        self.code = suit + number
        self.points = _PIPS.get(number) or int(number)

    @staticmethod
    def parse(code: str) -> Card:
        """Return the card that has this code in a record, such as `H10` or `JK`."""
        return card_with_code(code, _BY_CODE)

    def __repr__(self) -> str:
        return self.code


DECK = tuple(
    Card(suit, number, -place, pair)
    for place, (number, suits, pair) in enumerate(ORDER)
    for suit in suits
)
_BY_CODE = {card.code: card for card in DECK}
