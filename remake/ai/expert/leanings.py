"""Habits: points that a player adds to the evaluator's worth of a move, by the move's number."""

import numpy as np

from remake.ai.expert.encoding import CARD_OF, FIRST_FOUR_COLOR, GIVES, PASS, WORTH, Array

Leaning = Array

_MOVES = np.arange(PASS + 1)

NONE = np.zeros(PASS + 1)
IMPATIENT = -1000.0 * (_MOVES == PASS)  # never draws with a card that fits


def attacking(points: float) -> Leaning:
    """Likes a 贈."""
    return points * np.concatenate([GIVES > 0, [0]], dtype=float)


def hoarding(points: float) -> Leaning:
    """Is loath to play a four-colour card."""
    return np.where((_MOVES >= FIRST_FOUR_COLOR) & (_MOVES != PASS), -points, 0.0)


def shedding(share: float) -> Leaning:
    """Likes a card by this share of its worth."""
    return share * np.concatenate([WORTH[CARD_OF], [0]], dtype=float)
