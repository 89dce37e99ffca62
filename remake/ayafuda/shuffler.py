"""Deal and draw all the cards of a match from one seed."""

import struct
from hashlib import shake_128
from itertools import islice
from operator import mod

from remake.ayafuda.cards import DECK
from remake.ayafuda.events import SEATS, Deal, Draw, End, Keep, Play, Score, Turn
from remake.ayafuda.match import Match
from remake.ayafuda.moves import Move
from remake.ayafuda.round import Round
from remake.ayafuda.rulings import HAND_SIZE
from remake.events import RuleError

# Indices into a round's random numbers. The first 63 numbers pick the hands and the field card.
_DEALER, _FIRST_DRAW = 63, 64


class Shuffler:
    """Turns moves into events, and supplies the deals, the scores and the end of a match.

    A round's random numbers are a hash of the seed and the round's number. So equal seeds deal
    equal hands however the earlier rounds went, on any Python, and resuming a match does not change
    which cards are drawn.
    """

    def __init__(self, seed: object) -> None:
        self.seed = seed
        self._round = 0
        self._randoms: tuple[int, ...] = ()

    def due(self, match: Match) -> Deal | Score | End | None:
        """Return the deal, score or end that comes next, or None during play and after the end."""
        if match.finished or match.in_play:
            return None
        if match.round and not match.between_rounds:
            return match.round.score()
        if match.all_dealt:
            return End(tuple(match.totals))
        return self.deal(match.rounds + 1, match.dealer)

    def deal(self, number: int, dealer: int | None = None) -> Deal:
        """Return the deal of round `number`. If no dealer is given, pick one at random."""
        self._generate(number, _FIRST_DRAW)
        # Each random number picks one of the cards that are still in the deck.
        cards = map(list(DECK).pop, map(mod, self._randoms, range(len(DECK), 0, -1)))
        hands = tuple([tuple(islice(cards, HAND_SIZE)) for _ in range(SEATS)])
        field = next(card for card in cards if card.is_number)
        return Deal(self._randoms[_DEALER] % SEATS if dealer is None else dealer, hands, field)

    def event(self, round: Round, number: int, move: Move) -> Turn:
        """Return the event that results when the player to move in round `number` makes `move`."""
        if move.card is not None:
            return Play(round.turn, move.card, move.color)
        if move.action == "keep":
            return Keep(round.turn)
        if move.action != "draw":
            raise RuleError(f"{move} is not a move")
        first, pile = _FIRST_DRAW + round.cards_taken, round.pile
        if number != self._round or first + round.owed >= len(self._randoms):
            self._generate(number, first + round.owed)
        if pile and not round.owed:  # the usual draw of one card, which needs no copy of the pile
            return Draw(round.turn, (pile[self._randoms[first] % len(pile)],))
        pile, cards = pile[:], []
        for value in self._randoms[first : first + round.draw_size]:
            pile = pile or sorted(round.discards)
            cards.append(pile.pop(value % len(pile)))
        return Draw(round.turn, tuple(cards))

    def _generate(self, number: int, needed: int) -> None:
        """Compute a round's random numbers. Asking for more never changes the earlier ones."""
        digest = shake_128(f"{self.seed}/{number}".encode()).digest(8 * needed)
        self._round, self._randoms = number, struct.unpack(f"<{2 * needed}I", digest)
