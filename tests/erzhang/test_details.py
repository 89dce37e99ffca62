"""Edge cases of the Erzhang room's rules, and of the session's checks on a round."""

import pytest
from msgspec.structs import replace

from remake.erzhang import DECK, Area, Bet, Phase, Round, Session, Start
from remake.erzhang.commands import BuyItem, PlaceBet, Repeat, TakeBackBet, Yield
from remake.events import RuleError
from tests.erzhang.test_room import Evening

STACKS = tuple(zip(DECK[::2], DECK[1::2], strict=True))


def session_with(*coins):
    return Session(Start(1, "erzhang", tuple(map(str, coins)), coins=coins))


def settle(session, banker, *bets, stacks=None):
    """Settle a round in which the banker takes the best stack, and so wins every bet."""
    stacks = stacks or STACKS[4 * session.rounds :][:4]
    round = Round(banker, tuple(Bet(p, Area.DI, n) for p, n in bets), (2, 3), stacks, ())
    session.push(replace(round, deltas=session.due(round)))


@pytest.mark.parametrize(
    ("banker", "bets", "why"),
    [
        (1, [], "too few coins to bank"),
        (3, [], "no player 3"),
        (None, [(3, 1)], "no player 3"),
        (0, [(0, 1)], "cannot bet"),
        (None, [(1, 199_999), (1, 1)], "more than they have"),
        (0, [(1, 100_000), (2, 100_001)], "exceed the banker's coins"),
    ],
)
def test_a_session_refuses_a_round_that_the_room_would_not_allow(banker, bets, why):
    session = session_with(200_000, 199_999, 150_000)
    with pytest.raises(RuleError, match=why):
        settle(session, banker, *bets)
    assert (session.totals, session.rounds) == ([200_000, 199_999, 150_000], 0)


def test_a_card_is_dealt_once_in_a_round_and_once_in_a_deck():
    session = session_with(5)
    with pytest.raises(RuleError, match="already been dealt"):
        settle(session, None, stacks=(*STACKS[:3], STACKS[0]))
    settle(session, None)
    with pytest.raises(RuleError, match="already been dealt"):
        settle(session, None, stacks=STACKS[3:7])


def test_only_the_sitting_banker_may_have_less_than_the_minimum():
    session = session_with(200_000, 150_000)
    settle(session, 0, (1, 10), stacks=STACKS[3::-1])
    assert session.totals == [199_990, 150_010]
    with pytest.raises(RuleError, match="too few coins"):
        settle(session, 1)
    settle(session, 0)
    assert session.rounds == 2


def test_a_bet_taken_back_frees_its_coins_and_the_bank():
    room = Evening(200_000, 100, queue=[0]).room
    room.send(1, PlaceBet(Area.DI, 100))
    room.send(1, TakeBackBet())
    assert (room.stakes.of(1), room.stakes.headroom(1)) == (0, 200_000)


def test_a_bet_stands_once_betting_has_closed():
    evening = Evening(100)
    evening.room.send(0, PlaceBet(Area.DI, 100))
    evening.until(Phase.THROWING)
    assert evening.refusal(0, TakeBackBet()) == "closed"


def test_betting_closes_on_time_even_before_the_room_has_ticked():
    evening = Evening(100)
    evening.now = 30
    assert evening.refusal(0, PlaceBet(Area.DI, 1)) == "closed"


def test_a_bet_of_zero_is_refused():
    assert Evening(100).refusal(0, PlaceBet(Area.DI, 0)) == "nothing_to_stake"


def test_bets_are_repeated_whole_or_not_at_all():
    evening = Evening(1000)
    for area in Area.DI, Area.TIAN:
        evening.room.send(0, PlaceBet(area, 100))
    evening.until(Phase.BETTING)
    evening.room.send(0, PlaceBet(Area.SHUN, evening.room.coins[0] - 150))
    assert evening.refusal(0, Repeat()) == "coins"
    assert len(evening.room.stakes.bets) == 1


def test_a_banker_who_yields_is_out_at_once():
    evening = Evening(200_000, 5, queue=[0])
    evening.until(Phase.YIELDING)
    evening.room.send(0, Yield())
    assert (evening.room.banker, evening.room.phase) == (None, Phase.BETTING)


def test_the_last_coin_can_be_spent():
    room = Evening(2_000).room
    room.send(0, BuyItem("cloth_green"))
    assert room.coins == [0]
