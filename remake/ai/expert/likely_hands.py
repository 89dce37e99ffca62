"""Guesses the hidden cards, favouring those that each seat's moves make likely."""

from collections.abc import Generator

import numpy as np

from remake.ai.expert.batch_engine import HORIZON, BatchEngine
from remake.ai.expert.encoding import COPIES, IN_COLOR, KINDS, Array, tally
from remake.ai.expert.tells import DRAWS, NO_COLOR, PLAYS, opponents, tells, unpack
from remake.ayafuda import CARDS, Glyph, View
from remake.ayafuda.events import SEATS

# The odds below are rounded from those counted in games among the computer players. An opponent is
# skilled if it does not simply play its highest-scoring card. The chance of that starts at
# `SKILLED_AT_FIRST`, and is multiplied by `SKILLED_AFTER_A_PLAY` for each unsurprising play.
SKILLED_AT_FIRST, SKILLED_AFTER_A_PLAY = 0.5, 0.85
# The odds that a skilled opponent holds a playable card even though it played a cheaper one
# (`HELD_BACK`), or even though it drew (`BLUFFED`).
HELD_BACK, BLUFFED = 0.5, 0.1
# A skilled opponent's odds of holding each card: it saves four-colour cards, and not 逆 or 跳.
_BY_GLYPH = {Glyph.REVERSE: 0.7, Glyph.SKIP: 0.7, Glyph.CHANGE: 1.1}
_SAVED = np.array([_BY_GLYPH.get(card.glyph, 1 if card.color else 1.6) for card in CARDS])
NAMED_COLOR = 8  # the odds of a colour that a seat just named rise by this, over its hand's size
_RULED_OUT = 1e-6  # the odds of an impossible card, which is dealt only when no other is left


def likely_hands(
    view: View, count: int, random: np.random.Generator
) -> Generator[None, None, BatchEngine]:
    """Return `count` rounds, each with its own guess at the hidden cards. Yield while working."""
    unseen = COPIES - tally((*view.hand, *view.discards, view.field))
    left, each = np.tile(unseen, (count, 1)), np.arange(count)
    hands = np.zeros((count, SEATS, KINDS), np.int8)
    hands[:, view.seat] = tally(view.hand)
    for seat, odds in _odds_of_cards(view):
        yield
        sums = (left * odds).cumsum(1)
        cards = (sums > random.random((count, 1)) * sums[:, -1:]).argmax(1)
        left[each, cards] -= 1
        hands[each, seat, cards] += 1
    yield
    kinds = np.tile(np.arange(KINDS, dtype=np.int8), count)
    left = np.maximum(left, 0)  # a view that a program made up may have too many cards
    piles = [kinds.repeat(left.ravel()).reshape(count, -1)]
    if piles[0].shape[1] < HORIZON:
        piles.append(np.tile(np.array([*view.discards, view.field], np.int8), (count, 1)))
    pile = np.hstack([random.permuted(part, axis=1) for part in piles])
    yield
    return BatchEngine.at(view, hands, pile)


def _odds_of_cards(view: View) -> list[tuple[int, Array]]:
    """List each hidden card's seat and the odds of its kinds, the most constrained card first."""
    told, cards = unpack(tells(view)), []
    for seat, might, surprises, named in zip(
        opponents(view), told.might[0], told.surprises[0], told.named[0], strict=True
    ):
        size = view.hand_sizes[seat]
        plays = sum(seen.seat == seat and seen.card is not None for seen in view.history)
        skilled = 1 if surprises[PLAYS] else SKILLED_AT_FIRST * SKILLED_AFTER_A_PLAY**plays
        possible = might[:, None] > np.arange(size)[:, None]
        unlikely = skilled * np.where(possible[DRAWS], HELD_BACK, BLUFFED)
        odds = np.where(possible[PLAYS], 1, unlikely + _RULED_OUT) * (1 + skilled * (_SAVED - 1))
        if named != NO_COLOR:
            odds *= 1 + IN_COLOR[:, named] * NAMED_COLOR / size
        cards += [(seat, row) for row in odds]
    return sorted(cards, key=lambda card: card[1].sum())
