from contextlib import suppress
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from remake.erzhang import Area, Coins, Phase, Room, Round, Shuffle, Start
from remake.erzhang.commands import (
    Apply,
    BankLost,
    BuyItem,
    Clear,
    Double,
    PlaceBet,
    Repeat,
    StartAgain,
    Stay,
    TakeBackBet,
    Throw,
    Withdraw,
    Yield,
)
from remake.events import Ready, RefusedError

SIMPLE = Repeat, Ready, Apply, Withdraw, Throw, Yield, Stay, StartAgain, Double, Clear


class Evening:
    """An open room with a clock that the test advances."""

    def __init__(self, *coins, queue=(), seed=1):
        self.now, self.news = 0, []
        start = Start(1, "erzhang", tuple(map(str, coins)), coins=coins)
        self.room = Room(start, lambda: self.now, seed)
        for player in range(len(coins)):
            self.room.enter(player)
        for player in queue:
            self.room.send(player, Apply())
        self.room.open()

    def wait(self, seconds):
        for _ in range(seconds):
            self.now += 1
            self.news += self.room.tick()

    def until(self, phase):
        while self.room.phase is phase:
            self.wait(1)
        while self.room.phase is not phase:
            self.wait(1)

    def refusal(self, player, command):
        with pytest.raises(RefusedError) as caught:
            self.room.send(player, command)
        return caught.value.why


def test_betting_lasts_thirty_seconds():
    evening = Evening(100)
    evening.wait(29)
    evening.room.send(0, PlaceBet(Area.DI, 1))
    evening.wait(1)
    assert evening.refusal(0, PlaceBet(Area.DI, 1)) == "closed"


def test_betting_ends_when_all_are_ready():
    room = Evening(100, 100).room
    room.send(0, Ready())
    assert room.phase is Phase.BETTING
    room.send(1, Ready())
    assert room.phase is Phase.THROWING


def test_whoever_enters_during_a_round_waits_for_the_next():
    evening = Evening(100, 100)
    evening.room.present.remove(1)
    assert evening.refusal(1, PlaceBet(Area.DI, 1)) == "waiting"
    evening.until(Phase.BETTING)
    evening.room.send(1, PlaceBet(Area.DI, 1))
    assert evening.room.stakes.of(1) == 1


def test_a_bet_is_limited_by_the_players_coins_and_the_bankers():
    evening = Evening(200_000, 150_000, 90_000, queue=[0])
    assert evening.refusal(0, PlaceBet(Area.DI, 1)) == "banker"
    assert evening.refusal(1, PlaceBet(Area.DI, 150_001)) == "coins"
    assert evening.refusal(1, PlaceBet(Area.DI, -5)) == "nothing_to_stake"
    evening.room.send(1, PlaceBet(Area.DI, 150_000))
    assert evening.room.stakes.headroom(2) == 50_000
    assert evening.refusal(2, PlaceBet(Area.SHUN, 50_001)) == "bank"


def test_repeat_places_only_the_bets_that_were_not_taken_back():
    evening = Evening(1000)
    room = evening.room
    assert evening.refusal(0, Repeat()) == "nothing_to_stake"
    for area, amount in (Area.DI, 5), (Area.TIAN, 10), (Area.DI, 20), (Area.SHUN, 1):
        room.send(0, PlaceBet(area, amount))
    room.send(0, TakeBackBet())
    room.send(0, TakeBackBet(Area.TIAN))
    assert evening.refusal(0, TakeBackBet(Area.TIAN)) == "no_bet"
    evening.until(Phase.BETTING)
    room.send(0, Repeat())
    assert [(bet.area, bet.amount) for bet in room.stakes.bets] == [("di", 5), ("di", 20)]


