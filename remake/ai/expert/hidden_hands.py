"""Guesses at the hidden cards that agree with everything a seat has seen."""

from collections import Counter
from collections.abc import Generator

import numpy as np

from remake.ai.expert.batch_engine import HORIZON, KINDS, BatchEngine
from remake.ai.expert.encoding import COPIES, FIRST_FOUR_COLOR, WORTH, Array, tally
from remake.ai.expert.tells import IN_SORT, tells
from remake.ayafuda import View
from remake.ayafuda.events import SEATS

BLUFF = 8  # drawing is allowed with a card that fits, so one guess in this many ignores the tells
THRIFT = 0.9  # fitted to the worth of `greedy`'s real hands

Place = tuple[int, Array]  # a hidden card's seat, and the kinds that it can be


def guess_hands(
    view: View, count: int, random: np.random.Generator
) -> Generator[None, None, BatchEngine]:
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

    # The search for possible cards has pushed the others to the front, so shuffle again.
    held, pile = decks[:, : len(places)], random.permuted(decks[:, len(places) :], axis=1)
    yield
    _trade_down(view, places, held, pile, random)
    yield
    hands = np.zeros((count, SEATS, KINDS), np.int8)
    for (seat, _), cards in zip(places, held.T, strict=True):
        hands.ravel()[(np.arange(count) * SEATS + seat) * KINDS + cards] += 1
    hands[:, view.seat] = tally(view.hand)
    yield
    pile = random.permuted(pile, axis=1)
    if pile.shape[1] < HORIZON:
        yield
        pile = np.hstack([pile, _shuffled(np.array([*view.discards, view.field]), count, random)])
    yield
    return BatchEngine.at(view, hands, pile.astype(np.int8))


def _trade_down(
    view: View, places: list[Place], held: Array, pile: Array, random: np.random.Generator
) -> None:
    """Players shed their dear cards first, so what is left after many plays is cheap.

    Each hidden card may change places with a cheaper one from the pile.
    """
    places = places[: pile.shape[1]]
    if not places:
        return
    plays = Counter(seen.seat for seen in view.history if seen.card is not None)
    chances = [THRIFT * plays[seat] / (plays[seat] + view.hand_sizes[seat]) for seat, _ in places]
    own, offered = held[:, : len(places)], pile[:, : len(places)]
    possible = np.array([kinds for _, kinds in places])[np.arange(len(places)), offered]
    cheaper = (WORTH[offered] < WORTH[own]) & (own < FIRST_FOUR_COLOR)
    trading = possible & cheaper & (random.random(own.shape) < chances)
    own[trading], offered[trading] = offered[trading], own[trading]


def _shuffled(cards: Array, count: int, random: np.random.Generator) -> Array:
    return random.permuted(np.tile(cards, (count, 1)), axis=1)


def _places(view: View) -> list[Place]:
    """The best known first."""
    might = tells(view)
    places: list[Place] = [
        (seat, IN_SORT[:, might[seat] <= newness].sum(1) == 0)
        for seat, size in enumerate(view.hand_sizes)
        if seat != view.seat
        for newness in range(size)
    ]
    return sorted(places, key=lambda place: np.count_nonzero(place[1]))
