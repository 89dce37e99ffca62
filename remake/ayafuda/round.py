"""The rules of one round of Ayafuda, from the deal until a player has no cards left."""

from __future__ import annotations

import copy
from bisect import bisect_right
from enum import Enum

from remake.ayafuda.cards import (
    CARDS,
    DECK,
    FITS_BLANK,
    FITS_CARD,
    GIFT_OF_FOUR,
    Card,
    Color,
    copies,
    followers,
    worth,
)
from remake.ayafuda.events import SEATS, Deal, Draw, Keep, Play, Score, Turn
from remake.ayafuda.moves import DRAW, KEEP, PLAYS, Move
from remake.ayafuda.rulings import HAND_SIZE, stake
from remake.ayafuda.view import Sighting, View
from remake.events import RuleError

CLOCKWISE = 1
HISTORY_IN_VIEW = 256  # moves; this keeps the view of a very long round cheap

_Effect = tuple[Color, bool, frozenset[Card], list[Sighting]]
_LAST_COPY = {card: place for place, card in enumerate(DECK)}


def _effects_of(card: Card) -> dict[Color | None, _Effect]:
    """Return the effect of playing a card, for each colour that it may name, or else for None.

    An effect holds the colour in force, whether a blank card shows, the cards that may follow, and
    the `Sighting` of the play for each seat.
    """
    colors: dict[Color | None, Color] = {None: card.color} if card.color else {c: c for c in Color}
    return {
        named: (
            color,
            bool(named),
            followers(card, color),
            [Sighting(seat, card, color) for seat in range(SEATS)],
        )
        for named, color in colors.items()
    }


_EFFECTS = {card.code: _effects_of(card) for card in CARDS}


class Refusal(Enum):
    """The reasons why a card in the hand cannot be played now."""

    NO_FIT = "shares neither colour nor glyph with the field card"
    WRONG_COLOR = "is not of the blank card's colour"
    GIFT_PENDING = "is no answer to a pending gift"
    NOT_DRAWN = "is not the card just drawn"
    LAST_CARD = "cannot be the last card: only a number goes out"


