"""The evaluator's inputs: the position that a move leaves, as its maker can see it."""

from __future__ import annotations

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
    PAID,
    PASS,
    TURNS,
    WORTH,
    Array,
    field_number,
    tally,
)
from remake.ai.expert.tells import FOUR_COLOR, GIFT, SORTS, tells
from remake.ayafuda import CARDS, Glyph, View
from remake.ayafuda.cards import CHANGE, GIFT_OF_FOUR
from remake.ayafuda.events import SEATS


class Sight(NamedTuple):
    """Views in numbers, one row each. Seats are listed from the viewer on, in playing order."""

    hand: Array
    unseen: Array
    sizes: Array
    might: Array  # see `tells`
    dealer: Array
    field: Array
    owed: Array
    drawn: Array

    @staticmethod
    def of(view: View) -> Sight:
        order = [(view.seat + view.direction * step) % SEATS for step in range(SEATS)]
        row = (
            tally(view.hand),
            COPIES - tally((*view.hand, *view.discards, view.field)),
            [view.hand_sizes[seat] for seat in order],
            tells(view)[order],
            order.index(view.dealer),
            field_number(view),
            view.owed,
            view.drawn is not None,
        )
        return Sight(*(np.array([part]) for part in row))


def _table(*columns: ArrayLike) -> Array:
    return np.column_stack(columns).astype(np.float32)


_GLYPH = np.array([card.glyph for card in CARDS])
_ONE_COLOR = IN_COLOR.any(1)
_NUMBER = _GLYPH <= Glyph.NINE
_ACTIONS = [_ONE_COLOR & (glyph == _GLYPH) for glyph in (Glyph.REVERSE, Glyph.SKIP, Glyph.GIFT)]
_FOUR_COLORS = [np.arange(len(CARDS)) == card for card in (CHANGE, GIFT_OF_FOUR)]
_KIND = _table(_NUMBER, *_ACTIONS, *_FOUR_COLORS, WORTH / 50)
_SUMS = _table(_KIND, WORTH * _NUMBER / 50, (WORTH * _ONE_COLOR / 40) ** 2)
_COLOR_SUMS = np.hstack([_KIND[:, [0, 1, 2, 3, 6]] * IN_COLOR[:, [c]] for c in range(4)])
_IN_GLYPH = _table(*(_ONE_COLOR & (glyph == _GLYPH) for glyph in Glyph))
_FOLLOWS = _table(*((fits & BIT > 0) & _ONE_COLOR for fits in FITS[PAID[:FIRST_FOUR_COLOR]]))

_MOVE = np.vstack([_KIND[CARD_OF], np.zeros(_KIND.shape[1], np.float32)])
_LEAVES = np.vstack([np.eye(len(CARDS), dtype=np.int8)[CARD_OF], np.zeros(len(CARDS), np.int8)])
_FIELD_GLYPH = np.where(_ONE_COLOR, _GLYPH, Glyph.CHANGE)[CARD_OF]
_OPPONENTS = np.where(np.append(TURNS, 1)[:, None] > 0, [1, 2, 3], [3, 2, 1])
_COUNTS = np.arange(512)
_FEW = _table(*(count == _COUNTS for count in range(4)), np.sqrt(_COUNTS) / 2)
_LACKING = (0.75**_COUNTS).astype(np.float32)


def features(sight: Sight, rows: Array, moves: Array) -> Array:
    """One row of inputs for each move, made from the view in the matching row of `sight`."""
    each = np.arange(len(rows))
    passing = moves == PASS
    before, owed = sight.field[rows], sight.owed[rows]
    field = np.where(passing, PAID[before], moves)
    color, glyph = COLOR_OF[field], _FIELD_GLYPH[field]

    hand = (sight.hand.take(rows, 0) - _LEAVES.take(moves, 0)).astype(np.float32)
    size = sight.sizes[rows, 0] - ~passing
    sums, colors, glyphs = hand @ _SUMS, hand @ IN_COLOR, hand @ _IN_GLYPH
    in_color = (hand @ _COLOR_SUMS).reshape(len(rows), 4, -1)[each, color]
    unseen = np.maximum(sight.unseen, 0).astype(np.float32)
    hidden = unseen.sum(1, keepdims=True) + 1
    unseen = (unseen / hidden).take(rows, 0)
    unseen_colors = unseen @ IN_COLOR
    answers = np.minimum(hand @ _FOLLOWS, 1) * unseen[:, :FIRST_FOUR_COLOR]

    seats = _OPPONENTS.take(moves, 0)
    who = rows[:, None] * SEATS + seats
    sizes = sight.sizes.take(who).astype(np.float32)
    lacking = _LACKING.take(sight.might).reshape(-1, SORTS).take(who, 0)
    lacking_color = lacking.take((each[:, None] * 3 + (0, 1, 2)) * SORTS + color[:, None])
    urgency = 1 / np.minimum(np.minimum(sizes[:, 0], sizes[:, 1]), sizes[:, 2])
    dealer = sight.dealer[rows]
    share = colors / (size[:, None] + 1).astype(np.float32)

    columns = [
        # The move.
        _MOVE.take(moves, 0),
        passing,
        passing & sight.drawn[rows],
        passing * owed / 4,
        (owed + GIVES[field]) * ~passing / 4,
        color != COLOR_OF[before],
        # The hand that is left.
        _FEW.take(size, 0),
        _FEW.take(sums[:, 0].astype(np.intp), 0),
        sums / 2,
        sums[:, 1:6] > 0,
        _count(colors > 0) / 2,
        _count(colors == 1) / 2,
        _count(share * share),
        _count(glyphs > 1) / 2,
        _count(answers),
        _count(share * unseen_colors) * 4,
        # The new field.
        in_color / 2,
        _FEW.take(colors[each, color].astype(np.intp), 0),
        np.minimum(glyphs[each, glyph], 2),
        color / 3,
        unseen_colors[each, color] * 4,
        (unseen @ _IN_GLYPH)[each, glyph] * 10,
        unseen @ _KIND[:, 3:] * 8,
        # The opponents, in the order in which they now play.
        1 / sizes,
        sizes == 1,
        sizes == 2,
        sizes / 8,
        seats == dealer[:, None],
        lacking_color,
        lacking_color / sizes,
        lacking[:, :, FOUR_COLOR],
        lacking[:, :, GIFT],
        np.einsum("rsc,rc->rs", lacking[:, :, :4], share),
        # The stakes.
        dealer == 0,
        urgency,
        urgency * sums[:, 6],
        hidden[rows] / 100,
    ]
    # Stacked sideways, because copying narrow columns into rows is slow.
    return np.concatenate([np.atleast_2d(part.T) for part in columns], dtype=np.float32).T


def _count(table: Array) -> Array:
    """Row sums. On rows this short a product is several times quicker than `sum`."""
    return table @ np.ones(table.shape[1], np.float32)
