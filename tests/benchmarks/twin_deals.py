"""Finds twin deals: other hands on which three `greedy` would have made the same moves.

`greedy` has no luck of its own, so any deal on which it makes the same moves is exactly as likely
as the true one. They are found from the true deal, by swaps of two hidden cards that change no
move. That owes nothing to the search's way of guessing, and is unbiased after any number of swaps.
"""

import numpy as np

from remake.ai.expert.encoding import BIT, FITS, IN_COLOR, KINDS, NUMBERS, field_number
from remake.ayafuda import Draw, Round
from remake.ayafuda.cards import COLORS

SWEEPS = 40


class Twins:
    """The twins of one round so far. Each card that an opponent was dealt or took has a place."""

    def __init__(self, deal, events):
        self.round = Round(deal)
        self.cards, self.allowed, self.held, self.namings = [], [], {}, []
        self.refilled = False
        for seat in 1, 2, 3:
            self._take(seat, deal.hands[seat])
        for event in events:
            self.refilled |= isinstance(event, Draw) and len(event.cards) > len(self.round.pile)
            if event.seat:
                self._watch(event)
            self.round.push(event)

    def sample(self, count, random):
        """Return `count` twins, each as a row with the card in every place and then the pile."""
        cards = np.tile([*self.cards, *self.round.pile], (count, 1))
        if self.refilled:  # cards have been seen going into the pile, so they cannot be swapped
            return cards
        allowed = np.vstack([self.allowed, np.ones((len(self.round.pile), KINDS), bool)])
        held, each = [*self.held[1], *self.held[2], *self.held[3]], np.arange(count)
        hidden = [*held, *range(len(self.cards), cards.shape[1])]
        for place in held * SWEEPS:
            other = random.choice(hidden, count)
            fine = allowed[place, cards[each, other]] & allowed[other, cards[:, place]]
            rows, other = each[fine], other[fine]
            _swap(cards, rows, place, other)
            wrong = np.zeros(len(rows), bool)
            for places, color in self.namings:
                wrong |= (
                    3 - IN_COLOR[cards[rows[:, None], places]].sum(1)[:, ::-1].argmax(1) != color
                )
            _swap(cards, rows[wrong], place, other[wrong])
        return cards

    def _take(self, seat, cards):
        self.held.setdefault(seat, []).extend(range(len(self.cards), len(self.cards) + len(cards)))
        self.cards += cards
        self.allowed += [np.ones(KINDS, bool) for _ in cards]

    def _watch(self, event):
        round, held = self.round, self.held[event.seat]
        fitting = FITS[field_number(round.view(0))] & BIT > 0
        playable = fitting & ((len(held) > 1) | (NUMBERS & BIT > 0))
        if isinstance(event, Draw):
            self._rule_out(held, playable)
            self._take(event.seat, event.cards)
            if not round.owed and event.cards and not fitting[event.cards[0]]:
                self._rule_out(held[-1:], fitting)
            return
        if event.color:
            self.namings.append((held[:], COLORS.index(event.color)))
        if round.drawn:
            held.pop()
        else:
            index = round.hands[event.seat].index(event.card)  # the oldest copy
            self._rule_out(held[:index], np.arange(KINDS) == event.card)
            self._rule_out(held, playable & (BIT[event.card] > BIT))
            del held[index]

    def _rule_out(self, places, kinds):
        for place in places:
            self.allowed[place] &= ~kinds


def _swap(cards, rows, place, others):
    cards[rows, place], cards[rows, others] = cards[rows, others], cards[rows, place]
