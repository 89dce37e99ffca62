"""Computes the neural network's inputs: the position after a move, as the player can see it.

Only whole numbers are summed, and the rest is plain arithmetic, element by element. So the inputs
are the same to the last bit on any machine, however many are made at once.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from remake.ai.expert.encoding import (
    BIT,
    CARD_OF,
    COLOR_OF,
    COPIES,
    FIRST_FOUR_COLOR,
    FITS,
    GIVES,
    IN_COLOR,
    KINDS,
    PAID,
    PASS,
    STAKES,
    TURNS,
    WORTH,
    Array,
    field_number,
    tallies,
)
from remake.ai.expert.tells import NO_COLOR, PLAYS, READINGS, tells, unpack
from remake.ayafuda import CARDS, Glyph, View
from remake.ayafuda.cards import CHANGE, GIFT_OF_FOUR
from remake.ayafuda.events import SEATS

OPPONENTS = SEATS - 1


class ViewArrays(NamedTuple):
    """Many views as arrays, one row per view. Seats are in playing order, the viewer's first."""

    hand: Array
    unseen: Array
    sizes: Array
    dealer: Array
    field: Array
    owed: Array
    drawn: Array
    might: Array  # this field and the next two are the opponents' `Tells`
    surprises: Array
    named: Array

    @staticmethod
    def of(views: Sequence[View], told: Sequence[bytes] = ()) -> ViewArrays:
        """Turn views into arrays. `told` may hold each view's result from `tells`, to save time."""
        hand = tallies([view.hand for view in views])
        played = tallies([(*view.discards, view.field) for view in views])
        rows = np.array(
            [
                (
                    *view.hand_sizes,
                    view.seat,
                    view.direction,
                    view.dealer,
                    field_number(view),
                    view.owed,
                    view.drawn is not None,
                )
                for view in views
            ]
        )
        seat, direction, dealer, field, owed, drawn = rows[:, SEATS:].T
        order = (seat[:, None] + direction[:, None] * np.arange(SEATS)) % SEATS
        sizes, dealer = np.take_along_axis(rows, order, 1), (dealer - seat) * direction % SEATS
        theirs = unpack(b"".join(told or map(tells, views)))
        unseen = COPIES - hand - played
        return ViewArrays(hand, unseen, sizes, dealer, field, owed, drawn > 0, *theirs)


def _columns(*columns: ArrayLike) -> Array:
    return np.column_stack(columns).astype(np.float32)


_GLYPH = np.array([card.glyph for card in CARDS])
_ONE_COLOR = IN_COLOR.any(1)
_NUMBER = _GLYPH <= Glyph.NINE
_ACTIONS = [_ONE_COLOR & (glyph == _GLYPH) for glyph in (Glyph.REVERSE, Glyph.SKIP, Glyph.GIFT)]
_FOUR_COLORS = [np.arange(KINDS) == card for card in (CHANGE, GIFT_OF_FOUR)]
_KIND = _columns(_NUMBER, *_ACTIONS, *_FOUR_COLORS, WORTH)
_SUMS = _columns(_KIND, WORTH * _NUMBER, (WORTH * _ONE_COLOR) ** 2)
_SUM_UNITS = np.array([2] * 6 + [100, 100, 3200], np.float32)
_COLOR_SUMS = np.hstack([_KIND[:, [0, 1, 2, 3, 6]] * IN_COLOR[:, [c]] for c in range(4)])
_COLOR_UNITS = _SUM_UNITS[[0, 1, 2, 3, 6]]
_IN_GLYPH = _columns(*(_ONE_COLOR & (glyph == _GLYPH) for glyph in Glyph))
_FOLLOWS = _columns(*((fits & BIT > 0) & _ONE_COLOR for fits in FITS[PAID]))  # by kind and field
# For each kind of card: which fields it follows, its colour, whether it is a four-colour card, a 贈
# or a number, its worth, and a 1 for counting. These are summed to describe an opponent's hand.
_HAND_TRAITS = _columns(
    _FOLLOWS, IN_COLOR, ~_ONE_COLOR, _ACTIONS[2], _NUMBER, WORTH, np.ones(KINDS)
)

_MOVE = np.vstack([_KIND[CARD_OF] / _SUM_UNITS[:7] * 2, np.zeros(7, np.float32)])
_LEAVES = np.vstack([np.eye(KINDS, dtype=np.int8)[CARD_OF], np.zeros(KINDS, np.int8)])
_FIELD_GLYPH = np.where(_ONE_COLOR, _GLYPH, Glyph.CHANGE)[CARD_OF]
_ORDER = np.where(np.append(TURNS, 1) > 0, [[0], [1], [2]], [[2], [1], [0]])
_COUNTS = np.arange(512)
_FEW = _columns(*(count == _COUNTS for count in range(4)), np.sqrt(_COUNTS) / 2)


