"""Finds twin deals: other hands on which the three opponents would have made the same moves.

Given an opponent's own luck, its move follows from its hand. So any deal on which all three make
the same moves is exactly as likely as the true one. Twins are found from the true deal, by swapping
two hidden cards wherever that changes no move. This does not use the search's guesses, and it is
unbiased after any number of swaps.
"""

import numpy as np

from remake.ai import decide, player
from remake.ai.expert.encoding import BIT, FITS, KINDS, MOVE_NUMBER, PASS, field_number, tally
from remake.ai.expert.evaluator import Evaluator
from remake.ai.expert.leanings import IMPATIENT
from remake.ai.expert.player import CASUAL_ERROR, CasualPlayer
from remake.ai.expert.rating_engine import RatingEngine
from remake.ayafuda import DECK, Draw, Keep, Play, Round

SWAPS = 4  # tried for each card that the opponents hold
OPPONENTS = 1, 2, 3
_KIND = np.arange(KINDS)


def leanings(level, count, random):
    """Return `count` rows of the points that a player of this level adds to each move."""
    if level == "casual":
        return IMPATIENT + random.uniform(-CASUAL_ERROR, CASUAL_ERROR, (count, PASS + 1))
    return np.broadcast_to(np.float32(0), (count, PASS + 1))


def batch_moves(level, table, rounds, leaning, rows):
    """Return this level's move in each of the rounds. `rows` picks each one's row of `leaning`."""
    moves = table.greedy(rounds)
    if level != "greedy":
        choosing = moves != PASS
        worths = table.rate(rounds[choosing], Evaluator.load()) + leaning[rows[choosing]]
        moves[choosing] = worths.argmax(1)
    return moves


