"""All of a match's luck, drawn from one seed."""

from random import Random

from remake.ayafuda.cards import DECK, Card
from remake.ayafuda.events import SEATS, Deal, Draw, End, Keep, Play, Score, Turn
from remake.ayafuda.match import Match
from remake.ayafuda.moves import Move
from remake.ayafuda.round import HAND_SIZE, Round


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
        luck = Random(f"{self.seed}/deal/{number}").random
        deck = sorted(DECK, key=lambda _: luck())
        hands = [deck[seat * HAND_SIZE : (seat + 1) * HAND_SIZE] for seat in range(SEATS)]
        field = next(card for card in deck[SEATS * HAND_SIZE :] if card.is_number)
        if dealer is None:
            dealer = int(luck() * SEATS)
        return Deal(dealer, tuple(map(tuple, hands)), field)

    def event(self, round: Round, number: int, move: Move) -> Turn:
        """What happens when the player to move in round `number` makes this move."""
        if move.card is not None:
            return Play(round.turn, move.card, move.color)
        if move.action == "keep":
            return Keep(round.turn)
        return Draw(round.turn, self._draw(round, number))

    def _draw(self, round: Round, number: int) -> tuple[Card, ...]:
        if number != self._round:
            self._round, self._stream, self._luck = number, Random(f"{self.seed}/pile/{number}"), []
        first, last = round.cards_taken, round.cards_taken + round.draw_size
        while len(self._luck) < last:
            self._luck.append(self._stream.random())
        pile, cards = round.pile[:], []
        for luck in self._luck[first:last]:
            pile = pile or round.discards[:]
            cards.append(pile.pop(int(luck * len(pile))))
        return tuple(cards)
