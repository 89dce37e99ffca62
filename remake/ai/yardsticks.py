"""The `random` and `greedy` players. Strength is measured against them, so they never change."""

from collections.abc import Iterator
from random import Random

from remake.ayafuda import Card, Color, Move, View
from remake.ayafuda.cards import COLORS


def greed(card: Card) -> tuple[int, int]:
    """Return a sort key that is highest for the card that the `greedy` player would play first."""
    return card.worth if card.color else -1, card


def playable(view: View) -> list[Card]:
    return list(dict.fromkeys(move.card for move in view.moves if move.card is not None))


class RandomPlayer:
    def __init__(self, seed: object = None) -> None:
        self._random = Random(str(seed))

    def think(self, view: View) -> Iterator[Move]:
        if cards := playable(view):
            card = self._random.choice(cards)
            yield Move.play(card, None if card.color else self._random.choice(COLORS))
        else:
            yield view.moves[0]


class GreedyPlayer:
    def think(self, view: View) -> Iterator[Move]:
        if cards := playable(view):
            card = max(cards, key=greed)
            yield Move.play(card, None if card.color else _longest_color(view))
        else:
            yield view.moves[0]


def _longest_color(view: View) -> Color:
    held = [card.color for card in view.hand]
    return max(reversed(COLORS), key=held.count)
