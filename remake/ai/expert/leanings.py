"""A leaning gives a player its style, by adding points to its ratings of certain moves."""

import numpy as np

from remake.ai.expert.encoding import CARD_OF, FIRST_FOUR_COLOR, GIVES, PASS, WORTH, Array

Leaning = Array

_MOVES = np.arange(PASS + 1)

NONE = np.zeros(PASS + 1)
IMPATIENT = np.where(_MOVES == PASS, -1000.0, 0.0)  # never draws or keeps when it can play


def attacking(points: float) -> Leaning:
    """Return a leaning that adds `points` to the rating of every play of a 贈 (gift)."""
    return points * np.concatenate([GIVES > 0, [0]], dtype=float)


def hoarding(points: float) -> Leaning:
    """Return a leaning that takes `points` off the rating of every play of a four-colour card."""
    return np.where((_MOVES >= FIRST_FOUR_COLOR) & (_MOVES != PASS), -points, 0.0)


def shedding(share: float) -> Leaning:
    """Return a leaning that adds `share` of a card's worth to the rating of playing that card."""
    return share * np.concatenate([WORTH[CARD_OF], [0]], dtype=float)