class Round:
    def __init__(self, deal: Deal) -> None:
        if deal.dealer not in range(SEATS) or len(deal.hands) != SEATS:
            raise RuleError(f"a deal has {SEATS} hands, and one of their seats is the dealer")
        if deal.field.color is None or not deal.field.is_number:
            raise RuleError(f"the first field card must be a number, not {deal.field}")
        self.pile = _undealt(deal)  # sorted: the order of drawing is not part of the state
        self.dealer = deal.dealer
        self.hands = [list(hand) for hand in deal.hands]
        self.field = deal.field
        self.color: Color = deal.field.color
        self.blank = False  # True while a blank card of `color` replaces the field card
        self.discards: list[Card] = []
        self.turn = deal.dealer
        self.direction = CLOCKWISE
        self.owed = 0
        self.drawn: Card | None = None  # in the hand already, and still to be played or kept
        self.winner: int | None = None
        self.history: list[Sighting] = []
        self.cards_taken = 0
        self._fitting = FITS_CARD[deal.field]

    def copy(self) -> Round:
        twin = copy.copy(self)
        twin.hands = [hand[:] for hand in self.hands]
        twin.pile, twin.discards, twin.history = self.pile[:], self.discards[:], self.history[:]
        return twin

    @property
    def must_take_four(self) -> bool:
        return self.owed > 0 and self.field is GIFT_OF_FOUR

    @property
    def draw_size(self) -> int:
        """Return the number of cards that the player would get by drawing now."""
        due, available = self.owed or 1, len(self.pile) + len(self.discards)
        return due if due < available else available

    def legal_moves(self) -> list[Move]:
        """Return each distinct move of the player whose turn it is, with the plays first."""
        if self.winner is not None:
            return []
        if self.drawn is not None:
            return [*PLAYS[self.drawn], KEEP]
        hand, fitting = self.hands[self.turn], self._fitting
        moves: list[Move] = []
        if len(hand) > 1 or hand[0].is_number:
            for card in hand:
                if card in fitting and not (moves and PLAYS[card][0] in moves):
                    moves += PLAYS[card]
        if self.pile or self.discards or self.owed or not moves:
            moves.append(DRAW)
        return moves

    def refusal(self, card: Card) -> Refusal | None:
        """Return why the player to move cannot play this card of theirs, or None if they can."""
        if self.drawn is not None:
            return None if card is self.drawn else Refusal.NOT_DRAWN
        if len(self.hands[self.turn]) == 1 and not card.is_number:
            return Refusal.LAST_CARD
        if card in self._fitting:
            return None
        if self.owed:
            return Refusal.GIFT_PENDING
        return Refusal.WRONG_COLOR if self.blank else Refusal.NO_FIT

    def view(self, seat: int) -> View:
        if not 0 <= seat < SEATS:
            raise RuleError(f"there is no seat {seat}")
        to_move = seat == self.turn
        fields = (
            seat,
            tuple(self.hands[seat]),
            tuple(self.legal_moves()) if to_move else (),
            self.drawn if to_move else None,
            tuple(map(len, self.hands)),
            self.field,
            self.color,
            self.blank,
            self.owed,
            self.direction,
            self.dealer,
            tuple(self.discards),
            tuple(self.history[-HISTORY_IN_VIEW:]),
        )
        return tuple.__new__(View, fields)  # `View(…)` takes twice as long, at every move

    def score(self) -> Score:
        """Return the score of a finished round, in which each loser pays the winner."""
        if self.winner is None:
            raise RuleError("nobody has gone out yet")
        deltas = [-worth(hand) * self.stake(seat) for seat, hand in enumerate(self.hands)]
        deltas[self.winner] = -sum(deltas)
        return Score(self.winner, tuple(deltas))

    def stake(self, loser: int) -> int:
        return stake(self.dealer, self.winner, loser)

    def push(self, event: Turn) -> None:
        """Apply a move, or raise `RuleError` and change nothing."""
        if self.winner is not None:
            raise RuleError(f"the round is over: seat {self.winner} has gone out")
        if event.seat != self.turn:
            raise RuleError(f"it is the turn of seat {self.turn}, not of seat {event.seat}")
        if type(event) is Play:
            steps = self._play(event.card, event.color)
        elif type(event) is Draw:
            steps = self._draw(event.cards)
        elif type(event) is Keep:
            steps = self._keep()
        else:
            raise RuleError(f"{event} is not a play, a draw or a keep")
        self.turn = (self.turn + steps * self.direction) % SEATS

    # `_play`, `_draw` and `_keep` each return the number of seats that the turn moves on.

    def _play(self, card: Card, named: Color | None) -> int:
        hand, effect = self.hands[self.turn], _EFFECTS[card.code].get(named)
        if effect is None:
            raise RuleError(f"{card} {'cannot' if card.color else 'must'} name a colour")
        if card is self.drawn:
            hand.pop()
            self.drawn = None
        else:
            plain = card in self._fitting and len(hand) > 1 and self.drawn is None
            if not plain and card in hand and (refusal := self.refusal(card)):
                raise RuleError(f"{card} {refusal.value}")
            try:
                hand.remove(card)
            except ValueError:
                raise RuleError(f"seat {self.turn} does not hold {card}") from None
        self.discards.append(self.field)
        self.field = card
        self.color, self.blank, self._fitting, sightings = effect
        self.history.append(sightings[self.turn])
        if not hand:
            self.winner = self.turn
            return 0
        if card.is_number:
            return 1
        self.owed += card.gives
        self.direction *= card.turns
        return card.steps

    def _draw(self, cards: tuple[Card, ...]) -> int:
        if self.drawn is not None:
            raise RuleError(f"one draw a turn: {self.drawn} must be played or kept")
        owed = self.owed
        if len(cards) == 1 and self.pile and not owed:
            _remove(self.pile, cards[0])
        else:
            self._take_off_the_pile(cards)
        self.hands[self.turn].extend(cards)
        self.cards_taken += len(cards)
        self.history.append(Sighting(self.turn, None, self.color, len(cards), owed))
        if owed:
            self.owed, self.blank, self._fitting = 0, True, FITS_BLANK[self.color]
        elif cards and cards[0] in self._fitting:
            self.drawn = cards[0]
            return 0
        return 1

    def _take_off_the_pile(self, cards: tuple[Card, ...]) -> None:
        """Remove drawn cards from the pile, refilling it from the discards if it runs out."""
        if len(cards) != self.draw_size:
            raise RuleError(f"seat {self.turn} must take {self.draw_size}, not {len(cards)}")
        if not cards and DRAW not in self.legal_moves():
            raise RuleError("with nothing to draw, a player who can play must")
        pile, discards = self.pile[:], self.discards  # a copy, in case a later card is wrong
        for card in cards:
            if not pile:
                pile, discards = sorted(discards), []
            _remove(pile, card)
        self.pile, self.discards = pile, discards

    def _keep(self) -> int:
        if self.drawn is None:
            raise RuleError(f"seat {self.turn} has no drawn card to keep")
        self.drawn = None
        return 1


def _remove(pile: list[Card], card: Card) -> None:
    place = bisect_right(pile, card) - 1
    if place < 0 or pile[place] is not card:
        raise RuleError(f"{card} is not in the pile")
    del pile[place]


def _undealt(deal: Deal) -> list[Card]:
    cards = [deal.field]
    for seat, hand in enumerate(deal.hands):
        if len(hand) != HAND_SIZE:
            raise RuleError(f"seat {seat} is dealt {len(hand)} cards, not {HAND_SIZE}")
        cards += hand
    # Remove the highest cards first, so that the lower ones keep their indices in the full deck.
    pile, last, place = list(DECK), None, 0
    for card in sorted(cards, reverse=True):
        place = place - 1 if card is last else _LAST_COPY[card]
        if place < 0 or DECK[place] is not card:
            raise RuleError(f"too many copies of {card}: the deck has {copies(card)}")
        del pile[place]
        last = card
    return pile