class TwinnedRound:
    """A round that moves the opponents of seat 0 itself, and keeps what is needed to find twins.

    Each card that an opponent was dealt or took has a place, which is its index in `cards`. The
    places of the pile's cards follow those.
    """

    def __init__(self, deal, level, random):
        self.round, self._level, self._random = Round(deal), level, random
        self.cards, self._allowed, self.held = [], [], {seat: [] for seat in OPPONENTS}
        self._turns = []  # for each opponent's move: the position, places held, leaning and move
        self._refills = []  # the first place of each refilled pile, whose cards everybody saw
        for seat in OPPONENTS:
            self._take(seat, deal.hands[seat])

    def opponents_move(self):
        view, leaning = self.round.view(self.round.turn), leanings(self._level, 1, self._random)[0]
        opponent = player("greedy" if self._level == "greedy" else "expert", playouts=0)
        if self._level == "casual":  # it is taken apart, so that its random errors are known
            opponent.lean(leaning)
            view = CasualPlayer().notices(view)
        move = decide(opponent, view)
        position = RatingEngine.at(view, self._true_hands(), np.zeros((1, 1), np.int8))
        self._turns.append((position, self.held[view.seat][:], leaning, MOVE_NUMBER[move]))
        return move

    def push(self, event):
        if isinstance(event, Draw) and len(event.cards) > len(self.round.pile):
            self._refills.append(len(self.cards) + (len(self.round.pile) if event.seat else 0))
        if event.seat in OPPONENTS:
            self._limit_swaps(event)
        self.round.push(event)

    def as_dealt(self, count):
        """Return `count` rows, each with the true card in every place."""
        return np.tile([*self.cards, *self.round.pile], (count, 1))

    def twins(self, count):
        """Return `count` twins, in rows like those of `as_dealt`."""
        cards, each = self.as_dealt(count), np.arange(count)
        held = [place for seat in OPPONENTS for place in self.held[seat]]
        hidden = np.r_[held, len(self.cards) : cards.shape[1]]
        piles = np.searchsorted(self._refills, np.arange(cards.shape[1]), "right")
        allowed = np.vstack([self._allowed, np.ones((len(self.round.pile), KINDS), bool)])
        past = self._turns and _Past(self._level, self._turns, cards)
        for place in held * SWAPS:
            others = hidden[piles[hidden] == piles[place]]
            lots = self._random.integers(1, 2**16, (count, len(others)), np.uint16)
            other = others[(lots * allowed[place][cards[:, others]]).argmax(1)]
            rows = each[allowed[other, cards[:, place]]]
            if past:
                rows = past.swap_where_unseen(rows, place, other[rows])
            other = other[rows]
            cards[rows, place], cards[rows, other] = cards[rows, other], cards[rows, place]
        return cards

    def table(self, cards):
        """Return an engine with a round for each row of `cards`, with its pile shuffled."""
        round, count = self.round, len(cards)
        hands = np.repeat(self._true_hands(), count, 0)
        for seat in OPPONENTS:
            hands[:, seat] = np.eye(KINDS, dtype=np.int8)[cards[:, self.held[seat]]].sum(1, np.int8)
        piles = cards[:, len(self.cards) :], np.tile([*round.discards, round.field], (count, 1))
        pile = np.hstack([self._random.permuted(part, axis=1) for part in piles])
        pile = pile[:, np.arange(len(DECK)) % pile.shape[1]]  # tables of one width can be joined
        table = RatingEngine.at(round.view(0), hands, pile.astype(np.int8))
        seen = RatingEngine.at(round.view(1), hands[:1], pile[:1])  # what seat 0 has given away
        for name in "might", "surprises", "named":
            getattr(table, name)[:, 0] = getattr(seen, name)[0, 0]
        return table

    def _true_hands(self):
        return np.array([[tally(hand) for hand in self.round.hands]])

    def _take(self, seat, cards):
        self.held[seat] += range(len(self.cards), len(self.cards) + len(cards))
        self.cards += cards
        self._allowed += [np.ones(KINDS, bool) for _ in cards]

    def _limit_swaps(self, event):
        round, held = self.round, self.held[event.seat]
        fitting = FITS[field_number(round.view(0))] & BIT > 0
        if isinstance(event, Draw):
            self._take(event.seat, event.cards)
            if not round.owed:  # everybody may learn whether the card fitted
                self._keep_apart(held[-1:], fitting)
            if self._level != "expert" and len(held) > len(event.cards) + 1:
                self._keep_apart(held[: len(held) - len(event.cards)], fitting)
        elif isinstance(event, Keep):
            self._keep_apart(held[-1:], round.drawn == _KIND)
        elif isinstance(event, Play) and round.drawn:
            held.pop()
        else:
            index = round.hands[event.seat].index(event.card)  # a play takes the oldest copy
            self._keep_apart(held[:index], event.card == _KIND)
            del held[index]
            if self._level == "greedy":  # this only saves trying swaps that would be refused
                self._keep_apart(held, fitting & (BIT[event.card] > BIT))

    def _keep_apart(self, places, kinds):
        """Never swap a card in these places that is of these kinds with one that is not."""
        for place in places:
            self._allowed[place] &= kinds == kinds[self.cards[place]]


class _Past:
    """The positions in which the opponents have moved, as they would have been in each twin."""

    def __init__(self, level, turns, cards):
        positions, places, leaning, moves = zip(*turns, strict=True)
        self._level, self._cards = level, cards
        self._leaning, self._moves = np.array(leaning), np.array(moves)
        self._table = RatingEngine.join(positions).select(np.arange(len(turns)).repeat(len(cards)))
        self._holds = np.zeros((cards.shape[1], len(turns)), bool)
        for turn, held in enumerate(places):
            self._holds[held, turn] = True

    def swap_where_unseen(self, twins, place, others):
        """Swap the cards in `place` and `others` if no move changes, and return those twins."""
        which, turns = (self._holds[others] != self._holds[place]).nonzero()
        rounds = turns * len(self._cards) + twins[which]
        pair = self._cards[twins[which], place], self._cards[twins[which], others[which]]
        lost, gained = np.where(self._holds[place, turns], pair, pair[::-1])
        self._exchange(rounds, lost, gained)
        made = batch_moves(self._level, self._table, rounds, self._leaning, turns)
        seen = np.bincount(which[made != self._moves[turns]], minlength=len(twins)) > 0
        self._exchange(rounds[seen[which]], gained[seen[which]], lost[seen[which]])
        return twins[~seen]

    def _exchange(self, rounds, lost, gained):
        hands, held = self._table.hands.reshape(-1, KINDS), self._table.held.ravel()
        who = rounds * 4 + self._table.turn[rounds]
        hands[who, lost] -= 1
        hands[who, gained] += 1
        held[who] = held[who] ^ BIT[lost] * (hands[who, lost] == 0) | BIT[gained]
