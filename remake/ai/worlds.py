"""Guesses at the hidden cards that agree with everything a seat has seen."""

from collections.abc import Generator

import numpy as np

from remake.ai.codes import COPIES, Array, tally
from remake.ai.playouts import HORIZON, KINDS, Playouts
from remake.ai.tells import IN_SORT, tells
from remake.ayafuda import View
from remake.ayafuda.events import SEATS

BLUFF = 8  # drawing is allowed with a card that fits, so one guess in this many ignores the tells


def imagine(view: View, count: int, random: np.random.Generator) -> Generator[None, None, Playouts]:
    """Deal the unseen cards `count` ways, pausing often."""
    unseen = np.repeat(np.arange(KINDS), COPIES - tally((*view.hand, *view.discards, view.field)))
    decks = _shuffled(unseen, count, random)
    yield
    places = _places(view)
    believers = decks[: count - count // BLUFF]
    each = np.arange(len(believers))
    for place, (_, possible) in enumerate(places):
        if not possible.all():
            # With no possible card left, `argmax` gives 0 and the card in place stays.
            found = place + possible.take(believers[:, place:]).argmax(1)
            believers[each, place], believers[each, found] = (
                believers[each, found],
                believers[each, place],
            )
            yield

    seats = np.array([seat for seat, _ in places])
    slots = (np.arange(count)[:, None] * SEATS + seats) * KINDS + decks[:, : len(places)]
    hands = np.zeros((count, SEATS, KINDS), np.int8)
    for slot in slots.T:
        hands.ravel()[slot] += 1
    hands[:, view.seat] = tally(view.hand)
    yield
    # The search for possible cards has pushed the others to the front, so shuffle again.
    pile = random.permuted(decks[:, len(places) :], axis=1)
    if pile.shape[1] < HORIZON:
        yield
        pile = np.hstack([pile, _shuffled(np.array([*view.discards, view.field]), count, random)])
    yield
    return Playouts.at(view, hands, pile.astype(np.int8))


def _shuffled(cards: Array, count: int, random: np.random.Generator) -> Array:
    return random.permuted(np.tile(cards, (count, 1)), axis=1)


def _places(view: View) -> list[tuple[int, Array]]:
    """Each hidden card's seat and the kinds that it can be, the best known first."""
    might = tells(view)
    places: list[tuple[int, Array]] = [
        (seat, IN_SORT[:, might[seat] <= newness].sum(1) == 0)
        for seat, size in enumerate(view.hand_sizes)
        if seat != view.seat
        for newness in range(size)
    ]
    return sorted(places, key=lambda place: np.count_nonzero(place[1]))
