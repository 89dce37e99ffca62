"""Computes the 94 inputs of version 1.0's neural network, so that its weights can still be used.

Most are among the current inputs. The rest are inferred from the opponents' draws: for each of six
sorts of card (the four colours, four-colour cards, one-colour 贈), how many a seat might hold.
"""

from collections.abc import Sequence

import numpy as np

from remake.ai.expert.encoding import COLOR_OF, PASS, TURNS, Array
from remake.ai.expert.tells import opponents
from remake.ayafuda import View
from remake.ayafuda.cards import COLORS, ONE_COLOR_GIFTS

FIRST_INPUTS = 94
FOUR_COLOR, GIFT, SORTS = 4, 5, 6

# The indices of the current inputs that version 1.0 had too.
_BEFORE, _AFTER = np.r_[:36, 40:45, 46:80], np.r_[86:89, 90]
_UNITS = np.where(_BEFORE == 64, 3.2, 1)  # the unseen cards' mean worth had another scale
_COLOR_SHARES, _ONE_OVER_SIZES = slice(36, 40), slice(65, 68)


def first_inputs(inputs: Array, views: Sequence[View], rows: Array, moves: Array) -> Array:
    """Return version 1.0's network inputs for these moves, given the current version's."""
    lacking = 0.75 ** np.array([_might(view) for view in views])[rows]
    turning = np.append(TURNS, 1)[moves] < 0
    lacking[turning] = lacking[turning, ::-1]
    color = np.array([COLORS.index(view.color) for view in views])[rows]
    color[moves != PASS] = COLOR_OF[moves[moves != PASS]]
    lacking_color = lacking[np.arange(len(rows)), :, color]
    columns = [
        inputs[:, _BEFORE] * _UNITS,
        lacking_color,
        lacking_color * inputs[:, _ONE_OVER_SIZES],
        lacking[:, :, FOUR_COLOR],
        lacking[:, :, GIFT],
        (lacking[:, :, :FOUR_COLOR] * inputs[:, None, _COLOR_SHARES]).sum(2),
        inputs[:, _AFTER],
    ]
    return np.hstack(columns)


def _might(view: View) -> list[list[int]]:
    """Return how many cards of each sort each opponent might hold, judging by its draws."""
    sizes = list(view.hand_sizes)
    for seen in view.history:  # work back to the hand sizes at the start of the history
        sizes[seen.seat] += (seen.card is not None) - seen.taken
    might, answerable = [[size] * SORTS for size in sizes], False
    for seen in view.history:
        counts = might[seen.seat]
        if (card := seen.card) is not None:
            known = max(counts[COLORS.index(card.color) if card.color else FOUR_COLOR], 1)
            counts[:] = [count - (count >= known) for count in counts]
            answerable = card in ONE_COLOR_GIFTS
            continue
        if seen.owed and answerable:
            counts[GIFT] = 0
        counts[:] = [count + seen.taken for count in counts]
        if not seen.owed:
            counts[COLORS.index(seen.color)] = counts[FOUR_COLOR] = 0
    return [might[seat] for seat in opponents(view)]
