"""All of a match's luck, drawn from one seed."""

from itertools import repeat, starmap
from math import floor
from operator import mul
from random import Random

from remake.ayafuda.cards import DECK
from remake.ayafuda.events import SEATS, Deal, Draw, End, Keep, Play, Score, Turn
from remake.ayafuda.match import Match
from remake.ayafuda.moves import Move
from remake.ayafuda.round import HAND_SIZE, Round

_DEALT = SEATS * HAND_SIZE
_CARDS_LEFT = [float(len(DECK) - dealt) for dealt in range(_DEALT)]


class Shuffler:
    """Turns moves into events, and supplies the events that nobody chooses.

    A round's hands and pile depend on the seed and the round's number alone. So equal seeds deal
    equal hands however the earlier rounds went, and a resumed match draws the cards it would have.
    Only `Random.random` is used, the one stream that Python promises never to change.
    """

    def __init__(self, seed: object) -> None:
        self.seed = seed
        self._round = 0
        self._stream = Random()
        self._luck: list[float] = []

    def due(self, match: Match) -> Deal | Score | End | None:
        """The next event, unless it is a player's to choose or the match has ended."""
        if match.finished or match.in_play:
            return None
        if match.round and not match.between_rounds:
            return match.round.score()
        if match.all_dealt:
            return End(tuple(match.totals))
        return self.deal(match.rounds + 1, match.dealer)

    def deal(self, number: int, dealer: int | None = None) -> Deal:
        """The deal of a round. With no dealer given, one is picked by lot."""
        luck, deck = self._luck_of(number, _DEALT + 2), list(DECK)
        cards = tuple(map(deck.pop, map(floor, map(mul, luck, _CARDS_LEFT))))
        hands = tuple([cards[first : first + HAND_SIZE] for first in range(0, _DEALT, HAND_SIZE)])
        numbers = [card for card in deck if card.is_number]
        if dealer is None:
            dealer = floor(luck[_DEALT + 1] * SEATS)
        return Deal(dealer, hands, numbers[floor(luck[_DEALT] * len(numbers))])

    def event(self, round: Round, number: int, move: Move) -> Turn:
        """What happens when the player to move in round `number` makes this move."""
        if move.card is not None:
            return Play(round.turn, move.card, move.color)
        if move.action == "keep":
            return Keep(round.turn)
        first, pile = _DEALT + 2 + round.cards_taken, round.pile
        if pile and not round.owed:  # as below, without the copy: most draws are of one card
            return Draw(
                round.turn, (pile[floor(self._luck_of(number, first + 1)[first] * len(pile))],)
            )
        last, pile, cards = first + round.draw_size, pile[:], []
        for chance in self._luck_of(number, last)[first:last]:
            pile = pile or sorted(round.discards)
            cards.append(pile.pop(floor(chance * len(pile))))
        return Draw(round.turn, tuple(cards))

    def _luck_of(self, number: int, count: int) -> list[float]:
        """At least the first `count` random numbers of a round: the deal's, then one a card."""
        if number != self._round:
            self._round, self._luck = number, []
            self._stream.seed(f"{self.seed}/{number}")
        while len(self._luck) < count:
            self._luck += starmap(self._stream.random, repeat((), 32))
        return self._luck
