"""Finds a reason why one move is better than another, from what the player can see.

The evaluator and the search say which move is better, but not why. So this module goes through a
list of common reasons, and takes the most important that is true of the better move only.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from enum import StrEnum, auto
from typing import NamedTuple

import msgspec

from remake.ai.expert.evaluator import SKILLED, Evaluator
from remake.ai.expert.tells import opponents
from remake.ayafuda import DECK, Card, Color, Glyph, Move, View
from remake.ayafuda.events import SEATS
from remake.ayafuda.rulings import stake

NEARLY_OUT = 2  # an opponent with this many cards or fewer is about to go out
SHORT_HAND = 4  # a hand of this many cards or fewer should keep its numbers for last
DEARER = 6  # two cards must differ by this many points for their worth to be a reason
SCARCER = 3  # two colours must differ by this many unseen cards for that to be a reason
CLOSE = 5  # a hint that leads the next best move by fewer points is a close call
_DELAYS = Glyph.SKIP, Glyph.REVERSE


class Why(StrEnum):
    """The kinds of reason for a move. Each is a key under `[why]` in `resources/strings`."""

    ONLY_MOVE = auto()
    GO_OUT = auto()
    ADD_GIFT = auto()
    STOP_WITH_GIFT = auto()
    KEEP_TURN_AWAY = auto()
    STAY_ON_LACK = auto()
    SWITCH_TO_LACK = auto()
    AVOID_NAMED = auto()
    KEEP_NUMBER = auto()
    NUMBERS_LAST = auto()
    CASH_FOUR_COLOR = auto()
    SHED = auto()
    SHED_DOUBLED = auto()
    SAVE_FOUR_COLOR = auto()
    SAVE_GIFT = auto()
    NEEDLESS_DRAW = auto()
    NEEDLESS_KEEP = auto()
    STAY_IN_LONG = auto()
    SWITCH_TO_LONG = auto()
    DEAR_FIRST = auto()
    SAVE_ACTION = auto()
    KEEP_LIKELY_GLYPH = auto()
    SCARCE_COLOR = auto()
    CLOSE_CALL = auto()
    NONE = auto()


class Reason(msgspec.Struct, frozen=True, omit_defaults=True):
    """Says why one move is better than another, and holds the facts that the sentence needs."""

    why: Why
    seat: int | None = None  # the opponent that the reason is about
    n: int | None = None  # that opponent's number of cards, or else the cards owed, held or unseen
    color: Color | None = None
    points: int | None = None  # how many more points the better move takes out of the hand


class _After(NamedTuple):
    """The position after a move. After a draw, `hand` does not include the unknown new card."""

    card: Card | None
    hand: list[Card]
    color: Color
    next: int  # whose turn it is then
    gives: int  # the cards that the move adds to the next player's penalty
    sheds: int  # the points that the move takes out of the hand

    @staticmethod
    def of(view: View, move: Move) -> "_After":
        card, hand = move.card, list(view.hand)
        if card is None:
            return _After(None, hand, view.color, (view.seat + view.direction) % SEATS, 0, 0)
        hand.remove(card)
        seat = (view.seat + view.direction * card.turns * card.steps) % SEATS
        color = move.color or card.color or view.color
        return _After(card, hand, color, seat, card.gives, card.worth)

    @property
    def is_four_color(self) -> bool:
        return self.card is not None and self.card.color is None

    @property
    def numbers(self) -> int:
        return sum(card.is_number for card in self.hand)

    @property
    def in_color(self) -> int:
        return sum(card.color is self.color for card in self.hand)


def reason(view: View, better: Move, worse: Move) -> Reason:
    return next(_reasons(view, better, worse), Reason(Why.NONE))


def hint_reason(view: View, hint: Move) -> Reason:
    """Return why the hinted move beats the best alternative for which a reason can be found."""
    if len(view.moves) == 1:
        return Reason(Why.ONLY_MOVE)
    worths = Evaluator.load().rate(view)[:, SKILLED]
    worth = dict(zip(view.moves, worths.tolist(), strict=True))
    second, *others = sorted(worth.keys() - {hint}, key=lambda m: (-worth[m], view.moves.index(m)))
    # Skip the draws: beating a needless draw says nothing about which card to play.
    rivals = second, *(move for move in others if move.card)
    found = (each for rival in rivals for each in _reasons(view, hint, rival))
    return next(found, Reason(Why.CLOSE_CALL if worth[hint] - worth[second] < CLOSE else Why.NONE))


def _reasons(view: View, better: Move, worse: Move) -> Iterator[Reason]:
    """Yield each reason that holds for `better` but not for `worse`, the most important first."""
    good, bad, sizes = _After.of(view, better), _After.of(view, worse), view.hand_sizes
    others = opponents(view)
    nearly_out = sorted(
        (seat for seat in others if sizes[seat] <= NEARLY_OUT), key=sizes.__getitem__
    )
    if not good.hand:
        yield Reason(Why.GO_OUT)
    if view.owed and good.card and not bad.card:
        yield Reason(Why.ADD_GIFT, n=view.owed)
    if bad.hand:
        yield from _stopping_opponents(nearly_out, view, good, bad)
        yield from _about_the_hand(nearly_out, view, good, bad)
        yield from _finer_points(others, view, good, bad)


def _stopping_opponents(
    nearly_out: list[int], view: View, good: _After, bad: _After
) -> Iterator[Reason]:
    """Yield the ways in which the better move hinders an opponent who is about to go out."""
    for seat in nearly_out:
        size = view.hand_sizes[seat]
        if good.next == seat and good.gives and not bad.gives:
            yield Reason(Why.STOP_WITH_GIFT, seat, size)
        if bad.next == seat and not bad.gives and view.hand_sizes[good.next] > size:
            yield Reason(Why.KEEP_TURN_AWAY, seat, size)
        yield from _about_their_colors(seat, view, good, bad)


def _about_their_colors(seat: int, view: View, good: _After, bad: _After) -> Iterator[Reason]:
    """Yield the reasons that concern the colours which an opponent lacks or has named."""
    lacked, named = _lacked_and_named(seat, view)
    if good.color is lacked is not bad.color:
        why = Why.STAY_ON_LACK if lacked is view.color else Why.SWITCH_TO_LACK
        yield Reason(why, seat, view.hand_sizes[seat], lacked)
    if bad.color is named is not good.color:
        yield Reason(Why.AVOID_NAMED, seat, view.hand_sizes[seat], named)


def _about_the_hand(
    nearly_out: list[int], view: View, good: _After, bad: _After
) -> Iterator[Reason]:
    """Yield the ways in which the better move leaves a better or a cheaper hand."""
    sizes, shed = view.hand_sizes, good.sheds - bad.sheds
    if good.numbers and not bad.numbers:
        yield Reason(Why.KEEP_NUMBER)
    if nearly_out and sizes[seat := nearly_out[0]] <= len(good.hand):  # somebody else is ahead
        if good.is_four_color and not bad.is_four_color:
            yield Reason(Why.CASH_FOUR_COLOR, seat, sizes[seat], points=good.sheds)
        if shed >= DEARER and bad.card:
            why = Why.SHED_DOUBLED if stake(view.dealer, seat, view.seat) > 1 else Why.SHED
            yield Reason(why, seat, sizes[seat], points=shed)
    if good.card and not bad.card:
        yield Reason(Why.NEEDLESS_KEEP if view.drawn else Why.NEEDLESS_DRAW)
    if bad.is_four_color and not good.is_four_color:
        yield Reason(Why.SAVE_FOUR_COLOR)
    if good.color is not bad.color and good.in_color > bad.in_color:
        why = Why.STAY_IN_LONG if good.color is view.color else Why.SWITCH_TO_LONG
        yield Reason(why, n=good.in_color, color=good.color)
    if good.card and good.numbers > bad.numbers and len(view.hand) <= SHORT_HAND:
        yield Reason(Why.NUMBERS_LAST)


def _finer_points(others: list[int], view: View, good: _After, bad: _After) -> Iterator[Reason]:
    """Yield the lesser reasons, which are given only when there is no other."""
    sizes = view.hand_sizes
    if bad.gives and not good.gives and not view.owed and sizes[bad.next] > NEARLY_OUT:
        yield Reason(Why.SAVE_GIFT, bad.next, sizes[bad.next])
    if not good.gives:
        yield from _about_their_colors(good.next, view, good, bad)
    if (shed := good.sheds - bad.sheds) >= DEARER:
        yield Reason(Why.DEAR_FIRST, points=shed)
    if not (good.card and bad.card):
        return
    if good.card.is_number and bad.card.glyph in _DELAYS and sizes[others[0]] > NEARLY_OUT:
        yield Reason(Why.SAVE_ACTION, others[0], sizes[others[0]])
    for seat in others:
        yield from _about_their_colors(seat, view, good, bad)
    unseen = Counter(DECK) - Counter((*view.hand, *view.discards, view.field))
    glyphs = Counter(card.glyph for card in unseen.elements())
    colors = Counter(card.color for card in unseen.elements())
    both_numbers = good.card.is_number and bad.card.is_number
    if both_numbers and glyphs[bad.card.glyph] > glyphs[good.card.glyph]:
        yield Reason(Why.KEEP_LIKELY_GLYPH, n=glyphs[bad.card.glyph])
    if colors[good.color] + SCARCER <= colors[bad.color]:
        yield Reason(Why.SCARCE_COLOR, color=good.color)


def _lacked_and_named(seat: int, view: View) -> tuple[Color | None, Color | None]:
    """Return the colour that a seat is known to lack, and the colour that its last move named.

    A seat that draws is taken to lack the colour then in force, until it takes more cards or plays
    that colour. Either result may be None.
    """
    lacked = named = previous = None
    for seen in view.history:
        if seen.seat == seat:
            just_drew = previous is not None and previous.seat == seat
            if seen.card is None:
                lacked = None if seen.owed else seen.color
            elif seen.color is lacked and not (just_drew and seen.card.color):
                lacked = None
            named = seen.color if seen.card and seen.card.color is None else None
        previous = seen
    return lacked, named


def sentence(reason: Reason, strings: Callable[..., str], names: Sequence[str]) -> str:
    """Return the reason as a sentence in the language of `strings`, with these players' names."""
    return strings(
        f"why.{reason.why}",
        name=None if reason.seat is None else names[reason.seat],
        n=reason.n,
        color=reason.color and strings(f"why.{reason.color.name.lower()}"),
        points=reason.points,
    )
