"""Numbers the cards, moves and field cards, and puts the rules into NumPy look-up tables."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from remake.ai.yardsticks import greed
from remake.ayafuda import CARDS, DECK, DRAW, KEEP, Card, Color, Move, View
from remake.ayafuda.cards import COLORS, FITS_CARD, followers
from remake.ayafuda.events import SEATS
from remake.ayafuda.moves import PLAYS
from remake.ayafuda.rulings import stake

Array = NDArray[Any]
KINDS = len(CARDS)

# A set of cards is a 64-bit mask, ordered so that the `greedy` player picks the lowest set bit.
_BY_GREED = sorted(CARDS, key=greed, reverse=True)
BIT = np.array([1 << _BY_GREED.index(card) for card in CARDS], np.uint64)


def bits(cards: Iterable[Card]) -> int:
    return sum(int(BIT[card]) for card in cards)


def tally(cards: Iterable[int]) -> Array:
    """Count the cards by kind, and return an array with one count for each of the 54 kinds."""
    return np.bincount(np.fromiter(cards, np.intp), minlength=len(CARDS)).astype(np.int8)


def tallies(hands: Sequence[Sequence[Card]]) -> Array:
    """Return a row for each hand, with how many cards it has of each kind."""
    cards = np.frombuffer(b"".join(map(bytes, hands)), np.uint8)
    starts = np.repeat(np.arange(len(hands)) * KINDS, [len(hand) for hand in hands])
    counts = np.bincount(starts + cards, minlength=len(hands) * KINDS)
    return counts.astype(np.int8).reshape(-1, KINDS)


COPIES = tally(DECK)
WORTH = np.array([card.worth for card in CARDS], np.float32)
NUMBERS = np.uint64(bits(card for card in CARDS if card.is_number))
IN_COLOR = np.array([[card.color is color for color in COLORS] for card in CARDS], np.float32)
# The multiplier of a loser's payment, indexed by the dealer, the winner and the loser.
STAKES = np.fromfunction(np.vectorize(stake), (SEATS,) * 3, dtype=int).astype(np.float32)

# Moves are numbered in this order: the 52 one-colour cards, 変 and the four-colour 贈 naming each
# colour, and last `PASS`, which stands for both drawing and keeping.
_PLAYS = [move for ways in PLAYS for move in ways]
_PLAYED = [card for card in CARDS for _ in PLAYS[card]]
PASS = len(_PLAYS)
FIRST_FOUR_COLOR = len(FITS_CARD)
MOVE_NUMBER = {move: number for number, move in enumerate(_PLAYS)} | {DRAW: PASS, KEEP: PASS}
CARD_OF = np.array(_PLAYED, np.intp)
TURNS = np.array([card.turns for card in _PLAYED])
STEPS = np.array([card.steps for card in _PLAYED])
GIVES = np.array([card.gives for card in _PLAYED])
MOVE_OF_BIT = np.full(65, PASS)  # an empty set has 64 trailing zeros
MOVE_OF_BIT[: len(CARDS)] = [MOVE_NUMBER[PLAYS[card][0]] for card in _BY_GREED]


# The field card is stored as the number of the move that played it. 変's numbers stand for the
# blank cards, and a 贈's number means that its penalty is still owed. `PAID` maps each field
# number to the one that applies once the penalty has been drawn.
def _color(move: Move, card: Card) -> Color:
    return move.color or card.color or Color.RED


_FIELDS = list(zip(_PLAYS, _PLAYED, strict=True))
FITS = np.array([bits(followers(card, _color(move, card))) for move, card in _FIELDS], np.uint64)
COLOR_OF = np.array([COLORS.index(_color(*field)) for field in _FIELDS])
# The number of a move, by its card and then by the colour that it leaves in force.
MOVE_OF = [{_color(move, card): MOVE_NUMBER[move] for move in PLAYS[card]} for card in CARDS]
PAID = np.where(GIVES > 0, FIRST_FOUR_COLOR + COLOR_OF, np.arange(PASS))


def field_number(view: View) -> int:
    if view.blank and not view.owed:
        return FIRST_FOUR_COLOR + COLORS.index(view.color)
    return MOVE_OF[view.field][view.field.color or view.color]
