"""Checks that seat 0 cannot tell a twin deal from the true one, as the search benchmark assumes."""

from itertools import islice

import numpy as np
from msgspec.structs import replace

from remake.ai import decide, player
from remake.ayafuda import CARDS, Draw, Move, Round, Shuffler
from tests.benchmarks.twin_deals import Twins


def test_greedy_makes_the_same_moves_on_a_twin_and_seat_0_sees_the_same():
    shuffler, greedy, changed = Shuffler("twins"), player("greedy"), []
    for number in range(1, 13):
        round, events = Round(deal := shuffler.deal(number)), []
        while round.winner is None and len(events) < 4 * number:
            events.append(shuffler.event(round, number, decide(greedy, round.view(round.turn))))
            round.push(events[-1])
        twins = Twins(deal, events)
        for row in twins.sample(8, np.random.default_rng(number)):
            cards = (CARDS[card] for card in row)
            hands = deal.hands[0], *(tuple(islice(cards, 7)) for _ in range(3))
            twin = Round(replace(deal, hands=hands))
            for event in events:
                assert decide(greedy, twin.view(twin.turn)) == Move.of(event)
                if isinstance(event, Draw) and event.seat:
                    event = Draw(event.seat, tuple(islice(cards, len(event.cards))))
                twin.push(event)
            assert (twin.view(0), twin.pile) == (round.view(0), sorted(cards))
            changed += [row[place] != twins.cards[place] for place in twins.held[1]]
    assert np.mean(changed) > 0.8