def features(views: ViewArrays, rows: Array, moves: Array) -> Array:
    """Return a row of network inputs for each move. Move `i` is made in the view `rows[i]`."""
    each = np.arange(len(rows))
    passing = moves == PASS
    before, owed = views.field[rows], views.owed[rows]
    field = np.where(passing, PAID[before], moves)
    color, glyph = COLOR_OF[field], _FIELD_GLYPH[field]

    hand = (views.hand.take(rows, 0) - _LEAVES.take(moves, 0)).astype(np.float32)
    size = views.sizes[rows, 0] - ~passing
    sums, colors, glyphs = hand @ _SUMS, hand @ IN_COLOR, hand @ _IN_GLYPH
    in_color = (hand @ _COLOR_SUMS).reshape(len(rows), 4, -1)[each, color]
    answered = np.minimum(hand @ _FOLLOWS[:, :FIRST_FOUR_COLOR], 1)
    size_plus_one = (size + 1).astype(np.float32)
    unseen = np.maximum(views.unseen, 0).astype(np.float32)
    hidden = _row_sums(unseen)[rows] + 1
    unseen_colors = (unseen @ IN_COLOR).take(rows, 0)

    # From here on, arrays run by opponent and then by move, in the order of play after the move.
    order = _ORDER.take(moves, 1)
    who = rows * OPPONENTS + order
    their_sizes = views.sizes[:, 1:].astype(np.float32)
    sizes = their_sizes.take(who)
    urgency = 1 / sizes.min(0)
    likely = views.might * unseen[:, None, None]
    traits = likely.reshape(-1, KINDS) @ _HAND_TRAITS
    totals = traits[:, -1] + 1
    their_worth = (traits[:, -2] / totals).reshape(-1, OPPONENTS, len(READINGS))[:, :, PLAYS]
    winnings = their_worth * their_sizes * STAKES[views.dealer, 0, 1:]
    last = who[-1] * len(READINGS) + PLAYS  # the opponent who plays just before us
    last_cards = likely.reshape(-1, KINDS).take(last, 0)[:, :FIRST_FOUR_COLOR]
    named = views.named.take(who)

    columns = [
        # The move.
        _MOVE.take(moves, 0).T,
        passing,
        passing & views.drawn[rows],
        passing * owed / 4,
        (owed + GIVES[field]) * ~passing / 4,
        color != COLOR_OF[before],
        # The hand that is left.
        _FEW.take(size, 0).T,
        _FEW.take(sums[:, 0].astype(np.intp), 0).T,
        (sums / _SUM_UNITS).T,
        sums[:, 1:6].T > 0,
        colors.T / size_plus_one,
        _row_sums(colors > 0) / 2,
        _row_sums(colors == 1) / 2,
        _row_sums(colors * colors) / (size_plus_one * size_plus_one),
        _row_sums(glyphs > 1) / 2,
        _row_sums(answered * unseen[:, :FIRST_FOUR_COLOR].take(rows, 0)) / hidden,
        _row_sums(answered * last_cards) / totals[last],
        _row_sums(colors * unseen_colors) / (size_plus_one * hidden) * 4,
        # The new field.
        (in_color / _COLOR_UNITS).T,
        _FEW.take(colors[each, color].astype(np.intp), 0).T,
        np.minimum(glyphs[each, glyph], 2),
        color / 3,
        unseen_colors[each, color] / hidden * 4,
        (unseen @ _IN_GLYPH)[rows, glyph] / hidden * 10,
        (unseen @ _KIND[:, 3:]).take(rows, 0).T
        / hidden
        * np.array([[8], [8], [8], [0.05]], np.float32),
        # The opponents.
        1 / sizes,
        sizes == 1,
        sizes == 2,
        sizes / 8,
        order + 1 == views.dealer[rows],
        named == color,
        named == NO_COLOR,
        # The stakes.
        views.dealer[rows] == 0,
        urgency,
        urgency * sums[:, 6] / 50,
        (winnings[:, 0] + winnings[:, 1] + winnings[:, 2])[rows] / 300,
        hidden / 100,
    ]
    for reading in READINGS:
        seen = who * len(READINGS) + reading
        start, total = seen * traits.shape[1], totals.take(seen)
        fitting, of_color, four_color, gift, number, worth = (
            traits.take(start + column) / total
            for column in (field, PASS + color, *range(PASS + 4, PASS + 8))
        )
        stuck = _none_of((fitting + four_color) * sizes)
        shared = traits[:, PASS : PASS + 4].take(seen, 0) * colors
        columns += [
            stuck,
            stuck / sizes,
            of_color * 2,
            _none_of(four_color * sizes),
            _none_of(gift * sizes),
            _row_sums(shared) / (total * size_plus_one) * 4,
            np.minimum(views.surprises.take(seen), 2).astype(np.float32) / 2,
            worth / 20 if reading == PLAYS else number,
        ]
    # The inputs are stacked as rows and then transposed, because copying narrow columns is slow.
    return np.concatenate([part.reshape(-1, len(rows)) for part in columns], dtype=np.float32).T


def _none_of(expected: Array) -> Array:
    """Return the rough chance that a hand has no card of a sort, given the expected count.

    It approximates `exp(-expected)`, whose last bits would differ from one machine to the next.
    """
    return np.asarray(1 / (1 + expected * (1 + expected)))


def _row_sums(table: Array) -> Array:
    """Return the sum of each row. On rows this short, a product is much quicker than `sum`."""
    return table @ np.ones(table.shape[-1], np.float32)
