"""Guesses the hidden cards for hints and reviews, in ways that agree with the moves seen."""

from collections.abc import Generator

import numpy as np

from remake.ai.expert.batch_engine import HORIZON, BatchEngine
from remake.ai.expert.encoding import COPIES, KINDS, Array, tally
from remake.ai.expert.tells import DRAWS, PLAYS, READINGS, opponents, tells, unpack
from remake.ayafuda import View
from remake.ayafuda.events import SEATS

# Successive guesses cycle through these readings (see `tells.py`). One guess in eight infers
# nothing from the moves, since anybody may bluff.
NO_READING = len(READINGS)
READING_BY_GUESS = np.array([PLAYS, PLAYS, DRAWS, PLAYS, PLAYS, DRAWS, PLAYS, NO_READING])

HiddenCard = tuple[int, Array]  # the card's seat, and for each reading the kinds that it can be


def guess_hands(
    view: View, count: int, random: np.random.Generator
) -> Generator[None, None, BatchEngine]:
    """Return `count` rounds, each with its own guess at the hidden cards. Yield while working."""
    unseen = np.repeat(np.arange(KINDS), COPIES - tally((*view.hand, *view.discards, view.field)))
    decks = _shuffled(unseen, count, random)
    yield
    places, each = _hidden_cards(view), np.arange(count)
    readings = np.resize(READING_BY_GUESS, count)[:, None] * KINDS
    for place, (_, possible) in enumerate(places):
        if not possible.all():
            # Swap in a random one of the possible cards. If none is left, the card there stays.
            lots = random.integers(1, 2**16, decks[:, place:].shape, np.uint16)
            found = place + (lots * possible.take(readings + decks[:, place:])).argmax(1)
            decks[each, place], decks[each, found] = decks[each, found], decks[each, place]
            yield

    hands = np.zeros((count, SEATS, KINDS), np.int8)
    for (seat, _), cards in zip(places, decks.T, strict=False):
        hands.ravel()[(each * SEATS + seat) * KINDS + cards] += 1
    hands[:, view.seat] = tally(view.hand)
    yield
    pile = decks[:, len(places) :]
    if pile.shape[1] < HORIZON:
        yield
        pile = np.hstack([pile, _shuffled(np.array([*view.discards, view.field]), count, random)])
    yield
    return BatchEngine.at(view, hands, pile.astype(np.int8))


def _shuffled(cards: Array, count: int, random: np.random.Generator) -> Array:
    return random.permuted(np.tile(cards, (count, 1)), axis=1)


def _hidden_cards(view: View) -> list[HiddenCard]:
    """List the opponents' cards, the most constrained first, so that those are dealt first."""
    told, places = unpack(tells(view)), []
    for seat, might, surprises in zip(
        opponents(view), told.might[0], told.surprises[0], strict=True
    ):
        size = view.hand_sizes[seat]
        # A player who has once held back a higher-scoring card is judged by their draws alone.
        counts = [might[DRAWS], might[DRAWS if surprises[PLAYS] else PLAYS], np.full(KINDS, size)]
        places += [(seat, kinds) for kinds in np.array(counts) > np.arange(size)[:, None, None]]
    return sorted(places, key=lambda place: np.count_nonzero(place[1]))
