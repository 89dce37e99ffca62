import json

import pytest

from remake.ai.regulars import HABITS
from remake.erzhang import Area, Bet, Room, Session, Start
from remake.erzhang.commands import BuyItem, Clear, Command, Double, PlaceBet, Use
from remake.events import Ready, RefusedError
from remake.referee.erzhang.events import SeenEvent
from remake.referee.erzhang.referee import RoomReferee
from remake.referee.erzhang.view import Looks, RoomView, recorded_names, recorded_view
from remake.referee.messages import from_json, to_json
from remake.referee.seat import ManualClock

START = Start(1, "erzhang", ("A", "B", "阿松"), coins=(9000, 9000, 300_000), played=[17])


class Game:
    def __init__(self, seed=1):
        self.clock, self.lines, self.looks = ManualClock(), [], {}
        room = Room(START, self.clock, seed)
        self.referee = referee = RoomReferee(
            room, {2: HABITS[0]}, seed, self.lines.append, self.looks.__setitem__
        )
        self.send, self.view, self.update = referee.send, referee.view, referee.update
        referee.enter(0, ["back_gold"], Looks())
        referee.enter(1, [], Looks())
        referee.open()

    def until(self, phase):
        while self.view(0).phase != phase:
            self.clock.now += 1
            self.referee.tick()

    def own_bets(self):
        return [bet for bet in self.view(1).bets if bet.player == 0]


def test_bets_are_summed_doubled_and_cleared():
    game = Game()
    for area, amount in (Area.TIAN, 100), (Area.DI, 20), (Area.TIAN, 50):
        game.send(0, PlaceBet(area, amount))
    game.send(0, Double())
    assert game.own_bets() == [Bet(0, Area.TIAN, 300), Bet(0, Area.DI, 40)]
    assert (game.view(0).headroom, game.view(0).players[0].coins) == (9000 - 340, 9000)
    game.send(0, Clear())
    assert game.own_bets() == []


def test_doubling_without_enough_coins_changes_no_bet():
    game = Game()
    game.send(0, PlaceBet(Area.TIAN, 10))
    game.send(0, PlaceBet(Area.DI, 5000))
    with pytest.raises(RefusedError, match="more than they have"):
        game.send(0, Double())
    assert sum(bet.amount for bet in game.own_bets()) == 5010


def test_a_change_of_bets_takes_ready_back():
    game = Game()
    game.send(0, Ready())
    assert game.view(1).players[0].ready
    game.send(0, PlaceBet(Area.DI, 5))
    assert not game.view(1).players[0].ready


def test_a_command_for_a_round_that_has_passed_is_stale():
    game = Game()
    first = game.view(0).round
    game.until("showing")
    assert game.view(0).round == first
    game.until("betting")
    with pytest.raises(RefusedError, match="stale"):
        game.send(0, PlaceBet(Area.DI, 5, at=first))
    game.send(0, PlaceBet(Area.DI, 5, at=first + 1))


def test_nothing_before_the_throw_depends_on_the_deck():
    def given(reversed_deck):
        game = Game()
        if reversed_deck:
            game.referee.room._deck.reverse()
        game.until("throwing")
        before = to_json(game.update(0))
        game.until("showing")
        return before, game.view(0).showing.stacks

    (one, its_cards), (other, other_cards) = given(False), given(True)
    assert (one == other, its_cards == other_cards) == (True, False)


def test_views_events_and_commands_are_plain_json_and_come_back_the_same():
    game = Game()
    game.send(0, from_json('{"type":"stake","area":"shun-di","amount":5,"id":3}', Command))
    assert {"player": 0, "area": "shun-di", "amount": 5} in json.loads(to_json(game.view(1)))[
        "bets"
    ]
    game.until("showing")
    update = game.update(0)
    assert from_json(to_json(update.view), RoomView) == update.view
    assert from_json(to_json(update.events), tuple[SeenEvent, ...]) == update.events


def test_only_an_item_that_is_owned_can_be_used_and_none_is_bought_twice():
    game = Game()
    for player, command, why in (
        (1, Use("back_gold"), "not_owned"),
        (0, BuyItem("back_gold"), "owned"),
    ):
        with pytest.raises(RefusedError) as refusal:
            game.send(player, command)
        assert refusal.value.why == why
    game.send(0, Use("back_gold"))
    assert (game.view(0).back, game.view(1).back) == ("back_gold", "back_waves")
    assert game.looks == {0: Looks(back="back_gold")}


def test_a_replayed_view_equals_the_live_one():
    game, session = Game(), Session(START)
    game.send(0, PlaceBet(Area.DI, 5))
    game.until("showing")
    for line in game.lines:
        session.push(line)
    names = recorded_names(session, START)
    live, replayed = game.view(0), recorded_view(session, game.lines[-1], 0, names)
    for name in "players", "showing", "rounds_played", "results", "stacks_left", "round", "phase":
        assert getattr(replayed, name) == getattr(live, name)
    assert replayed.rounds_played == 18
