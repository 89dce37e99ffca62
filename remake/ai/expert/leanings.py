"""Gives players their habits. A leaning has, for each move, the points added to its worth."""

import numpy as np

from remake.ai.expert.encoding import CARD_OF, FIRST_FOUR_COLOR, GIVES, PASS, WORTH, Array

Leaning = Array

_MOVES = np.arange(PASS + 1)

NONE = np.zeros(PASS + 1)
IMPATIENT = np.where(_MOVES == PASS, -1000.0, 0.0)  # never draws or keeps when it can play


def attacking(points: float) -> Leaning:
    """Return a leaning that adds these points to every move that plays a 贈."""
    return points * np.concatenate([GIVES > 0, [0]], dtype=float)


def hoarding(points: float) -> Leaning:
    """Return a leaning that takes these points off every move that plays a four-colour card."""
    return np.where((_MOVES >= FIRST_FOUR_COLOR) & (_MOVES != PASS), -points, 0.0)


def shedding(share: float) -> Leaning:
    """Return a leaning that adds this share of a card's worth to the move that plays it."""
    return share * np.concatenate([WORTH[CARD_OF], [0]], dtype=float)
