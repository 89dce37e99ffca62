"""Habits: points that a player adds to the evaluator's worth of a move, by the move's number."""

import numpy as np

from remake.ai.expert.encoding import CARD_OF, FIRST_FOUR_COLOR, GIVES, PASS, WORTH, Array

Leaning = Array

_MOVES = np.arange(PASS + 1)
_FOUR_COLOR = (_MOVES >= FIRST_FOUR_COLOR) & (_MOVES != PASS)
_WORTH = np.append(WORTH[CARD_OF], 0).astype(float)

NONE = np.zeros(PASS + 1)
ATTACKING = 20.0 * np.append(GIVES > 0, False)
HOARDING = -40.0 * _FOUR_COLOR
SHEDDING = 0.4375 * _WORTH
IMPATIENT = -1000.0 * (_MOVES == PASS)  # never draws with a card that fits