def test_the_bank_needs_200_000_on_applying_and_again_on_seating():
    evening = Evening(199_999, 200_000, 200_000, 300_000)
    assert evening.refusal(0, Apply()) == "too_poor"
    for player in 1, 2, 3:
        evening.room.send(player, Apply())
    evening.room.send(1, BuyItem("cloth_green"))
    evening.until(Phase.BETTING)
    assert (evening.room.banker, evening.room.queue) == (2, [3])
    assert BankLost(1, "too_poor") in evening.news
    evening.room.send(3, Withdraw())
    assert evening.room.queue == []


def test_a_banker_is_asked_from_the_second_round_and_yields_by_not_answering():
    evening = Evening(200_000, 5, queue=[0])
    room = evening.room
    evening.until(Phase.YIELDING)
    assert room.rounds_banked == 2
    room.send(0, Stay())
    evening.until(Phase.YIELDING)
    assert room.rounds_banked == 3
    evening.wait(4)
    assert room.banker == 0
    evening.wait(1)
    assert (room.banker, room.phase) == (None, Phase.BETTING)


def test_only_the_banker_throws():
    evening = Evening(200_000, 5, queue=[0])
    evening.until(Phase.THROWING)
    assert evening.refusal(1, Throw()) == "not_now"
    evening.room.send(0, Throw())
    assert evening.room.phase is Phase.SHOWING


def test_a_banker_at_zero_is_put_out_and_may_start_again():
    def all_in(seed):
        evening = Evening(200_000, 200_000, queue=[0], seed=seed)
        evening.room.send(1, PlaceBet(Area.TIAN, 200_000))
        evening.until(Phase.BETTING)
        return evening

    evening = next(each for each in map(all_in, range(20)) if each.room.coins[0] == 0)
    assert evening.room.banker is None
    assert BankLost(0, "broke") in evening.news
    assert evening.refusal(1, StartAgain()) == "not_broke"
    evening.room.send(0, StartAgain())
    assert evening.room.coins == [150_000, 400_000]


def test_no_refusal_gives_a_result_away():
    for seed in range(8):
        evening = Evening(199_000, 200_000, seed=seed)
        for player in 0, 1:
            evening.room.send(player, PlaceBet(Area.DI, 2_000))
        evening.until(Phase.SHOWING)
        assert evening.refusal(0, Apply()) == "too_poor"
        assert evening.refusal(0, BuyItem("cloth_green")) == "showing"
        evening.room.send(1, Apply())


def test_staked_coins_cannot_be_spent():
    evening = Evening(2_500)
    evening.room.send(0, PlaceBet(Area.DI, 501))
    assert evening.refusal(0, BuyItem("cloth_green")) == "coins"


@settings(max_examples=25)
@given(st.integers(), st.lists(st.integers(0, 500_000), min_size=4, max_size=7))
def test_no_sequence_of_commands_creates_or_loses_coins(seed, coins):
    random, evening = Random(seed), Evening(*coins, seed=seed)
    room = evening.room
    for _ in range(700):
        stake = PlaceBet(random.choice(list(Area)), random.choice([1, 500, 40_000, 200_000]))
        command = random.choice(
            [stake] * 9 + [*(kind() for kind in SIMPLE), TakeBackBet(), BuyItem("back_gold")]
        )
        with suppress(RefusedError):
            room.send(random.randrange(len(coins)), command)
        evening.wait(random.randrange(3))
        assert all(0 <= room.stakes.of(p) <= held for p, held in enumerate(room.coins))
        assert room.banker is None or room.stakes.total <= room.coins[room.banker]

    from_outside, deck = 0, []
    for event in evening.news + room.tick():
        if isinstance(event, Shuffle):
            assert len(deck) in (0, 32)
            deck = []
        elif isinstance(event, Coins):
            from_outside += event.delta
        elif isinstance(event, Round):
            deck += [card for stack in event.stacks for card in stack]
            assert len(set(deck)) == len(deck)
            if event.banker is None:
                from_outside += sum(event.deltas)
    assert room.session.rounds > 8
    assert sum(room.coins) == sum(coins) + from_outside
