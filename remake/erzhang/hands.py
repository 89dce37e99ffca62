"""Rank Erzhang's two-card hands, and decide which of two hands wins."""

from typing import NamedTuple

from remake.erzhang.cards import ORDER, Card

Hand = tuple[Card, Card]

# The kinds of hand, from the strongest to the weakest.
KINDS = (
    "supreme",
    "heaven_nine",
    *(pair for _, _, pair in ORDER if pair),
    "heaven_kong",
    "earth_kong",
    *(f"points_{points}" for points in range(9, -1, -1)),
)
_SPECIAL = {
    ("K", "3"): "supreme",
    ("Q", "9"): "heaven_nine",
    ("Q", "8"): "heaven_kong",
    ("2", "8"): "earth_kong",
}


class Rank(NamedTuple):
    """A hand's strength: the greater rank wins. Single cards only break a tie in points."""

    height: int
    high_card: int = 0
    low_card: int = 0

    @property
    def kind(self) -> str:
        return KINDS[-self.height]


def rank(hand: Hand) -> Rank:
    high, low = sorted(hand, key=lambda card: -card.strength)
    named = high.pair if high.strength == low.strength else _SPECIAL.get((high.number, low.number))
    if named:
        return Rank(-KINDS.index(named))
    points = (high.points + low.points) % 10
    return Rank(-KINDS.index(f"points_{points}"), high.strength, low.strength)


def beats(door: Hand, banker: Hand) -> bool:
    """Return True if `door`, one of the three hands to bet on, beats `banker`. A tie loses."""
    return rank(door) > rank(banker)


def reason(door: Hand, banker: Hand) -> str:
    """Return what decides between two hands: `height`, `high_card`, `low_card` or `tie`."""
    parts = zip(Rank._fields, rank(door), rank(banker), strict=True)
    return next((part for part, ours, theirs in parts if ours != theirs), "tie")
