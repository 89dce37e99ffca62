"""What a player's draws give away.

Somebody who draws probably holds nothing that fits. For each seat and each of six sorts of card
(the four colours, four-colour cards, one-colour 贈) we count how many of its cards *might* be of
that sort: those taken since it last showed that it had none.
"""

import numpy as np
from msgspec.structs import astuple

from remake.ai.expert.encoding import IN_COLOR, Array
from remake.ayafuda import CARDS, View
from remake.ayafuda.cards import COLORS, ONE_COLOR_GIFTS

FOUR_COLOR, GIFT, SORTS = 4, 5, 6
SORT_OF = np.array([COLORS.index(card.color) if card.color else FOUR_COLOR for card in CARDS])
IN_SORT = np.column_stack(
    [IN_COLOR > 0, SORT_OF == FOUR_COLOR, [card in ONE_COLOR_GIFTS for card in CARDS]]
)
_ONLY = np.eye(SORTS, dtype=bool)
_FITTING = _ONLY[: len(COLORS)] | _ONLY[FOUR_COLOR]


def after_play(might: Array, card: Array) -> Array:
    """The card came from among those that might be of its sort, and so of every less known one."""
    known = np.maximum(might[np.arange(len(card)), SORT_OF[card], None], 1)
    return np.where(might >= known, might - 1, might)


def after_taking(might: Array, color: Array, penalty: Array, answerable: Array) -> Array:
    """One card taken. Whoever pays for a one-colour 贈 shows that they had none to add."""
    might = np.where(answerable[:, None] & _ONLY[GIFT], 0, might) + 1
    return np.where(~penalty[:, None] & _FITTING[color], 0, might)


def tells(view: View) -> Array:
    """The same counts for one table, from the moves that this seat has watched."""
    sizes = list(view.hand_sizes)
    for seen in view.history:  # back to before the first of them
        sizes[seen.seat] += (seen.card is not None) - seen.taken
    might = [[size] * SORTS for size in sizes]
    answerable = False
    for seat, card, color, taken, owed in map(astuple, view.history):
        counts = might[seat]
        if card is not None:
            known = max(counts[SORT_OF[card]], 1)
            might[seat] = [count - (count >= known) for count in counts]
            answerable = card in ONE_COLOR_GIFTS
            continue
        if owed and answerable:
            counts[GIFT] = 0
        might[seat] = counts = [count + taken for count in counts]
        if not owed:
            counts[COLORS.index(color)] = counts[FOUR_COLOR] = 0
    return np.array(might)
