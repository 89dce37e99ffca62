"""All of a match's luck, drawn from one seed."""

import struct
from hashlib import shake_128
from itertools import islice
from operator import mod

from remake.ayafuda.cards import DECK, Card
from remake.ayafuda.checks import check_count, check_move, check_seat
from remake.ayafuda.events import SEATS, Deal, Draw, End, Keep, Play, Score, Turn
from remake.ayafuda.malformed import malformed
from remake.ayafuda.match import Match
from remake.ayafuda.moves import DRAW, Move
from remake.ayafuda.round import Round
from remake.ayafuda.rulings import HAND_SIZE

# Places in a round's luck. Before the lot come the hands, and up to 33 tries for a field card.
_LOT, _FIRST_DRAW = 63, 64


class Shuffler:
    """Turns moves into events, and supplies the events that nobody chooses.

    A round's luck is a hash of the seed and the round's number. So equal seeds deal equal hands
    however the earlier rounds went, on any Python, and a resumed match draws the cards it would
    have.
    """

    def __init__(self, seed: object) -> None:
        self.seed = seed
        self._round = 0
        self._luck: tuple[int, ...] = ()

    def due(self, match: Match) -> Deal | Score | End | None:
        """The next event, unless it is a player's to choose or the match has ended."""
        if not isinstance(match, Match):
            raise malformed(match, "a match")
        if match.finished or match.in_play:
            return None
        if match.round and not match.between_rounds:
            return match.round.score()
        if match.all_dealt:
            return End(tuple(match.totals))
        return self.deal(match.rounds + 1, match.dealer)

    def deal(self, number: int, dealer: int | None = None) -> Deal:
        """The deal of a round. With no dealer given, one is picked by lot."""
        check_count(number, "a round's number")
        if dealer is not None:
            check_seat(dealer)
        self._find_luck(number, _FIRST_DRAW)
        cards = map(list(DECK).pop, map(mod, self._luck, range(len(DECK), 0, -1)))
        hands = tuple([tuple(islice(cards, HAND_SIZE)) for _ in range(SEATS)])
        field = next(card for card in cards if card.is_number)
        return Deal(self._luck[_LOT] % SEATS if dealer is None else dealer, hands, field)

    def event(self, round: Round, number: int, move: Move) -> Turn:
        """What happens when the player to move in round `number` makes this move."""
        if not isinstance(round, Round):
            raise malformed(round, "a round")
        if type(number) is not int or number < 0:
            check_count(number, "a round's number")
        usual = move is DRAW or (
            type(move) is Move
            and type(move.card) is Card
            and move.color is None
            and move.action == "play"
        )
        if not usual:
            check_move(move)
        if move.card is not None:
            return Play(round.turn, move.card, move.color)
        if move.action == "keep":
            return Keep(round.turn)
        first, pile = _FIRST_DRAW + round.cards_taken, round.pile
        if number != self._round or first + round.owed >= len(self._luck):
            self._find_luck(number, first + round.owed)
        if pile and not round.owed:  # as below, without the copy: most draws are of one card
            return Draw(round.turn, (pile[self._luck[first] % len(pile)],))
        pile, cards = pile[:], []
        for luck in self._luck[first : first + round.draw_size]:
            pile = pile or sorted(round.discards)
            cards.append(pile.pop(luck % len(pile)))
        return Draw(round.turn, tuple(cards))

    def _find_luck(self, number: int, needed: int) -> None:
        """A longer digest begins with the shorter one, so asking for more changes nothing."""
        digest = shake_128(f"{self.seed}/{number}".encode()).digest(8 * needed)
        self._round, self._luck = number, struct.unpack(f"<{2 * needed}I", digest)
