from collections import Counter
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from remake.ai import play_match, player
from remake.ayafuda import DECK, DRAW, Deal, End, Match, RuleError, Score, Shuffler, places
from tests.support import after, match_events


def test_the_deal_stays_with_a_winner_and_moves_clockwise_eight_times():
    events = match_events(5)
    dealers = [event.dealer for event in events if isinstance(event, Deal)]
    winners = [event.winner for event in events if isinstance(event, Score)]
    moved = [dealer != winner for dealer, winner in zip(dealers, winners, strict=True)]
    assert dealers[1:] == [(d + m) % 4 for d, m in zip(dealers, moved, strict=True)][:-1]
    assert (sum(moved), moved[-1], all(moved)) == (8, True, False)
    assert after(Match(), *events).finished


def test_the_first_dealer_is_picked_by_lot():
    assert {Shuffler(seed).deal(1).dealer for seed in range(30)} == {0, 1, 2, 3}


def test_equal_totals_share_a_place():
    assert places([10, -30, 10, 10]) == [1, 4, 1, 1]
    assert places([0, 5, -5, 0]) == [2, 1, 4, 2]


def test_a_match_refuses_an_event_out_of_order_or_with_wrong_numbers():
    events = match_events(5)
    scored = next(i for i, event in enumerate(events) if isinstance(event, Score))
    second = events[scored + 1]
    for upto, event, why in [
        (0, events[1], "no round"),
        (1, events[scored], "nobody has gone out"),
        (scored, second, "not been scored"),
        (scored, replace(events[scored], deltas=(0, 0, 0, 0)), "wrong score"),
        (scored + 1, events[scored], "no round"),
        (scored + 1, replace(second, dealer=(second.dealer + 1) % 4), "the dealer is"),
        (scored + 1, events[-1], "cannot end"),
        (-1, second, "must end"),
        (-1, End((0, 0, 0, 0)), "wrong totals"),
        (None, second, "has ended"),
    ]:
        with pytest.raises(RuleError, match=why):
            after(Match(), *events[:upto], event)


def test_a_seed_deals_the_same_hands_however_the_rounds_went():
    def hands(level):
        events = match_events(9, [level] * 4)
        return [(event.hands, event.field) for event in events if isinstance(event, Deal)][:8]

    assert hands("greedy") == hands("random")


def play_at_random(seed, drawing, moves):
    random, shuffler, match = Random(seed), Shuffler(seed), Match()
    for _ in range(moves):
        if match.finished:
            return
        if round := match.in_play:
            legal = round.legal_moves()
            move = DRAW if DRAW in legal and random.random() < drawing else random.choice(legal)
            match.push(shuffler.event(round, match.rounds, move))
        else:
            match.push(shuffler.due(match))
        yield match


@settings(max_examples=40)
@given(st.integers(), st.sampled_from([0, 0.5, 0.95]))
def test_all_cards_are_there_payments_balance_and_there_is_always_a_move(seed, drawing):
    for match in play_at_random(seed, drawing, 500):
        round = match.round
        held = [card for hand in round.hands for card in hand]
        assert Counter([*held, *round.pile, *round.discards, round.field]) == Counter(DECK)
        assert sum(match.totals) == 0
        assert round.winner is not None or round.legal_moves()


def test_drawing_at_most_turns_empties_both_pile_and_discards():
    assert any(match.round.draw_size == 0 for match in play_at_random(1, 0.95, 500))


def test_a_short_match_is_the_first_lap_of_the_long_one():
    short = list(play_match([player("greedy")] * 4, 5, laps=1))
    match = after(Match(laps=1), *short[:-1])
    assert (short[:-1], match.deals_passed) == (match_events(5)[: len(short) - 1], 4)
    with pytest.raises(RuleError, match="gone round once"):
        match.push(match_events(5)[len(short) - 1])
    assert after(match, short[-1]).finished
    with pytest.raises(RuleError, match="must go round twice"):
        after(Match(), *short)


def test_nothing_is_due_during_a_round_or_after_the_end():
    events = match_events(5)
    for upto in 1, None:
        assert Shuffler(5).due(after(Match(), *events[:upto])) is None
