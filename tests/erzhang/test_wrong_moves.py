"""The Erzhang rules refuse a command or an event that breaks them, and change nothing."""

import copy

import pytest
from msgspec.structs import replace

from remake.erzhang import DECK, Area, Bet, Coins, Room, Round, Session, Start
from remake.erzhang.commands import Apply, BuyItem, PlaceBet, TakeBackBet
from remake.erzhang.events import Join, Leave
from remake.events import RefusedError, RuleError

START = Start(1, "erzhang", ("A", "B", "Outside"), coins=(300_000,) * 3)
STACKS = tuple(zip(DECK[:4], DECK[4:8], strict=True))
QUIET = Round(None, (), (1, 2), STACKS, (0, 0, 0))


def state(session):
    return {name: copy.copy(value) for name, value in vars(session).items()}


@pytest.fixture
def room():
    room = Room(START, lambda: 0, seed=1)
    room.enter(0)
    room.enter(1)
    room.open()
    room.send(0, BuyItem("back_lattice"))
    room.tick()
    return room


@pytest.mark.parametrize(
    ("player", "command"),
    [
        *((0, PlaceBet(Area.DI, amount)) for amount in (0, -5, 300_000)),
        (0, TakeBackBet()),
        (0, BuyItem("up")),
        *((player, Apply()) for player in (2, 3, -1)),
        (2, BuyItem("back_gold")),
        (0, BuyItem("back_lattice")),
        (0, BuyItem("back_waves")),
    ],
    ids=repr,
)
def test_an_invalid_command_is_refused_and_changes_nothing(room, player, command):
    before = state(room.session)
    with pytest.raises(RefusedError):
        room.send(player, command)
    assert (state(room.session), room.tick(), room.queue) == (before, [], [])


@pytest.mark.parametrize("player", [3, -1])
def test_an_unknown_player_cannot_enter(room, player):
    with pytest.raises(RuleError):
        room.enter(player)


def test_a_room_opens_once_and_waits_until_it_does(room):
    with pytest.raises(RuleError):
        room.open()
    times = iter([0, 100, 200, 300])
    shut = Room(START, lambda: next(times), seed=1)
    assert shut.tick() + shut.tick() == []


@pytest.mark.parametrize(
    "event",
    [
        START,
        *(Coins(player, 5) for player in (-1, 3)),
        Coins(0, -300_001),
        *(replace(QUIET, banker=banker) for banker in (-1, 3)),
        replace(QUIET, stacks=((DECK[0], DECK[0]), *STACKS[1:])),
        *(replace(QUIET, bets=(bet,)) for bet in (Bet(0, Area.DI, 0), Bet(-1, Area.DI, 1))),
        replace(QUIET, deltas=(1, 0, 0)),
        Join(2, "C", 5),
        Join(4, "C", 5),
        Leave(3),
    ],
    ids=repr,
)
def test_an_invalid_event_is_refused_and_changes_nothing(event):
    session = Session(START)
    before = state(session)
    with pytest.raises(RuleError):
        session.push(event)
    assert state(session) == before


def test_after_players_come_and_go_a_round_has_a_delta_for_each_who_is_in():
    session = Session(START)
    session.push(Join(3, "C", 500))
    session.push(Leave(1))
    round = replace(QUIET, bets=(Bet(3, Area.DI, 50),))
    won = 50 if round.won[Area.DI] else -50
    session.push(replace(round, deltas=(0, 0, won)))
    assert (session.totals[3], session.played) == (500 + won, [0, 0, 0, 1])
    with pytest.raises(RuleError, match="has left"):
        session.push(Coins(1, 5))
