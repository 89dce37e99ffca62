"""Checks that seat 0 cannot tell a twin deal from the true one, as the search benchmark assumes."""

from itertools import islice

import numpy as np
import pytest
from msgspec.structs import replace

from remake.ai import decide, player
from remake.ai.expert.evaluator import SKILLED, Evaluator
from remake.ayafuda import CARDS, Draw, Move, Round, Shuffler
from tests.benchmarks.twin_deals import TwinnedRound


def would_make(level, view, move):
    if level == "greedy":
        return decide(player(level), view) == move
    worths = Evaluator.load().rate(view)[:, SKILLED]
    return worths.max() - worths[view.moves.index(move)] < 0.1  # a batch is rated less exactly


@pytest.mark.parametrize(
    ("level", "number", "moves"),
    [("greedy", 2, 8), ("greedy", 6, 30), ("greedy", 171, 165), ("expert", 4, 20)],
    ids=["early", "later", "after the pile was refilled", "against the evaluator"],
)
def test_the_opponents_make_the_same_moves_on_a_twin_and_seat_0_sees_the_same(level, number, moves):
    shuffler, everybody = Shuffler("twins"), player(level, playouts=0)
    deal, events = shuffler.deal(number), []
    twinned = TwinnedRound(deal, level, np.random.default_rng(number))
    round = twinned.round
    for _ in range(moves):
        move = twinned.opponents_move() if round.turn else decide(everybody, round.view(0))
        events.append(shuffler.event(round, number, move))
        twinned.push(events[-1])
    twins = twinned.twins(4)
    for row in twins:
        cards = (CARDS[card] for card in row)
        hands = deal.hands[0], *(tuple(islice(cards, 7)) for _ in range(3))
        twin = Round(replace(deal, hands=hands))
        for event in events:
            assert would_make(level, twin.view(twin.turn), Move.of(event))
            if isinstance(event, Draw) and event.seat:
                event = Draw(event.seat, tuple(islice(cards, len(event.cards))))
            twin.push(event)
        assert (twin.view(0), twin.pile) == (round.view(0), sorted(cards))
    held = [place for places in twinned.held.values() for place in places]
    assert (twins != twinned.as_dealt(4))[:, held].mean() > 0.5
